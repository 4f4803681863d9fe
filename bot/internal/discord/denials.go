package discord

import (
	"errors"
	"maps"
	"sync"
	"time"
)

const (
	// freeDenials lets a permission that is mended at once work at once.
	freeDenials = 3
	denialPause = 30 * time.Second
	// denialMemory is the window over which Discord counts invalid requests.
	denialMemory = 10 * time.Minute
)

// denials remembers where the bot keeps being forbidden. Each 403 counts toward a
// ban of the whole bot, so one channel must not be able to run them up.
type denials struct {
	mu     sync.Mutex
	places map[bucket]denial
}

type denial struct {
	count int
	last  time.Time
	err   error
}

// check returns the last refusal, if it is too soon to ask again.
func (d *denials) check(req request) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if seen := d.places[req.bucket()]; seen.count >= freeDenials && time.Since(seen.last) < denialPause {
		return seen.err
	}
	return nil
}

func (d *denials) note(req request, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	at := req.bucket()
	if err == nil {
		delete(d.places, at)
	}
	if !errors.Is(err, ErrForbidden) {
		return
	}
	if d.places == nil {
		d.places = map[bucket]denial{}
	}
	maps.DeleteFunc(d.places, func(_ bucket, old denial) bool { return time.Since(old.last) > denialMemory })
	d.places[at] = denial{d.places[at].count + 1, time.Now(), err}
}
