package bot

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// work keeps count of the goroutines that play, paint and answer, so that the
// bot can tell when it is overloaded, and wait for them when it stops.
type work struct {
	log *slog.Logger
	// ctx outlives the gateway, so that what was accepted can be finished.
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running int
	// idle is closed when running next falls to zero. It is nil if nobody waits.
	idle chan struct{}
}

func newWork(log *slog.Logger) *work {
	ctx, cancel := context.WithCancel(context.Background())
	return &work{log: log, ctx: ctx, cancel: cancel}
}

// start runs job in a goroutine of its own.
func (w *work) start(job func(context.Context)) {
	w.add(1)
	go func() {
		defer w.add(-1)
		w.survive(func() { job(w.ctx) })
	}()
}

// survive runs a step, and logs a panic instead of passing it on.
func (w *work) survive(step func()) {
	if err := guard(func() error { step(); return nil }); err != nil {
		w.log.Error("a job failed", "error", err)
	}
}

func (w *work) add(n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.running += n; w.running == 0 && w.idle != nil {
		close(w.idle)
		w.idle = nil
	}
}

func (w *work) count() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.running
}

// wait returns when no job is running.
func (w *work) wait(ctx context.Context) error {
	w.mu.Lock()
	if w.running == 0 {
		w.mu.Unlock()
		return nil
	}
	if w.idle == nil {
		w.idle = make(chan struct{})
	}
	idle := w.idle
	w.mu.Unlock()

	select {
	case <-idle:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// stop gives the jobs some time to finish, and then cuts them short.
func (w *work) stop(grace time.Duration) {
	defer w.cancel()
	defer time.AfterFunc(grace, w.cancel).Stop()
	ctx, cancel := context.WithTimeout(context.Background(), 2*grace)
	defer cancel()
	if w.wait(ctx) != nil {
		w.log.Warn("stopping with work unfinished", "jobs", w.count())
	}
}

// guard turns a panic into an error, so that one bad turn harms no other.
func guard(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return do()
}
