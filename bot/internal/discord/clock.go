package discord

import (
	"context"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

const (
	// dateSlack is how far a Date header may be out, beyond its whole seconds.
	dateSlack = time.Second
	// convincing is how long Discord's answers must keep contradicting a clock that
	// is known before they move it.
	convincing = 10 * time.Second
	// longestQuiet is how long the clock goes unchecked when the bot makes no calls.
	longestQuiet = time.Minute
	// leap is the least correction that is more than drift.
	leap = 10 * time.Second
)

// A Clock tells Discord's time, so that the host's date does not matter. The Date
// of REST answers and the ids of events set it, and the host's monotonic clock
// advances it. It is safe for concurrent use.
type Clock struct {
	elapsed func() time.Duration
	log     *slog.Logger

	mu sync.Mutex
	// origin is Discord's time when nothing had elapsed. It is a guess until known.
	origin time.Time
	known  bool
	// floor makes the clock wait out its drift, rather than go back.
	floor time.Time
	woke  time.Time
	// rival is what the latest answers agree on, while they have yet to be believed.
	rival *reading
	// heard is when the latest answer came, by the host's real clock.
	heard time.Time
}

// A reading bounds the clock's origin, by the answers since an elapsed time.
type reading struct {
	earliest, latest time.Time
	since            time.Duration
}

func (r reading) overlaps(earliest, latest time.Time) bool {
	return !earliest.After(r.latest.Add(dateSlack)) && !latest.Before(r.earliest.Add(-dateSlack))
}

// NewClock returns a clock that starts at a guess, and keeps to it for as long as
// Discord agrees. elapsed tells how much time has passed since the guess.
func NewClock(guess time.Time, elapsed func() time.Duration, log *slog.Logger) *Clock {
	return &Clock{origin: guess.Round(0), elapsed: elapsed, log: log}
}

// Now returns the time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now()
}

func (c *Clock) now() time.Time {
	if now := c.origin.Add(c.elapsed()); now.After(c.floor) {
		return now
	}
	return c.floor
}

// Known reports whether two answers have agreed on the time. Until then, Now is
// only the guess.
func (c *Clock) Known() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.known
}

// Woke returns when the clock last leapt forward, as it does once a host has been
// suspended. Nobody could play in the time that it skipped.
func (c *Clock) Woke() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.woke
}

// NoteEvent takes the id of an event that has arrived. An event can be late or
// replayed, but never early, so it moves the clock only forward.
func (c *Clock) NoteEvent(id ID) {
	made := madeAt(id)
	c.mu.Lock()
	defer c.mu.Unlock()
	if origin := made.Add(-c.elapsed()); origin.After(c.origin) {
		c.correct(origin)
	}
}

// noteAnswer takes the header of a successful call, which left at an elapsed time.
func (c *Clock) noteAnswer(header http.Header, left time.Duration) {
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.heard = time.Now()
	arrived := c.elapsed()
	answer := reading{earliest: date.Add(-arrived), latest: date.Add(time.Second - left), since: arrived}
	agrees := answer.overlaps(c.origin, c.origin)
	switch {
	case c.known && agrees:
		c.rival = nil
	case c.rival == nil || !c.rival.overlaps(answer.earliest, answer.latest):
		c.rival = &answer
	case !c.known || arrived-c.rival.since >= convincing:
		if !agrees {
			c.correct(answer.earliest)
		}
		c.known, c.rival = true, nil
	}
}

func (c *Clock) correct(origin time.Time) {
	before, step := c.now(), origin.Sub(c.origin)
	c.origin, c.floor = origin, time.Time{}
	switch {
	case step.Abs() < leap:
		c.floor = before
		return
	case step > 0 && c.known:
		c.woke = c.now()
	default:
		c.woke = time.Time{}
	}
	c.log.Info("set the bot's clock by Discord's", "moved_by", step.Round(time.Second))
}

// Follow calls ask, which makes a REST call, whenever the clock has gone unchecked
// or is in doubt. It returns when ctx ends.
func (c *Clock) Follow(ctx context.Context, ask func()) {
	for Sleep(ctx, convincing/2) == nil {
		c.mu.Lock()
		unsure := c.rival != nil || time.Since(c.heard) >= longestQuiet
		c.mu.Unlock()
		if unsure {
			ask()
		}
	}
}
