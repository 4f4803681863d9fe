//go:build unix

package endurance

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
)

// A crowd is many tables that play at once.
type crowd struct {
	*world
	tables []*table
	// shown counts the moves that were shown during play.
	shown atomic.Int64
}

// crowd seats a table for each game in each of the servers.
func (w *world) crowd(guilds ...*localdiscord.Guild) *crowd {
	c := &crowd{world: w}
	for _, guild := range guilds {
		for _, command := range []string{"hangman", "bagels", "duel", "rps"} {
			channel := guild.Channel(guild.Name + "-" + command)
			c.tables = append(c.tables, &table{world: w, command: command, channel: channel, random: rand.New(rand.NewPCG(*seed, uint64(channel.ID)))})
		}
	}
	return c
}

func (w *world) guilds(n int) (guilds []*localdiscord.Guild) {
	for i := range n {
		guilds = append(guilds, w.discord.Guild(fmt.Sprint("g", i)))
	}
	return guilds
}

// play has every table play flat out until halt, which leaves moves in flight.
// Each table makes at least one.
func (c *crowd) play() (halt func()) {
	ctx, cancel := context.WithCancel(c.t.Context())
	var playing sync.WaitGroup
	for _, t := range c.tables {
		playing.Go(func() {
			for {
				if err := t.step(ctx); err != nil {
					if ctx.Err() == nil {
						c.t.Errorf("%s: %v", t.channel.Name, err)
					}
					return
				}
				if c.shown.Add(1); ctx.Err() != nil {
					return
				}
			}
		})
	}
	halt = func() { cancel(); playing.Wait() }
	c.t.Cleanup(halt)
	return halt
}

// await returns when so many more moves have been shown.
func (c *crowd) await(moves int) {
	c.t.Helper()
	goal := c.shown.Load() + int64(moves)
	if c.discord.Wait(c.ctx(), func() bool { return c.shown.Load() >= goal }) != nil {
		c.t.Fatalf("play is stuck %d moves short", goal-c.shown.Load())
	}
}

// playEach has every table make some moves, which shows that none is stuck.
func (c *crowd) playEach(moves int) {
	c.t.Helper()
	ctx := c.ctx()
	var playing sync.WaitGroup
	for _, t := range c.tables {
		playing.Go(func() {
			for range moves {
				if err := t.step(ctx); err != nil {
					c.t.Errorf("%s is stuck: %v\n%s", t.channel.Name, err, screen(t.game.seat))
					return
				}
			}
		})
	}
	if playing.Wait(); c.t.Failed() {
		c.t.FailNow()
	}
}

// audit is that of every table.
func (c *crowd) audit(store *storage.Store) (catchUp func()) {
	c.t.Helper()
	var waits []func()
	for _, t := range c.tables {
		waits = append(waits, t.audit(store))
	}
	return func() {
		c.t.Helper()
		for _, wait := range waits {
			wait()
		}
	}
}

// auditKilled is audit after the death of the process that ran a shard. Claiming
// the shard waits out any commit that PostgreSQL was still making for it.
func (c *crowd) auditKilled(shard, of int) (catchUp func()) {
	c.t.Helper()
	c.inspect(func(store *storage.Store) {
		c.until("the shard is free", func() bool { return store.ClaimShards(c.ctx(), of, []int{shard}) == nil })
		catchUp = c.audit(store)
	})
	return catchUp
}

// closeBooks checks boards and points when nothing is under way, and returns the totals.
func (c *crowd) closeBooks() (moves, points int) {
	c.t.Helper()
	c.inspect(func(store *storage.Store) {
		c.audit(store)()
		for _, t := range c.tables {
			moves, points = moves+t.moves, points+t.auditPoints(store)
		}
	})
	return moves, points
}
