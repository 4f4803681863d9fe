package schedules

import (
	"errors"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// restartStalled starts again each schedule whose job or session is missing, as
// when a backup left it out for being damaged. Nothing else would.
func (s *Store) restartStalled(r kv.Reader, guild uint64, now time.Time) ([]records.Revision, error) {
	if stalled, err := s.stalledSchedules(r, guild); len(stalled) == 0 {
		return nil, err
	}
	return []records.Revision{{Keys: scheduleKeys.Key(guild).All(), Match: records.Present, Change: func(w kv.Writer, _ kv.Pair) error {
		stalled, err := s.stalledSchedules(w, guild)
		return errors.Join(err, s.changeTimetable(w, guild, func(t *timetable, settings servers.Settings) error {
			for _, id := range stalled {
				schedule := t.find(id)
				schedule.plan(settings, now)
				schedule.job(guild).Queue(w)
			}
			return nil
		}))
	}}}, nil
}

func (s *Store) stalledSchedules(r kv.Reader, guild uint64) (stalled []uint64, err error) {
	t, _, err := records.LoadOrSkip[timetable](s.db, r, scheduleKeys.Key(guild))
	if err != nil {
		return nil, err
	}
	keys := make([][]byte, len(t.Schedules))
	for i, schedule := range t.Schedules {
		if keys[i] = schedule.job(guild).Key(); schedule.Awaited != 0 {
			keys[i] = sessions.Address{Guild: guild, Session: schedule.Awaited}.Record()
		}
	}
	found, err := r.GetAll(keys)
	for i, pair := range found {
		if schedule := t.Schedules[i]; schedule.Paused == "" && !records.Present(pair) {
			stalled = append(stalled, schedule.ID)
		}
	}
	return stalled, err
}
