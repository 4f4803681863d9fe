package schedules

import (
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// restartStalled starts again each schedule whose job or session is missing, as
// when a backup left it out for being damaged. Nothing else would.
func (s *Store) restartStalled(r kv.Reader, guild uint64, now time.Time) []records.Revision {
	if t := records.OrZero[timetable](s.db, r.Get(scheduleKeys.Key(guild))); len(t.stalled(r, guild)) == 0 {
		return nil
	}
	return []records.Revision{{Keys: scheduleKeys.Key(guild).All(), Match: kv.Pair.Present, Change: func(w kv.Writer, _ kv.Pair) {
		s.changeTimetable(w, guild, func(t *timetable, settings servers.Settings) {
			for _, schedule := range t.stalled(w, guild) {
				schedule.plan(settings, now)
				schedule.job(guild).Queue(w)
			}
		})
	}}}
}

func (t *timetable) stalled(r kv.Reader, guild uint64) (stalled []*storedSchedule) {
	keys := make([][]byte, len(t.Schedules))
	for i, schedule := range t.Schedules {
		if keys[i] = schedule.job(guild).Key(); schedule.Awaited != 0 {
			keys[i] = sessions.Address{Guild: guild, Session: schedule.Awaited}.Record()
		}
	}
	for i, pair := range r.GetAll(keys...) {
		if schedule := &t.Schedules[i]; schedule.Paused == "" && !pair.Present() {
			stalled = append(stalled, schedule)
		}
	}
	return stalled
}
