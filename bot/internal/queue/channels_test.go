package queue

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
)

func newChannels() *Channels { return NewChannels(NewGroup(slog.New(slog.DiscardHandler))) }

// block starts a task that lasts until release is called.
func block(c *Channels, channel uint64) (release func()) {
	released := make(chan struct{})
	c.Add(channel, func(context.Context) { <-released })
	synctest.Wait()
	return func() { close(released); synctest.Wait() }
}

func TestAChannelRunsItsTasksInOrderAndUpToABound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newChannels()
		release := block(c, 1)
		var taken, run []int
		for i := range maxWaiting + 10 {
			if c.Add(1, func(context.Context) { run = append(run, i) }) {
				taken = append(taken, i)
			}
		}
		if synctest.Wait(); len(run) > 0 || len(taken) != maxWaiting || c.Waiting() != maxWaiting {
			t.Errorf("behind a long task: %d run, %d taken, %d waiting", len(run), len(taken), c.Waiting())
		}
		if release(); !slices.Equal(run, taken) {
			t.Errorf("ran %v", run)
		}
	})
}

func TestABlockedChannelDelaysNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, ran := newChannels(), false
		defer block(c, 1)()
		c.Add(2, func(context.Context) { ran = true })
		if synctest.Wait(); !ran {
			t.Error("the other channel waits")
		}
	})
}

func TestAChannelOutlivesAPanicAndThenCostsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, ran := newChannels(), false
		c.Add(1, func(context.Context) { panic("a bad task") })
		c.Add(1, func(context.Context) { ran = true })
		if synctest.Wait(); !ran || len(c.waiting) > 0 || c.group.Running() > 0 {
			t.Errorf("the next task ran: %t; channels kept: %d; goroutines: %d", ran, len(c.waiting), c.group.Running())
		}
	})
}
