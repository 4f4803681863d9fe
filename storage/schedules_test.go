package storage

import (
	"slices"
	"testing"
	"time"

	"parlor/storage/champions"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
	"parlor/storage/sessions"
)

var nonstop = schedules.Schedule{What: "nonstop", Continuous: true, Channel: den}

func dailyAt(hour int) schedules.Schedule {
	return schedules.Schedule{What: "daily", Minute: 60 * hour, Channel: lobby}
}

func adding(added ...schedules.Schedule) func([]schedules.Schedule) ([]schedules.Schedule, error) {
	return func(all []schedules.Schedule) ([]schedules.Schedule, error) { return append(all, added...), nil }
}

func (s *rig) addSchedules(now time.Time, added ...schedules.Schedule) []schedules.Schedule {
	s.t.Helper()
	return got(s.Schedules.Change(s.t.Context(), home, now, adding(added...)))(s.t)
}

// editSchedule changes the first schedule, and returns its Next.
func (s *rig) editSchedule(now time.Time, change func(*schedules.Schedule)) time.Time {
	s.t.Helper()
	return got(s.Schedules.Change(s.t.Context(), home, now, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		change(&all[0])
		return all, nil
	}))(s.t)[0].Next
}

func (s *rig) runsDue() (due []jobqueue.Job) {
	s.t.Helper()
	return slices.DeleteFunc(s.jobs(noon.AddDate(2, 0, 0)), func(job jobqueue.Job) bool { return job.Kind != jobqueue.Schedule })
}

// wantRun fails unless the only schedule's job is due at a time, and returns it.
func (s *rig) wantRun(due time.Time) *jobqueue.Job {
	s.t.Helper()
	jobs := s.runsDue()
	equal(s.t, len(jobs), 1)
	equal(s.t, jobs[0].Due, due)
	return &jobs[0]
}

// run carries out the only schedule's job, which must be due at a time.
func (s *rig) run(due time.Time, session *sessions.Session) *sessions.Session {
	s.t.Helper()
	return s.apply(Change{Guild: home, At: due, Done: s.wantRun(due), Session: session})
}

func scheduled(id ID) *sessions.Session {
	session := newSession(home, id)
	session.Schedule = 1
	return session
}

func TestSchedulesAreNumberedCheckedAndLimited(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		add := func(schedule schedules.Schedule) error {
			return errOf(s.Schedules.Change(ctx, home, noon, adding(schedule)))
		}
		saved := s.addSchedules(noon, slices.Repeat([]schedules.Schedule{dailyAt(9)}, schedules.Max)...)
		wantErr(t, add(nonstop), schedules.ErrTooMany)
		wantErrText(t, add(dailyAt(24)), "no valid time")
		wantErrText(t, add(schedules.Schedule{Days: []time.Weekday{time.Weekday(7)}}), "no valid time")
		wantErrText(t, add(schedules.Schedule{ID: 99}), "unknown")
		wantErrText(t, add(saved[0]), "twice")
		equal(t, got(s.Schedules.List(ctx, home))(t), saved)
		must(t, add(schedules.Schedule{Hidden: true}))

		got(s.Schedules.Change(ctx, home, noon, func([]schedules.Schedule) ([]schedules.Schedule, error) { return nil, nil }))(t)
		s.wantEmpty(jobKeys)
		s.addSchedules(noon, nonstop)
		equal(t, s.runsDue(), []jobqueue.Job{{Guild: home, Kind: jobqueue.Schedule, Subject: schedules.Max + 2, Due: noon, Channel: den}})
	})
}

func TestEachRunHappensOnce(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.addSchedules(noon, schedules.Schedule{Days: []time.Weekday{time.Wednesday}, Minute: 20 * 60, Lead: time.Hour})
		early := utc(3, 11, 19)
		job := s.wantRun(early)
		equal(t, s.editSchedule(midnight, func(s *schedules.Schedule) { s.Ping = 5 }), utc(3, 11, 20))
		s.run(early, nil)
		wantErr(t, errOf(s.Apply(t.Context(), Change{Guild: home, At: early, Done: job})), ErrReplayed)

		equal(t, s.editSchedule(early, func(s *schedules.Schedule) { s.Paused = "channel" }), time.Time{})
		s.wantEmpty(jobKeys)
		equal(t, s.editSchedule(early, func(s *schedules.Schedule) { s.Paused, s.Lead = "", 0 }), utc(3, 18, 20))
		s.setZone(losAngeles, early)
		s.wantRun(utc(3, 19, 3))
		equal(t, s.editSchedule(early, func(s *schedules.Schedule) { s.Days[0] = time.Friday }), utc(3, 14, 3))

		// Runs that were missed do not pile up.
		s.apply(Change{Guild: home, At: april, Done: s.wantRun(utc(3, 14, 3))})
		s.finishJob(*s.wantRun(utc(4, 4, 3)))
		s.wantRun(utc(4, 11, 3))
	})
}

