package storage

import (
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

// restartStalled starts again each schedule whose job or session is missing, as
// when a backup left it out for being damaged. Nothing else would.
func (s *Store) restartStalled(r kv.Reader, guild ID, now time.Time) ([]revision, error) {
	if stalled, err := s.stalledSchedules(r, guild); len(stalled) == 0 {
		return nil, err
	}
	return []revision{{scheduleKeys.key(guild).all(), present, func(w kv.Writer, _ kv.Pair) error {
		stalled, err := s.stalledSchedules(w, guild)
		return errors.Join(err, s.changeTimetable(w, guild, func(t *timetable, settings Settings) error {
			for _, id := range stalled {
				schedule := t.find(id)
				schedule.plan(settings, now)
				w.Put(schedule.job(guild).key(), []byte{})
			}
			return nil
		}))
	}}}, nil
}

func (s *Store) stalledSchedules(r kv.Reader, guild ID) (stalled []ID, err error) {
	t, _, err := loadOrSkip[timetable](s, r, scheduleKeys.key(guild))
	if err != nil {
		return nil, err
	}
	keys := make([][]byte, len(t.Schedules))
	for i, schedule := range t.Schedules {
		if keys[i] = schedule.job(guild).key(); schedule.Awaited != 0 {
			keys[i] = sessionKeys.key(guild, schedule.Awaited)
		}
	}
	found, err := r.GetAll(keys)
	for i, pair := range found {
		if schedule := t.Schedules[i]; schedule.Paused == "" && !present(pair) {
			stalled = append(stalled, schedule.ID)
		}
	}
	return stalled, err
}
