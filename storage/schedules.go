package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// MaxSchedules is how many schedules one server may have, besides Hidden ones.
const MaxSchedules = 25

// ErrTooManySchedules reports a server that already has MaxSchedules.
var ErrTooManySchedules = errors.New("too many schedules")

// A Schedule is something that the bot does by itself, again and again. Unless it
// is paused, or waits for a session to end, it has one JobSchedule.
type Schedule struct {
	// ID is small, given by the store, and never reused in a server.
	ID ID `json:"id"`
	// What and Options are the caller's own, and must name no player.
	What    string            `json:"what"`
	Options map[string]string `json:"options,omitempty"`
	// Weekday is nil for every day.
	Weekday *time.Weekday `json:"weekday,omitempty"`
	// Minute is of the day, in the server's zone. A time that daylight saving skips
	// runs when the clocks change, and one that it repeats runs the first time.
	Minute int `json:"minute,omitempty"`
	// Lead is how long before Next the job is due.
	Lead time.Duration `json:"lead,omitempty"`
	// Continuous means that it has no time. It is due at once, and again a few
	// seconds after each of its sessions is over or discarded.
	Continuous bool `json:"continuous,omitempty"`
	Channel    ID   `json:"channel,omitempty"`
	// Parent is the channel that Channel belongs to, if that is a thread.
	Parent    ID   `json:"parent,omitempty"`
	Ping      ID   `json:"ping,omitempty"`
	FromSetup bool `json:"from_setup,omitempty"`
	Hidden    bool `json:"hidden,omitempty"`
	// Paused is the caller's code for why it does not run.
	Paused string `json:"paused,omitempty"`
	// Skipped are its latest runs that were not made. The store keeps them.
	Skipped Skipped `json:"skipped,omitzero"`
	// Next is the time of the next run, or zero if it has no job. The store keeps it.
	Next time.Time `json:"next,omitzero"`
}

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
	if s.Minute < 0 || s.Minute >= minutesPerDay || s.Lead < 0 || s.Weekday != nil && (*s.Weekday < time.Sunday || *s.Weekday > time.Saturday) {
		return fmt.Errorf("the schedule for %q has no valid time", s.What)
	}
	return nil
}

func (s Schedule) sameTime(other Schedule) bool {
	if s.Continuous || other.Continuous {
		return s.Continuous == other.Continuous && s.Channel == other.Channel
	}
	return s.Minute == other.Minute && (s.Weekday == nil) == (other.Weekday == nil) && (s.Weekday == nil || *s.Weekday == *other.Weekday)
}

// A timetable is a server's schedules.
type timetable struct {
	LastID    ID               `json:"last_id"`
	Schedules []storedSchedule `json:"schedules"`
}

// find returns nil if there is no such schedule.
func (t *timetable) find(id ID) *storedSchedule {
	if i := slices.IndexFunc(t.Schedules, func(s storedSchedule) bool { return s.ID == id }); i >= 0 {
		return &t.Schedules[i]
	}
	return nil
}

// list returns schedules that can be edited without affecting the timetable's times.
func (t *timetable) list() (schedules []Schedule) {
	for _, stored := range t.Schedules {
		if stored.Weekday != nil {
			stored.Weekday = new(*stored.Weekday)
		}
		schedules = append(schedules, stored.Schedule)
	}
	return schedules
}

// replace makes wanted the timetable's schedules, and plans those that need it.
func (t *timetable) replace(wanted []Schedule, settings Settings, now time.Time) error {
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
		if !sameTime || old.Paused != schedule.Paused {
			stored.plan(settings, now)
		}
		next.Schedules = append(next.Schedules, stored)
		if !schedule.Hidden {
			counted++
		}
	}
	if counted > MaxSchedules {
		return ErrTooManySchedules
	}
	*t = next
	return nil
}

// Schedules returns a server's schedules, in the order that ChangeSchedules left.
func (s *Store) Schedules(ctx context.Context, guild ID) ([]Schedule, error) {
	return view(ctx, s, func(r kv.Reader) ([]Schedule, error) {
		t, _, err := loadOrSkip[timetable](s, r, scheduleKeys.key(guild))
		return t.list(), err
	})
}

// ChangeSchedules saves and returns what change makes of a server's schedules. A
// new one has ID zero. An edit that leaves a schedule's time as it was neither
// repeats a run nor loses one. change must be quick; if it returns an error,
// nothing is saved.
func (s *Store) ChangeSchedules(ctx context.Context, guild ID, now time.Time, change func([]Schedule) ([]Schedule, error)) ([]Schedule, error) {
	var saved []Schedule
	err := s.db.Update(ctx, guild, func(w kv.Writer) error {
		return s.changeTimetable(w, guild, func(t *timetable, settings Settings) error {
			wanted, err := change(t.list())
			if err != nil {
				return err
			}
			lastID := t.LastID
			if err := t.replace(wanted, settings, now); err != nil {
				return err
			}
			if saved = t.list(); t.LastID == lastID && actionOf(ctx) == nil {
				return nil // The bot pauses schedules by itself, even where it has been removed.
			}
			return errors.Join(registerServer(w, guild), s.logAction(ctx, w, guild))
		})
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// changeTimetable saves what change makes of a timetable, and keeps its jobs in step.
func (s *Store) changeTimetable(w kv.Writer, guild ID, change func(*timetable, Settings) error) error {
	found, err := w.GetAll([][]byte{scheduleKeys.key(guild), settingsKeys.key(guild)})
	if err != nil {
		return err
	}
	t := decodeOrSkip[timetable](s, found[0])
	before := t.jobs(guild)
	if err := change(&t, s.decodeSettings(found[1])); err != nil {
		return err
	}
	after := t.jobs(guild)
	for _, job := range without(before, after) {
		w.Delete(key(job))
	}
	for _, job := range without(after, before) {
		w.Put(key(job), []byte{})
	}
	if t.LastID == 0 {
		w.Delete(scheduleKeys.key(guild))
		return nil
	}
	return save(w, scheduleKeys.key(guild), t)
}

// jobs returns the keys of the timetable's jobs.
func (t *timetable) jobs(guild ID) (keys []string) {
	for _, schedule := range t.Schedules {
		if !schedule.Next.IsZero() {
			keys = append(keys, string(schedule.job(guild).key()))
		}
	}
	return keys
}