func TestAScheduleRunsOnEachOfItsDaysButSkipsAHoliday(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.addSchedules(noon, schedules.Schedule{Days: []time.Weekday{time.Wednesday, time.Friday}, Minute: 20 * 60})
		s.finishJob(*s.wantRun(utc(3, 11, 20)))
		s.wantRun(utc(3, 13, 20))
		skipped := func() []time.Time { return got(s.Schedules.List(t.Context(), home))(t)[0].Skipped.Runs }

		thursday := utc(3, 12, 0)
		equal(t, s.editSchedule(thursday, func(s *schedules.Schedule) { s.Resumes = utc(3, 14, 0) }), utc(3, 18, 20))
		equal(t, skipped(), []time.Time{utc(3, 13, 20)})
		// Friday stays skipped, though in this zone its run falls on Saturday by UTC.
		s.setZone(losAngeles, thursday)
		s.wantRun(utc(3, 19, 3))
		equal(t, s.editSchedule(thursday, func(s *schedules.Schedule) { s.Resumes = time.Time{} }), utc(3, 14, 3))
		equal(t, len(skipped()), 0)
	})
}

func TestAChangeOfZoneGivesADateNoSecondRun(t *testing.T) {
	contract(t, func(_ *testing.T, s *rig) {
		s.addSchedules(march(11), dailyAt(9))
		s.run(utc(3, 11, 9), nil)
		s.setZone(auckland, noon) // Its next 9:00 comes while the 11th is held.
		s.setZone(losAngeles, utc(3, 12, 20))
		s.run(utc(3, 12, 20), nil)
		s.wantRun(utc(3, 14, 16))
	})
}

func TestATimeThatTheClocksSkipOrRepeatRunsOnce(t *testing.T) {
	contract(t, func(_ *testing.T, s *rig) {
		s.setZone(losAngeles, march(1))
		s.addSchedules(march(7), dailyAt(2))
		for _, due := range []time.Time{utc(3, 7, 10), utc(3, 8, 10), utc(3, 9, 9)} {
			s.run(due, nil)
		}
		s.editSchedule(utc(11, 1, 0), func(s *schedules.Schedule) { s.Minute = 60 })
		s.run(utc(11, 1, 8), nil)
		s.wantRun(utc(11, 2, 9))
	})
}

func TestAContinuousScheduleFollowsItsSessions(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.addSchedules(noon, nonstop)
		session := s.run(noon, scheduled(1))
		s.tidy(noon, inEveryServer)
		s.editSchedule(noon, func(s *schedules.Schedule) { s.Ping = 5 })
		equal(t, s.runsDue(), nil)
		s.end(session)

		at := noon.Add(betweenSessions)
		must(t, s.Discard(t.Context(), s.run(at, scheduled(2)).Address))
		at = at.Add(betweenSessions)
		lost := s.run(at, scheduled(3))
		s.damage(lost.Record())
		must(t, s.Discard(t.Context(), lost.Address))
		at = at.Add(betweenSessions)
		s.run(at, nil)

		session = s.run(at.Add(retryContinuous), scheduled(4))
		s.editSchedule(at, func(s *schedules.Schedule) { s.Paused = "channel" })
		s.end(session)
		equal(t, s.runsDue(), nil)
	})
}

func TestSchedulesGoOnAfterDamage(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.addSchedules(noon, nonstop)
		session := s.run(noon, scheduled(1))
		s.addSchedules(noon, dailyAt(9))
		s.damage(session.Record(), s.runsDue()[0].Key())
		backup := newPath(t)
		must(t, s.Backup(t.Context(), backup, nil))

		restored := openRig(t, backup)
		equal(t, restored.runsDue(), nil)
		restored.tidy(noon, inEveryServer)
		equal(t, len(restored.runsDue()), 2)

		s.damage(scheduleKeys.Key(home))
		equal(t, s.runsDue(), nil)
		equal(t, len(s.scan(jobKeys.Key().All())), 1) // the session's deadline
	})
}

func TestTheBotsOwnWorkKeepsNoRemovedServer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.addSchedules(noon, nonstop)
		must(t, s.Servers.Removed(t.Context(), home, noon))
		s.end(s.run(noon, scheduled(1)))
		s.editSchedule(noon, func(s *schedules.Schedule) { s.Paused = "channel" })
		must(t, s.Scores.SetLeft(t.Context(), home, ada.ID, true))
		must(t, s.Champions.Set(t.Context(), home, champions.Title{Problem: "access"}))
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 1) // the header
	})
}
