package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

// A limiter holds calls back so that they stay within Discord's limits, and
// decides which goes first.
//
// A call waits in its bucket's queue. While that bucket is open, the first in the
// queue also stands in the line for the global limit, and is admitted to both at
// once. So a waiting call holds nothing that a more urgent one needs.
//
// It remembers only calls in progress and limits that are used up, so its memory
// does not grow with the number of channels or interactions.
type limiter struct {
	mu      sync.Mutex
	brake   brake
	pacer   pacer
	tickets uint64
	queues  map[bucket]*queue
	// line is for the global limit. alarm rings when its first may go.
	line    line
	alarm   *time.Timer
	blocked map[bucket]time.Time
	// shared maps a route's name to Discord's name for its limit, which other
	// routes may have too.
	shared map[string]string
}

// A bucket is one limit on one channel, server or interaction.
type bucket struct {
	name     string
	resource ID
}

func (r request) bucket() bucket { return bucket{r.name, r.resource} }

// global is the bucket that a global 429 blocks.
var global = bucket{name: "global"}

// A queue lets a bucket's calls go one at a time, so that each knows what the
// one before it left.
type queue struct {
	bucket
	line
	busy bool
	// inLine is the waiter that also stands in the limiter's line, if any.
	inLine *waiter
	// alarm rings when a bucket that is used up opens again.
	alarm *time.Timer
}

func newLimiter(rate float64, log *slog.Logger) *limiter {
	return &limiter{
		brake:   newBrake(log),
		pacer:   newPacer(rate),
		queues:  map[bucket]*queue{},
		blocked: map[bucket]time.Time{},
		shared:  map[string]string{},
	}
}

// admit waits until req may be sent. The caller must then pass the outcome to done.
func (l *limiter) admit(ctx context.Context, req request) (done func(response), err error) {
	if req.access == asCallback { // It has no limit of its own, and no time to wait.
		l.change(func() { err = l.brake.check(asCallback, 0) })
		return func(resp response) { l.change(func() { l.learn(asCallback, resp) }) }, err
	}
	w := &waiter{access: req.access, priority: req.priority, verdict: make(chan error, 1)}
	l.change(func() { l.join(w, req.bucket()) })
	done = func(resp response) { l.change(func() { l.finish(w, resp) }) }

	if len(w.verdict) > 0 { // A call that need not wait cannot be interrupted.
		return done, <-w.verdict
	}
	select {
	case err = <-w.verdict:
		return done, err
	case <-req.interrupt:
		err = ErrInterrupted
	case <-ctx.Done():
		err = ctx.Err()
	}
	l.change(func() {
		if w.queue.remove(w) {
			l.advance(w.queue)
		} else if <-w.verdict == nil { // It was admitted in the meantime.
			l.finish(w, response{})
		}
	})
	return nil, err
}

// estimate is about how long admit would wait now.
func (l *limiter) estimate(req request) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := req.bucket()
	own := l.closedFor(b)
	if q := l.queues[b]; q != nil {
		before := q.ahead(req.priority)
		if q.busy {
			before++
		}
		own += time.Duration(before) * l.pacer.roundTrip
	}
	return max(own, l.closedFor(global)+l.pacer.estimate(req.priority, l.line.ahead(req.priority)))
}

// change applies a change under the lock, and then admits whoever can go. The
// methods below it are called only from there.
func (l *limiter) change(apply func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	apply()
	l.admitFromLine()
}

// after applies a change later, or now if it is due. Under testing/synctest, timers
// that are due when they are set crash Go 1.26's race detector.
func (l *limiter) after(d time.Duration, apply func()) *time.Timer {
	if d <= 0 {
		apply()
		return nil
	}
	return time.AfterFunc(d, func() { l.change(apply) })
}

func (l *limiter) join(w *waiter, b bucket) {
	if l.queues[b] == nil {
		l.queues[b] = &queue{bucket: b}
	}
	l.tickets++
	w.ticket, w.queue = l.tickets, l.queues[b]
	w.queue.add(w)
	l.advance(w.queue)
}

