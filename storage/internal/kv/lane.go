package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	// laterDelay is how long UpdateLater waits for a commit to ride on.
	laterDelay = 100 * time.Millisecond
	// maxLater bounds the calls of UpdateLater that wait in one lane.
	maxLater = 1 << 14
)

// A lane is one writer. Whenever it is free, it takes all the updates that are
// waiting and commits them together, so a lone update waits for no timer and a
// crowd shares one sync.
type lane struct {
	db      *DB
	scope   scope
	wake    chan struct{}
	stopped chan struct{}
	draft   draft // the writer's own, reused for every update

	mu      sync.Mutex
	waiting *group // nil when nothing waits
	running *group // nil when the writer is idle
	closed  bool
}

// A group is the updates of one commit.
type group struct {
	updates []update
	since   time.Time
	later   int         // how many updates came from UpdateLater
	dropped int         // and how many more were turned away
	timer   *time.Timer // set while nobody waits for the group

	done chan struct{} // closed once err and the updates' errors are final
	err  error
}

func (g *group) stripes() (used []int) {
	for _, u := range g.updates {
		if i, found := slices.BinarySearch(used, stripeOf(u.owner)); !found {
			used = slices.Insert(used, i, stripeOf(u.owner))
		}
	}
	return used
}

type update struct {
	fn    func(Writer) error // nil once withdrawn
	owner uint64
	later bool
	err   error
}

func (db *DB) startLane(scope scope) *lane {
	l := &lane{db: db, scope: scope, wake: make(chan struct{}, 1), stopped: make(chan struct{})}
	db.lanes = append(db.lanes, l)
	go l.run()
	return l
}

// join adds u to the waiting group. The caller holds l.mu.
func (l *lane) join(u update) *group {
	if l.waiting == nil {
		l.waiting = &group{since: time.Now(), done: make(chan struct{})}
	}
	l.waiting.updates = append(l.waiting.updates, u)
	return l.waiting
}

func (l *lane) signal() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

func (l *lane) update(ctx context.Context, owner uint64, fn func(Writer) error) error {
	l.mu.Lock()
	if l.closed {
		l.mu.Unlock()
		return errClosed
	}
	g := l.join(update{fn: fn, owner: owner})
	place := len(g.updates) - 1
	l.signal()
	l.mu.Unlock()

	select {
	case <-g.done:
	case <-ctx.Done():
		if l.withdraw(g, place) {
			return ctx.Err()
		}
		<-g.done
	}
	if g.err != nil {
		return g.err // even a refusal may rest on writes that were not saved
	}
	return g.updates[place].err
}

// withdraw cancels an update unless the writer has taken its group.
func (l *lane) withdraw(g *group, place int) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting != g {
		return false
	}
	g.updates[place].fn = nil
	return true
}

func (l *lane) updateLater(owner uint64, fn func(Writer) error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return
	}
	if l.waiting != nil && l.waiting.later == maxLater {
		l.waiting.dropped++
		return
	}
	g := l.join(update{fn: fn, owner: owner, later: true})
	g.later++
	if len(g.updates) == 1 {
		g.timer = time.AfterFunc(laterDelay, l.signal)
	} else if g.later == maxLater/2 {
		l.signal()
	}
}

// hurry appends the unfinished groups that hold calls of UpdateLater, and sees
// that they wait no longer.
func (l *lane) hurry(groups []*group) []*group {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running != nil && l.running.later > 0 {
		groups = append(groups, l.running)
	}
	if l.waiting != nil && l.waiting.later > 0 {
		groups = append(groups, l.waiting)
		l.signal()
	}
	return groups
}

// close has the writer commit what waits and then stop.
func (l *lane) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.signal()
}

func (l *lane) run() {
	defer close(l.stopped)
	for closed := false; !closed; {
		<-l.wake
		l.mu.Lock()
		g := l.waiting
		l.waiting, l.running, closed = nil, g, l.closed
		// Signals sent so far were for g, and must not hurry the next group.
		select {
		case <-l.wake:
		default:
		}
		l.mu.Unlock()
		if g == nil {
			continue
		}
		if g.timer != nil {
			g.timer.Stop()
		}
		g.err = l.commit(g)
		l.mu.Lock()
		l.running = nil
		l.mu.Unlock()
		close(g.done)
	}
}

func (l *lane) commit(g *group) error {
	db := l.db
	if err := db.failure.err(); err != nil {
		return err
	}
	if g.dropped > 0 {
		db.log.Warn("the database is behind, so deferred writes were dropped", "count", g.dropped)
	}
	start, saved := time.Now(), 0
	mode := writeMode{scope: l.scope, stripes: g.stripes(), since: start}
	if db.unavailable.Load() {
		mode.since = g.since // do not add a whole timeout to the one just waited out
	}
	err := db.engine.write(mode, func(tx sink) (err error) {
		saved, err = l.runUpdates(g.updates, tx)
		return err
	})
	if errors.Is(err, ErrUnavailable) && !db.unavailable.Swap(true) {
		db.log.Error("writes are failing", "error", err)
	}
	if err != nil || saved == 0 {
		return err
	}
	if db.unavailable.Swap(false) {
		db.log.Info("writes work again")
	}
	if db.onCommit != nil {
		db.onCommit(saved, time.Since(start))
	}
	return nil
}

// runUpdates applies the writes of the updates that succeed, and counts those updates.
func (l *lane) runUpdates(updates []update, tx sink) (saved int, err error) {
	defer l.draft.reset(nil)
	for i := range updates {
		u := &updates[i]
		if u.fn == nil {
			continue
		}
		l.draft.reset(tx)
		u.err = l.call(u.fn)
		if u.err != nil && u.later && !errors.Is(u.err, ErrUnavailable) {
			l.db.log.Warn("a deferred write failed", "error", u.err)
		}
		if writes := l.draft.pending.writes; u.err == nil && len(writes) > 0 {
			if err := tx.apply(writes); err != nil {
				return 0, err
			}
			saved++
		}
	}
	return saved, nil
}

func (l *lane) call(fn func(Writer) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("an update panicked: %v", cause)
			l.db.log.Error("an update panicked", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	err = fn(&l.draft)
	return cmp.Or(l.draft.err, err)
}
