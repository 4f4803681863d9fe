// Package queue runs the bot's work: in order within a channel, in parallel
// across channels, and never more of it than the bot can take.
package queue

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"
)

// A Group counts the goroutines that play, paint and answer, so that the bot can
// tell when it is overloaded, and wait for them when it stops.
type Group struct {
	log *slog.Logger
	// ctx outlives the gateway, so that what was accepted can be finished.
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running int
	// idle is closed when running next falls to zero. It is nil if nobody waits.
	idle chan struct{}
}

// NewGroup returns a group that logs its tasks' panics.
func NewGroup(log *slog.Logger) *Group {
	ctx, cancel := context.WithCancel(context.Background())
	return &Group{log: log, ctx: ctx, cancel: cancel}
}

// Go runs a task in a goroutine of its own.
func (g *Group) Go(task func(context.Context)) {
	g.add(1)
	go func() {
		defer g.add(-1)
		g.Survive(func() { task(g.ctx) })
	}()
}

// Survive runs a step, and logs a panic instead of passing it on.
func (g *Group) Survive(step func()) {
	if err := Recover(func() error { step(); return nil }); err != nil {
		g.log.Error("a task failed", "error", err)
	}
}

func (g *Group) add(n int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.running += n; g.running == 0 && g.idle != nil {
		close(g.idle)
		g.idle = nil
	}
}

// Running returns the number of tasks under way.
func (g *Group) Running() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.running
}

// Wait returns when no task is running.
func (g *Group) Wait(ctx context.Context) error {
	g.mu.Lock()
	if g.running == 0 {
		g.mu.Unlock()
		return nil
	}
	if g.idle == nil {
		g.idle = make(chan struct{})
	}
	idle := g.idle
	g.mu.Unlock()
	select {
	case <-idle:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Stop gives the tasks some time to finish, and then cancels them.
func (g *Group) Stop(grace time.Duration) {
	defer g.cancel()
	defer time.AfterFunc(grace, g.cancel).Stop()
	ctx, cancel := context.WithTimeout(context.Background(), 2*grace)
	defer cancel()
	if g.Wait(ctx) != nil {
		g.log.Warn("stopping with work unfinished", "tasks", g.Running())
	}
}

// Recover turns a panic into an error, so that one bad task harms no other.
func Recover(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return do()
}
