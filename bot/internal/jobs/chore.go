package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"parlor/bot/internal/queue"
)

// A Chore is something that the bot does at intervals.
type Chore struct {
	// Name completes "cannot ..." in the log.
	Name  string
	Every time.Duration
	Do    func(context.Context) error

	mu sync.Mutex
}

// Once does the chore now, after any run that is under way.
func (c *Chore) Once(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return queue.Recover(func() error { return c.Do(ctx) })
}

// Repeat does the chore until ctx ends, and logs a failure at most once a minute.
func (c *Chore) Repeat(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(c.Every)
	defer ticker.Stop()
	complain := rate.Sometimes{First: 1, Interval: time.Minute}
	for {
		if err := c.Once(ctx); err != nil && ctx.Err() == nil {
			complain.Do(func() { log.Error("cannot "+c.Name, "error", err) })
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}