// advance moves the first of a queue on as far as its bucket allows. It follows
// every change to a queue.
func (l *limiter) advance(q *queue) {
	if q.inLine != nil {
		l.line.remove(q.inLine)
		q.inLine = nil
	}
	stop(q.alarm)
	for !q.busy && q.inLine == nil {
		w, closed := q.next(), l.closedFor(q.bucket)
		if w == nil {
			delete(l.queues, q.bucket)
			return
		}
		switch err := l.obstacle(w); {
		case err != nil:
			q.remove(w)
			w.verdict <- err
		case closed > 0:
			q.alarm = l.after(closed, func() {
				if l.queues[q.bucket] == q { // The alarm may have been stopped too late.
					l.advance(q)
				}
			})
			return
		case w.access == asBot:
			l.line.add(w)
			q.inLine = w
		default:
			q.admit(w)
		}
	}
}

// admitFromLine admits calls for as long as the global limit allows.
func (l *limiter) admitFromLine() {
	for w := l.line.next(); w != nil; w = l.line.next() {
		// Much may have happened while it stood in the line.
		if l.obstacle(w) != nil || l.closedFor(w.queue.bucket) > 0 {
			l.advance(w.queue)
			continue
		}
		if delay := max(l.closedFor(global), l.pacer.delay(w.priority)); delay > 0 {
			stop(l.alarm)
			l.alarm = l.after(delay, func() {})
			return
		}
		if l.pacer.full() {
			return
		}
		sent := l.pacer.take()
		l.after(l.pacer.window, func() { l.after(l.pacer.latenessOf(sent), l.pacer.free) })
		l.line.serve(w)
		w.sent, w.queue.inLine = sent, nil
		w.queue.admit(w)
	}
}

func (q *queue) admit(w *waiter) {
	q.serve(w)
	q.busy = true
	w.verdict <- nil
}

// obstacle returns why w should wait no longer, or nil.
func (l *limiter) obstacle(w *waiter) error {
	if err := l.brake.check(w.access, patience); err != nil {
		return err
	}
	wait := l.closedFor(w.queue.bucket)
	if w.access == asBot {
		wait = max(wait, l.closedFor(global))
	}
	if wait > patience {
		return fmt.Errorf("%w: rate limited for another %v", ErrUnavailable, wait.Round(time.Second))
	}
	return nil
}

// closedFor is how long a bucket stays used up, or the address banned.
func (l *limiter) closedFor(b bucket) time.Duration {
	var wait time.Duration
	for _, until := range [...]time.Time{l.blocked[b], l.blocked[bucket{l.shared[b.name], b.resource}], l.brake.bannedUntil} {
		if !until.IsZero() {
			wait = max(wait, time.Until(until))
		}
	}
	return wait
}

// finish takes in the outcome of an admitted call, and lets the next one go.
func (l *limiter) finish(w *waiter, resp response) {
	if w.sent != nil && resp.status != 0 {
		l.pacer.land(w.sent)
	}
	l.learn(w.access, resp)
	l.learnBucket(w.queue.bucket, resp)
	w.queue.busy = false
	l.advance(w.queue)
}

// learn notes what a response means for the bot as a whole.
func (l *limiter) learn(a access, resp response) {
	l.brake.note(a, resp)
	if resp.globallyLimited() {
		l.block(global, resp.retryAfter())
	}
}

// learnBucket notes what a response means for its own bucket.
func (l *limiter) learnBucket(own bucket, resp response) {
	var wait time.Duration
	if resp.header.Get("X-Ratelimit-Remaining") == "0" {
		wait = resp.headerSeconds("X-Ratelimit-Reset-After")
	}
	// The limit on old messages leaves the channel's newer ones editable.
	if resp.status == http.StatusTooManyRequests && !errors.Is(resp.err, ErrTooOld) {
		wait = max(wait, resp.retryAfter())
	}
	l.block(own, wait)
	if name := resp.header.Get("X-Ratelimit-Bucket"); name != "" {
		l.shared[own.name] = name
		l.block(bucket{name, own.resource}, wait)
	}
}

// block closes b for a while, and then forgets it.
func (l *limiter) block(b bucket, wait time.Duration) {
	until := time.Now().Add(wait)
	if wait <= 0 || until.Before(l.blocked[b]) {
		return
	}
	l.blocked[b] = until
	l.after(wait, func() {
		if l.blocked[b].Equal(until) {
			delete(l.blocked, b)
		}
	})
}

func stop(alarm *time.Timer) {
	if alarm != nil {
		alarm.Stop()
	}
}
