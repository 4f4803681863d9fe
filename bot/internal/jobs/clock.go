package jobs

import (
	"sync"
	"time"

	"parlor/storage"
)

// unwitnessedWait is how long a clock must run before it is trusted with no event
// to check it against.
const unwitnessedWait = 24 * time.Hour

// A Clock checks the machine's time against Discord's, which each event's id holds.
// Pruning by a clock that is a year ahead would delete what is still wanted.
type Clock struct {
	now     func() time.Time
	started time.Time

	mu sync.Mutex
	// received is when the latest event arrived, and sent is Discord's time of it.
	received, sent time.Time
}

// NewClock returns a clock that has seen no event yet.
func NewClock(now func() time.Time) *Clock { return &Clock{now: now, started: now()} }

// Witness notes an event that has just arrived.
func (c *Clock) Witness(event storage.ID) {
	const discordEpoch, timeShift = 1420070400000, 22
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received, c.sent = c.now(), time.UnixMilli(int64(event>>timeShift)+discordEpoch)
}

// Trusted returns the time, unless it is well ahead of Discord's or unchecked.
func (c *Clock) Trusted() (now time.Time, trusted bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now = c.now()
	if c.sent.IsZero() {
		return now, now.Sub(c.started) >= unwitnessedWait
	}
	// Sub uses the monotonic clock, which a change of the date does not move.
	discordNow := c.sent.Add(now.Sub(c.received))
	return now, now.Sub(discordNow) < time.Hour
}
