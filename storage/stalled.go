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
