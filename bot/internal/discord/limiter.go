package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"
)

// Discord bans an address for 10,000 invalid requests in ten minutes. Calls
// with the bot's token stop first, so that players still get answers.
const (
	invalidWindow  = 10 * time.Minute
	invalidForBot  = 1000
	invalidForAll  = 2000
	maxGlobalSlots = 1 << 30
	// transit is how long a request is assumed to take to reach Discord, at most.
	transit = 250 * time.Millisecond
)

// A limiter holds calls back so that they stay within Discord's limits. It
// remembers only calls in progress and limits that are used up, so its memory
// does not grow with the number of channels or interactions.
type limiter struct {
	// slots holds an element for each call that counts toward the global limit.
	slots  chan struct{}
	window time.Duration
	// revoked is closed by the first 401.
	revoked chan struct{}
	revoke  func()

	mu      sync.Mutex
	queues  map[bucket]*queue
	blocked map[bucket]time.Time
	// shared maps a route's name to Discord's name for its limit, which other
	// routes may have too.
	shared  map[string]string
	invalid []time.Time
}

// A bucket is one limit on one channel, server or interaction.
type bucket struct {
	name     string
	resource ID
}

// global is the bucket that a global 429 blocks.
var global = bucket{name: "global"}

// A queue lets a bucket's calls go one at a time, so that each knows what the
// one before it left.
type queue struct {
	turn    chan struct{}
	callers int
}

func newLimiter(rate float64) *limiter {
	revoked := make(chan struct{})
	return &limiter{
		slots:   make(chan struct{}, int(min(max(rate, 1), maxGlobalSlots))),
		window:  max(time.Second, seconds(1/rate)),
		revoked: revoked,
		revoke:  sync.OnceFunc(func() { close(revoked) }),
		queues:  map[bucket]*queue{},
		blocked: map[bucket]time.Time{},
		shared:  map[string]string{},
	}
}

// admit waits until req may be sent. The caller must then pass the outcome to done.
func (l *limiter) admit(ctx context.Context, req request) (done func(response), err error) {
	if err := l.check(req.access); err != nil {
		return nil, err
	}
	if req.access == asCallback {
		return func(resp response) { l.count(req, resp) }, nil
	}

	own := bucket{req.name, req.resource}
	leave, err := l.enqueue(ctx, req.interrupt, own)
	if err != nil {
		return nil, err
	}
	answered := func() {}
	err = l.awaitReset(ctx, req.interrupt, own)
	if err == nil && req.access == asBot {
		answered, err = l.takeSlot(ctx, req.interrupt)
	}
	if err != nil {
		leave()
		return nil, err
	}
	return func(resp response) {
		l.count(req, resp)
		l.learn(own, resp)
		answered()
		leave()
	}, nil
}

// check refuses a call that could only bring a ban closer.
func (l *limiter) check(a access) error {
	most := invalidForAll
	if a == asBot {
		most = invalidForBot
		select {
		case <-l.revoked:
			return ErrUnauthorized
		default:
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.invalid) > 0 && time.Since(l.invalid[0]) >= invalidWindow {
		l.invalid = l.invalid[1:]
	}
	if len(l.invalid) >= most {
		return fmt.Errorf("%w: holding back after %d refused requests in ten minutes", ErrUnavailable, len(l.invalid))
	}
	return nil
}

func (l *limiter) enqueue(ctx context.Context, interrupt <-chan struct{}, b bucket) (leave func(), err error) {
	l.mu.Lock()
	q := l.queues[b]
	if q == nil {
		q = &queue{turn: make(chan struct{}, 1)}
		l.queues[b] = q
	}
	q.callers++
	l.mu.Unlock()

	forget := func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if q.callers--; q.callers == 0 {
			delete(l.queues, b)
		}
	}
	if err := put(ctx, interrupt, q.turn); err != nil {
		forget()
		return nil, err
	}
	return func() { <-q.turn; forget() }, nil
}

