package storage

import (
	"slices"
	"time"

	"parlor/storage/internal/kv"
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
	Awaited ID `json:"awaited,omitempty"`
}

func (s *storedSchedule) job(guild ID) Job {
	job := Job{Guild: guild, Kind: JobSchedule, Subject: s.ID, Due: s.Next}
	if !s.Continuous {
		job.Due = s.Next.Add(-s.Lead)
	}
	return job
}

// owns reports whether job is the one that the schedule waits for. s may be nil.
func (s *storedSchedule) owns(job Job) bool {
	return s != nil && !s.Next.IsZero() && slices.Equal(s.job(job.Guild).key(), job.key())
}

// plan sets Next to the first run after a time, or for a continuous schedule to that time.
func (s *storedSchedule) plan(settings Settings, after time.Time) {
	s.Next, s.Planned, s.Awaited = time.Time{}, after, 0
	if s.Continuous && s.Paused == "" {
		s.Next = fromMillis(millis(after))
	}
	for label := settings.wallClock(after).Truncate(day); s.Next.IsZero() && s.Paused == ""; label = label.Add(day) {
		run := settings.instant(label.Add(time.Duration(s.Minute) * time.Minute))
		// After a change of zone the server's date may not be the clock's. Neither may run twice.
		date := settings.Today(run).Day
		if run.After(after) && label.After(s.LastDay) && date.After(s.LastDay) && (s.Weekday == nil || *s.Weekday == label.Weekday()) {
			s.Next, s.NextDay = run, latest(label, date)
		}
	}
}

// pass moves on from the next run to the first after a time. If there is a reason,
// it notes each run that it passes as skipped.
func (s *storedSchedule) pass(settings Settings, until time.Time, skippedFor string) {
	for more := true; more; more = !s.Next.IsZero() && !s.Next.After(until) {
		if skippedFor != "" {
			s.Skipped.add(s.Next, skippedFor)
		}
		s.LastDay = s.NextDay
		s.plan(settings, s.Next)
	}
}

// finishRun plans the run after the one that a change carries out.
func (s *Store) finishRun(w kv.Writer, change Change) error {
	job, session := *change.Done, change.Session
	w.Delete(job.key())
	return s.changeTimetable(w, job.Guild, func(t *timetable, settings Settings) error {
		schedule, at := t.find(job.Subject), latest(change.At, job.Due)
		switch {
		case !schedule.owns(job):
		case !schedule.Continuous:
			schedule.pass(settings, at, change.SkippedFor)
		case session != nil && session.Schedule == schedule.ID:
			schedule.Next, schedule.Planned, schedule.Awaited = time.Time{}, at, session.Session
		default:
			schedule.plan(settings, at.Add(retryContinuous))
		}
		return nil
	})
}

// sessionEnded makes a session's continuous schedule due again, unless that waits
// for another. id is the schedule's, or zero if damage has lost it.
func (s *Store) sessionEnded(w kv.Writer, k Key, id ID, at time.Time) error {
	return s.changeTimetable(w, k.Guild, func(t *timetable, settings Settings) error {
		for i := range t.Schedules {
			switch schedule := &t.Schedules[i]; {
			case schedule.Awaited == k.Session:
				schedule.plan(settings, latest(at, schedule.Planned).Add(betweenSessions))
			case schedule.ID == id && schedule.Continuous && schedule.Awaited == 0:
				schedule.plan(settings, at.Add(betweenSessions))
			}
		}
		return nil
	})
}

// rezoneSchedules plans by a server's new zone, but keeps each run that is already due.
func (s *Store) rezoneSchedules(w kv.Writer, guild ID, now time.Time) error {
	return s.changeTimetable(w, guild, func(t *timetable, settings Settings) error {
		for i := range t.Schedules {
			if schedule := &t.Schedules[i]; !schedule.Continuous && schedule.job(guild).Due.After(now) {
				schedule.plan(settings, now)
			}
		}
		return nil
	})
}

// checkRuns fills in the Channel of each JobSchedule among jobs, and marks it valid
// if its schedule still waits for it. One that damage has lost does not.
func (s *Store) checkRuns(r kv.Reader, jobs []storedJob) error {
	var due []*storedJob
	var keys [][]byte
	for i, job := range jobs {
		if job.Kind == JobSchedule {
			due, keys = append(due, &jobs[i]), append(keys, scheduleKeys.key(job.Guild))
		}
	}
	found, err := r.GetAll(keys)
	for i, pair := range found {
		t := decodeOrSkip[timetable](s, pair)
		if schedule := t.find(due[i].Subject); schedule.owns(due[i].Job) {
			due[i].Channel, due[i].valid = schedule.Channel, true
		}
	}
	return err
}

// dropRun deletes a JobSchedule, unless its schedule has come to wait for it again.
func (s *Store) dropRun(w kv.Writer, job Job) error {
	t, _, err := loadOrSkip[timetable](s, w, scheduleKeys.key(job.Guild))
	if !t.find(job.Subject).owns(job) {
		w.Delete(job.key())
	}
	return err
}
