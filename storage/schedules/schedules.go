package schedules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/servers"
)

// Max is how many schedules one server may have, besides Hidden ones.
const Max = 25

// ErrTooMany reports a server that already has Max schedules.
var ErrTooMany = errors.New("too many schedules")

// A Schedule is something that the bot does by itself, again and again. Unless it
// is paused, or waits for a session to end, it has one job.
type Schedule struct {
	// ID is small, given by the store, and never reused in a server.
	ID uint64 `json:"id"`
	// What and Options are the caller's own, and must name no player.
	What    string            `json:"what"`
	Options map[string]string `json:"options,omitempty"`
	// Days are those on which it runs. None means every day.
	Days []time.Weekday `json:"days,omitempty"`
	// Resumes is the label of a date in the server's zone. Runs before it are skipped OnPurpose.
	Resumes time.Time `json:"resumes,omitzero"`
	// Minute is of the day, in the server's zone. A time that daylight saving skips
	// runs when the clocks change, and one that it repeats runs the first time.
	Minute int `json:"minute,omitempty"`
	// Lead is how long before Next the job is due.
	Lead time.Duration `json:"lead,omitempty"`
	// Continuous means that it has no time. It is due at once, and again a few
	// seconds after each of its sessions is over or discarded.
	Continuous bool   `json:"continuous,omitempty"`
	Channel    uint64 `json:"channel,omitempty"`
	// Parent is the channel that Channel belongs to, if that is a thread.
	Parent    uint64 `json:"parent,omitempty"`
	Ping      uint64 `json:"ping,omitempty"`
	FromSetup bool   `json:"from_setup,omitempty"`
	Hidden    bool   `json:"hidden,omitempty"`
	// Paused is the caller's code for why it does not run.
	Paused string `json:"paused,omitempty"`
	// Skipped are its latest runs that were not made. The store keeps them.
	Skipped Skipped `json:"skipped,omitzero"`
	// Next is the time of the next run, or zero if it has no job. The store keeps it.
	Next time.Time `json:"next,omitzero"`
}

// SetDays sets Days. All seven are the same as none.
func (s *Schedule) SetDays(days []time.Weekday) {
	const week = 7
	if s.Days = days; len(days) == week {
		s.Days = nil
	}
}

// RunsOn reports whether a day is one of the schedule's.
func (s Schedule) RunsOn(day time.Weekday) bool {
	return len(s.Days) == 0 || slices.Contains(s.Days, day)
}

// OnPurpose is the Reason of runs that fall before a schedule Resumes. They are listed
// as Skipped as soon as that is set.
const OnPurpose = "on_purpose"

// keptSkips is how many of a schedule's skipped runs are remembered.
const keptSkips = 3

// Skipped are runs that were not made for one reason, oldest first.
type Skipped struct {
	Runs []time.Time `json:"runs"`
	// Reason is the caller's code.
	Reason string `json:"reason"`
}

func (s *Skipped) add(run time.Time, reason string) {
	if s.Reason != reason {
		*s = Skipped{Reason: reason}
	}
	s.Runs = append(s.Runs[max(0, len(s.Runs)+1-keptSkips):], run)
}

func (s Schedule) check() error {
	const minutesPerDay = 24 * 60
	isNoDay := func(day time.Weekday) bool { return day < time.Sunday || day > time.Saturday }
	if s.Minute < 0 || s.Minute >= minutesPerDay || s.Lead < 0 || slices.ContainsFunc(s.Days, isNoDay) {
		return fmt.Errorf("the schedule for %q has no valid time", s.What)
	}
	return nil
}

func (s Schedule) sameTime(other Schedule) bool {
	if s.Continuous || other.Continuous {
		return s.Continuous == other.Continuous && s.Channel == other.Channel
	}
	return s.Minute == other.Minute
}

// A timetable is a server's schedules.
type timetable struct {
	LastID    uint64           `json:"last_id"`
	Schedules []storedSchedule `json:"schedules"`
}

// find returns nil if there is no such schedule.
func (t *timetable) find(id uint64) *storedSchedule {
	if i := slices.IndexFunc(t.Schedules, func(s storedSchedule) bool { return s.ID == id }); i >= 0 {
		return &t.Schedules[i]
	}
	return nil
}

// list returns schedules that can be edited without affecting the timetable's times.
func (t *timetable) list() (schedules []Schedule) {
	for _, stored := range t.Schedules {
		stored.Days = slices.Clone(stored.Days)
		schedules = append(schedules, stored.Schedule)
	}
	return schedules
}

