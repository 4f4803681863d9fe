package schedules

import (
	"slices"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

const (
	// betweenSessions lets players see how a continuous schedule's last game ended.
	betweenSessions = 5 * time.Second
	// retryContinuous is its wait after a run that started nothing.
	retryContinuous = 5 * time.Minute
)

type storedSchedule struct {
	Schedule
	runs
}

// runs is what the store remembers of a schedule's runs.
type runs struct {
	// Planned is when Next was worked out, or a continuous schedule last ran.
	Planned time.Time `json:"planned,omitzero"`
	// LastDay and NextDay are the labels of the dates that the last run used up, and
	// that the next will.
	LastDay time.Time `json:"last_day,omitzero"`
	NextDay time.Time `json:"next_day,omitzero"`
	// Awaited is the session whose end makes a continuous schedule due again.
	Awaited uint64 `json:"awaited,omitempty"`
}

func (s *storedSchedule) job(guild uint64) jobqueue.Job {
	job := jobqueue.Job{Guild: guild, Kind: jobqueue.Schedule, Subject: s.ID, Due: s.Next}
	if !s.Continuous {
		job.Due = s.Next.Add(-s.Lead)
	}
	return job
}

// owns reports whether job is the one that the schedule waits for. s may be nil.
func (s *storedSchedule) owns(job jobqueue.Job) bool {
	return s != nil && !s.Next.IsZero() && s.job(job.Guild).Is(job)
}

// plan sets Next to the first run after a time, or for a continuous schedule to that time.
func (s *storedSchedule) plan(settings servers.Settings, after time.Time) {
	s.Next, s.Planned, s.Awaited = time.Time{}, after, 0
	if s.Skipped.Reason == OnPurpose { // Those that are still to come are worked out again.
		s.Skipped.Runs = slices.DeleteFunc(slices.Clone(s.Skipped.Runs), after.Before)
	}
	if s.Continuous && s.Paused == "" {
		if !s.Resumes.IsZero() {
			after = records.Latest(after, settings.Instant(s.Resumes))
		}
		s.Next = records.FromMillis(records.Millis(after))
	}
	for label := settings.WallClock(after).Truncate(records.Day); s.Next.IsZero() && s.Paused == ""; label = label.Add(records.Day) {
		run := settings.Instant(label.Add(time.Duration(s.Minute) * time.Minute))
		// After a change of zone the server's date may not be the clock's. Neither may run twice.
		date := settings.Today(run).Day
		switch isRun := run.After(after) && label.After(s.LastDay) && date.After(s.LastDay) && s.RunsOn(label.Weekday()); {
		case isRun && label.Before(s.Resumes):
			s.Skipped.add(run, OnPurpose)
		case isRun:
			s.Next, s.NextDay = run, records.Latest(label, date)
		}
	}
}

// pass moves on from the next run to the first after a time. If there is a reason,
// it notes each run that it passes as skipped.
func (s *storedSchedule) pass(settings servers.Settings, until time.Time, skippedFor string) {
	for more := true; more; more = !s.Next.IsZero() && !s.Next.After(until) {
		if skippedFor != "" {
			s.Skipped.add(s.Next, skippedFor)
		}
		s.LastDay = s.NextDay
		s.plan(settings, s.Next)
	}
}

// FinishJob plans the run after the one that is done.
func (s *Store) FinishJob(w kv.Writer, done jobqueue.Done) {
	s.changeTimetable(w, done.Guild, func(t *timetable, settings servers.Settings) {
		switch schedule := t.find(done.Subject); {
		case !schedule.owns(done.Job):
		case !schedule.Continuous:
			schedule.pass(settings, done.At, done.SkippedFor)
		case done.Started != 0:
			schedule.Next, schedule.Planned, schedule.Awaited = time.Time{}, done.At, done.Started
		default:
			schedule.plan(settings, done.At.Add(retryContinuous))
		}
	})
}

// SessionEnded makes a session's continuous schedule due again, unless that waits
// for another. id is the schedule's, or zero if damage has lost it.
func (s *Store) SessionEnded(w kv.Writer, address sessions.Address, id uint64, at time.Time) {
	s.changeTimetable(w, address.Guild, func(t *timetable, settings servers.Settings) {
		for i := range t.Schedules {
			switch schedule := &t.Schedules[i]; {
			case schedule.Awaited == address.Session:
				schedule.plan(settings, records.Latest(at, schedule.Planned).Add(betweenSessions))
			case schedule.ID == id && schedule.Continuous && schedule.Awaited == 0:
				schedule.plan(settings, at.Add(betweenSessions))
			}
		}
	})
}

// Rezone plans by a server's new zone, but keeps each run that is already due.
func (s *Store) Rezone(w kv.Writer, guild uint64, now time.Time) {
	s.changeTimetable(w, guild, func(t *timetable, settings servers.Settings) {
		for i := range t.Schedules {
			if schedule := &t.Schedules[i]; !schedule.Continuous && schedule.job(guild).Due.After(now) {
				schedule.plan(settings, now)
			}
		}
	})
}

// CheckJobs wants each run that its schedule still waits for. A schedule that damage
// has lost waits for none.
func (s *Store) CheckJobs(r kv.Reader, jobs []*jobqueue.Candidate, _ time.Time) {
	keys := make([][]byte, len(jobs))
	for i, job := range jobs {
		keys[i] = scheduleKeys.Key(job.Guild)
	}
	for i, pair := range r.GetAll(keys...) {
		t := records.OrZero[timetable](s.db, pair)
		if schedule := t.find(jobs[i].Subject); schedule.owns(jobs[i].Job) {
			jobs[i].Channel, jobs[i].Wanted = schedule.Channel, true
		}
	}
}
