package queue

import (
	"context"
	"sync"
)

// maxWaiting is how many tasks may wait in one channel: several times a crowd.
const maxWaiting = 256

// Channels runs each channel's tasks one at a time, in order. An idle channel
// costs nothing. A player's or a message's id can stand in for a channel's, since
// Discord never gives two things the same id.
type Channels struct {
	group *Group

	mu sync.Mutex
	// waiting has a key for each channel that has a goroutine.
	waiting map[uint64][]func(context.Context)
	total   int
}

// NewChannels returns queues whose tasks run in group.
func NewChannels(group *Group) *Channels {
	return &Channels{group: group, waiting: map[uint64][]func(context.Context){}}
}

// Add queues a task without blocking, and reports whether there was room.
func (c *Channels) Add(channel uint64, task func(context.Context)) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	tasks, running := c.waiting[channel]
	if len(tasks) >= maxWaiting {
		return false
	}
	c.waiting[channel] = append(tasks, task)
	c.total++
	if !running {
		c.group.Go(func(ctx context.Context) {
			for task := c.next(channel); task != nil; task = c.next(channel) {
				c.group.Survive(func() { task(ctx) })
			}
		})
	}
	return true
}

// next returns nil when the channel's goroutine is to end.
func (c *Channels) next(channel uint64) func(context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tasks := c.waiting[channel]
	if len(tasks) == 0 {
		delete(c.waiting, channel)
		return nil
	}
	task := tasks[0]
	tasks[0] = nil
	c.waiting[channel] = tasks[1:]
	c.total--
	return task
}

// Waiting returns the number of tasks that have not begun.
func (c *Channels) Waiting() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total
}