// replace makes wanted the timetable's schedules, and plans those that need it.
func (t *timetable) replace(wanted []Schedule, settings servers.Settings, now time.Time) error {
	next, counted := timetable{LastID: t.LastID}, 0
	for _, schedule := range wanted {
		if err := schedule.check(); err != nil {
			return err
		}
		old := t.find(schedule.ID)
		if schedule.ID == 0 {
			next.LastID++
			schedule.ID = next.LastID
		} else if old == nil || next.find(schedule.ID) != nil {
			return fmt.Errorf("schedule %d is unknown, or listed twice", schedule.ID)
		}
		stored := storedSchedule{Schedule: schedule}
		sameTime := old != nil && old.sameTime(schedule)
		if sameTime {
			stored.Next, stored.runs = old.Next, old.runs
		}
		// A run that is due stays due when other days are added or dropped.
		keepsRun := sameTime && !old.Next.IsZero() && !old.job(0).Due.After(now) && schedule.RunsOn(settings.WallClock(old.Next).Weekday())
		if !sameTime || old.Paused != schedule.Paused || !old.Resumes.Equal(schedule.Resumes) || !keepsRun && !slices.Equal(old.Days, schedule.Days) {
			stored.plan(settings, now)
		}
		next.Schedules = append(next.Schedules, stored)
		if !schedule.Hidden {
			counted++
		}
	}
	if counted > Max {
		return ErrTooMany
	}
	*t = next
	return nil
}

// List returns a server's schedules, in the order that Change left.
func (s *Store) List(ctx context.Context, guild uint64) ([]Schedule, error) {
	t, err := records.Get[timetable](ctx, s.db, scheduleKeys.Key(guild))
	return t.list(), err
}

// Change saves and returns what change makes of a server's schedules. A
// new one has ID zero. An edit that leaves a schedule's time as it was neither
// repeats a run nor loses one. change must be quick; if it returns an error,
// nothing is saved.
func (s *Store) Change(ctx context.Context, guild uint64, now time.Time, change func([]Schedule) ([]Schedule, error)) ([]Schedule, error) {
	var saved []Schedule
	err := s.db.Update(ctx, guild, func(w kv.Writer) (err error) {
		adds := false
		saved, err = s.ChangeIn(w, guild, now, func(all []Schedule) ([]Schedule, error) {
			wanted, err := change(all)
			adds = slices.ContainsFunc(wanted, func(schedule Schedule) bool { return schedule.ID == 0 })
			return wanted, err
		})
		if err != nil || !adds && audit.ActionOf(ctx) == nil {
			return err // The bot pauses schedules by itself, even where it has been removed.
		}
		servers.Register(w, guild)
		s.audit.Log(ctx, w, guild)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// ChangeIn is Change within a transaction. It logs nothing.
func (s *Store) ChangeIn(w kv.Writer, guild uint64, now time.Time, change func([]Schedule) ([]Schedule, error)) (saved []Schedule, err error) {
	s.changeTimetable(w, guild, func(t *timetable, settings servers.Settings) {
		if saved, err = change(t.list()); err == nil {
			err = t.replace(saved, settings, now)
		}
		saved = t.list()
	})
	return saved, err
}

// changeTimetable saves what change makes of a timetable, and keeps its jobs in step.
func (s *Store) changeTimetable(w kv.Writer, guild uint64, change func(*timetable, servers.Settings)) {
	found := w.GetAll(scheduleKeys.Key(guild), servers.SettingsKey(guild))
	t := records.OrZero[timetable](s.db, found[0])
	before := t.jobs(guild)
	change(&t, s.servers.DecodeSettings(found[1]))
	after := t.jobs(guild)
	for _, job := range records.Without(before, after) {
		job.Drop(w)
	}
	for _, job := range records.Without(after, before) {
		job.Queue(w)
	}
	if t.LastID == 0 {
		w.Delete(scheduleKeys.Key(guild))
	} else {
		records.Save(w, scheduleKeys.Key(guild), t)
	}
}

func (t *timetable) jobs(guild uint64) (jobs []jobqueue.Job) {
	for _, schedule := range t.Schedules {
		if !schedule.Next.IsZero() {
			jobs = append(jobs, schedule.job(guild))
		}
	}
	return jobs
}
