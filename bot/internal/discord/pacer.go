package discord

import (
	"slices"
	"time"
)

const (
	maxSlots = 1 << 30
	// transit is how long a request is assumed to take to reach Discord, at most.
	transit = 250 * time.Millisecond
	// forgetFastest raises the fastest round trip with each call, so that it
	// follows a network that has become slower.
	forgetFastest = 20 * time.Microsecond
	// If slowRun calls in a row take twice the fastest, the network has suddenly become slower.
	slowRun = 128
	// smoothing is about how many of the latest calls an average covers.
	smoothing = 32
)

// headStart is how far ahead of the even pace a call of each priority may go.
// Background's only makes up for timers that fire late.
var headStart = [...]time.Duration{Background: 5 * time.Millisecond, Live: 100 * time.Millisecond, Urgent: time.Second}

// A pacer keeps to Discord's global limit, in two ways. Each call holds a slot
// until Discord can no longer count it in one window with a new call, which
// keeps the limit. And calls leave at an even pace, so that slots come free at
// an even pace too, and a more urgent call never waits long for one.
//
// It is not safe for concurrent use.
type pacer struct {
	slots, used int
	window      time.Duration
	// due is when the next call would leave at the even pace.
	due time.Time
	// lateness and roundTrip are averages.
	lateness, roundTrip time.Duration
	fastest             time.Duration
	// slow holds the round trips of the latest calls in a row that took twice the fastest.
	slow []time.Duration
}

// A flight is a call that holds a slot.
type flight struct {
	answered  bool
	left      time.Time
	roundTrip time.Duration
}

func newPacer(rate float64) pacer {
	return pacer{
		slots:    int(min(max(rate, 1), maxSlots)),
		window:   max(time.Second, seconds(1/rate)),
		fastest:  time.Hour,
		lateness: transit / 2,
	}
}

// interval is the time between calls at which slots are taken as fast as they free.
func (p *pacer) interval() time.Duration { return (p.window + p.lateness) / time.Duration(p.slots) }

func (p *pacer) full() bool { return p.used >= p.slots }

// delay is how long the pace holds back a call of that priority.
func (p *pacer) delay(priority Priority) time.Duration {
	return max(time.Until(p.due.Add(-headStart[priority])), 0)
}

// estimate is about how long a call would wait behind so many others.
func (p *pacer) estimate(priority Priority, ahead int) time.Duration {
	if ahead == 0 && !p.full() {
		return p.delay(priority)
	}
	return max(time.Until(p.due), 0) + time.Duration(ahead)*p.interval()
}

// take uses a slot. The caller frees it a window and the flight's lateness later.
func (p *pacer) take() *flight {
	now := time.Now()
	if p.due.Before(now) {
		p.due = now
	}
	p.due = p.due.Add(p.interval())
	p.used++
	return &flight{left: now}
}

func (p *pacer) free() { p.used-- }

// land notes that Discord has answered a call.
func (p *pacer) land(f *flight) {
	f.answered, f.roundTrip = true, time.Since(f.left)
	p.fastest = min(f.roundTrip, p.fastest+forgetFastest)
	switch p.slow = append(p.slow, f.roundTrip); {
	case f.roundTrip <= 2*p.fastest:
		p.slow = p.slow[:0]
	case len(p.slow) == slowRun:
		p.fastest, p.slow = slices.Min(p.slow), p.slow[:0]
	}
	p.roundTrip += (f.roundTrip - p.roundTrip) / smoothing
	p.lateness += (p.latenessOf(f) - p.lateness) / smoothing
}

// latenessOf is the most by which a call took longer to reach Discord than the
// next in its slot can. Discord counts calls as they arrive, and a call cannot
// have been later than its round trip was slower than the fastest possible,
// which is taken to be a little under the fastest seen.
func (p *pacer) latenessOf(f *flight) time.Duration {
	if !f.answered {
		return transit
	}
	least := p.fastest * 7 / 8
	if p.roundTrip > 2*p.fastest+transit/2 {
		least = 0 // On so uneven a network, the fastest seen tells little.
	}
	return min(max(f.roundTrip-least, 0), transit)
}
