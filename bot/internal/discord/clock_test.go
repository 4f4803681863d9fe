package discord

import (
	"log/slog"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const year = 365 * 24 * time.Hour

// A clockRig has a host that can sleep or drift, while the test's time is Discord's.
type clockRig struct {
	*Clock
	t *testing.T
	// lost is the time that the host's monotonic clock has missed.
	lost   time.Duration
	lostMu sync.Mutex
}

// withClock runs a test on a clock whose host's date is out by so much.
func withClock(t *testing.T, out time.Duration, test func(*clockRig)) {
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(20*year + 300*time.Millisecond) // Discord's ids begin in 2015.
		r, start := &clockRig{t: t}, time.Now()
		r.Clock = NewClock(start.Add(out), func() time.Duration {
			r.lostMu.Lock()
			defer r.lostMu.Unlock()
			return time.Since(start) - r.lost
		}, slog.New(slog.DiscardHandler))
		test(r)
	})
}

func withKnownClock(t *testing.T, test func(*clockRig)) {
	withClock(t, 0, func(r *clockRig) {
		r.hear(0, 0)
		test(r)
	})
}

func (r *clockRig) lose(d time.Duration) {
	r.lostMu.Lock()
	defer r.lostMu.Unlock()
	r.lost += d
}

// hear gives the clock answers whose dates are out by so much.
func (r *clockRig) hear(outs ...time.Duration) {
	for _, out := range outs {
		r.noteAnswer(http.Header{"Date": {time.Now().Add(out).UTC().Format(http.TimeFormat)}}, r.elapsed())
	}
}

func (r *clockRig) wantBehindByAtMost(d time.Duration) {
	r.t.Helper()
	if behind := time.Since(r.Now()); behind < 0 || behind > d {
		r.t.Errorf("the clock is %v behind Discord's, want at most %v", behind, d)
	}
}

func TestTwoAnswersThatAgreeSetTheClock(t *testing.T) {
	for _, out := range []time.Duration{0, year, 2 * time.Hour, 30 * time.Second, -2 * time.Hour, -15 * year} {
		withClock(t, out, func(r *clockRig) {
			r.noteAnswer(http.Header{"Date": {"soon"}}, 0)
			r.hear(year, 0)
			wantEqual(r.t, "known after answers that differ", r.Known(), false)
			r.hear(0)
			wantEqual(r.t, "known", r.Known(), true)
			time.Sleep(time.Hour)
			r.wantBehindByAtMost(min(out.Abs(), time.Second))
			wantEqual(r.t, "counts as a suspend", !r.Woke().IsZero(), false)
			r.NoteEvent(idAt(time.Now()))
			r.wantBehindByAtMost(0)
		})
	}
}

func TestOldEventsAndBadHeadersLeaveTheClockAlone(t *testing.T) {
	withKnownClock(t, func(r *clockRig) {
		for _, out := range []time.Duration{year, year, -year, time.Minute} {
			r.NoteEvent(idAt(time.Now().Add(-out.Abs())))
			r.hear(out, out, out)
			r.wantBehindByAtMost(0)
			time.Sleep(time.Hour)
			r.hear(0)
		}
	})
}

func TestAnEventCorrectsTheClockAfterASuspend(t *testing.T) {
	withKnownClock(t, func(r *clockRig) {
		r.lose(8 * time.Hour)
		r.NoteEvent(idAt(time.Now()))
		r.wantBehindByAtMost(0)
		wantEqual(r.t, "woke just now", r.Woke().Equal(time.Now()), true)
	})
}

func TestAQuietBotAsksForTheTime(t *testing.T) {
	withKnownClock(t, func(r *clockRig) {
		asked := make(chan struct{}, 100)
		go r.Follow(r.t.Context(), func() { r.hear(0); asked <- struct{}{} })
		time.Sleep(10*longestQuiet + time.Second)
		wantEqual(r.t, "calls", len(asked), 10)
		r.lose(8 * time.Hour)
		time.Sleep(longestQuiet + convincing)
		r.wantBehindByAtMost(time.Second)
	})
}

func TestAClockThatRunsFastNeverGoesBack(t *testing.T) {
	withKnownClock(t, func(r *clockRig) {
		last := r.Now()
		for range 10_000 {
			time.Sleep(330 * time.Millisecond)
			r.lose(-3 * time.Millisecond)
			r.hear(0)
			now := r.Now()
			if now.Before(last) || time.Since(now).Abs() > 3*time.Second {
				r.t.Fatalf("at %v the clock goes from %v to %v", time.Now(), last, now)
			}
			last = now
		}
	})
}