// put heeds interrupt only if it has to wait for room.
func put(ctx context.Context, interrupt <-chan struct{}, to chan<- struct{}) error {
	select {
	case to <- struct{}{}:
		return nil
	default:
	}
	select {
	case to <- struct{}{}:
		return nil
	case <-interrupt:
		return ErrInterrupted
	case <-ctx.Done():
		return ctx.Err()
	}
}

// estimate is about how long admit would wait now.
func (l *limiter) estimate(req request) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := max(0, time.Until(l.blocked[bucket{req.name, req.resource}]), time.Until(l.blocked[global]))
	if len(l.slots) == cap(l.slots) {
		wait = max(wait, l.window*time.Duration(len(l.queues))/time.Duration(cap(l.slots)))
	}
	return wait
}

// awaitReset waits while b is used up, unless that would take too long.
func (l *limiter) awaitReset(ctx context.Context, interrupt <-chan struct{}, b bucket) error {
	for {
		l.mu.Lock()
		wait := max(time.Until(l.blocked[b]), time.Until(l.blocked[bucket{l.shared[b.name], b.resource}]))
		l.mu.Unlock()
		if wait <= 0 {
			return nil
		}
		if wait > patience {
			return fmt.Errorf("%w: rate limited for another %v", ErrUnavailable, wait.Round(time.Second))
		}
		if err := sleep(ctx, interrupt, wait); err != nil {
			return err
		}
	}
}

// takeSlot waits for room under the global limit. Discord counts a request when
// it arrives, so the slot frees a second after the response, or after transit
// if the response is slower than that.
func (l *limiter) takeSlot(ctx context.Context, interrupt <-chan struct{}) (answered func(), err error) {
	if err := put(ctx, interrupt, l.slots); err != nil {
		return nil, err
	}
	free := func() { <-l.slots }
	if err = l.awaitReset(ctx, interrupt, global); err == nil {
		err = l.check(asBot) // much may have happened while this call waited
	}
	if err != nil {
		free()
		return nil, err
	}
	sent, timer := time.Now(), time.AfterFunc(transit+l.window, free)
	return func() {
		if time.Since(sent) < transit && timer.Stop() {
			timer.Reset(l.window)
		}
	}, nil
}

// count notes what a response means for the bot as a whole.
func (l *limiter) count(req request, resp response) {
	switch resp.status {
	case http.StatusUnauthorized:
		if req.access == asBot {
			l.revoke()
		}
	case http.StatusForbidden:
	case http.StatusTooManyRequests:
		if resp.header.Get("X-Ratelimit-Scope") == "shared" {
			return
		}
	default:
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.invalid = append(l.invalid, time.Now())
	// A 429 that is not in Discord's words comes from its edge, for the whole address.
	fromEdge := resp.refusal.Message == "" && resp.refusal.RetryAfter == 0
	if resp.status == http.StatusTooManyRequests &&
		(resp.refusal.Global || resp.header.Get("X-Ratelimit-Global") == "true" || fromEdge) {
		l.block(global, resp.retryAfter())
	}
}

// learn notes what a response means for its own bucket.
func (l *limiter) learn(own bucket, resp response) {
	var wait time.Duration
	if resp.header.Get("X-Ratelimit-Remaining") == "0" {
		wait = resp.headerSeconds("X-Ratelimit-Reset-After")
	}
	// The limit on old messages leaves the channel's newer ones editable.
	if resp.status == http.StatusTooManyRequests && !errors.Is(resp.err, ErrTooOld) {
		wait = max(wait, resp.retryAfter())
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.block(own, wait)
	if name := resp.header.Get("X-Ratelimit-Bucket"); name != "" {
		l.shared[own.name] = name
		l.block(bucket{name, own.resource}, wait)
	}
}

// block closes b for a while, and then forgets it. The caller holds l.mu.
func (l *limiter) block(b bucket, wait time.Duration) {
	until := time.Now().Add(wait)
	if wait <= 0 || until.Before(l.blocked[b]) {
		return
	}
	l.blocked[b] = until
	time.AfterFunc(wait, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.blocked[b].Equal(until) {
			delete(l.blocked, b)
		}
	})
}
