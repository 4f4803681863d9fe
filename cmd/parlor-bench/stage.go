package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

const (
	// shortestIdle is the least time after which a server can have games expire.
	shortestIdle = time.Minute
	// preparers is how many games or servers are prepared at once.
	preparers = 64
)

// A stage is an arena for play at Discord's limits. It opens with no limits and no
// delay, so that the bot can quickly make its own stored state, in its own format.
type stage struct {
	*bench
	*arena
	servers int
	calls   *callLog
	// skipped is how far Discord's clock has been moved ahead.
	skipped atomic.Int64
}

func (b *bench) withStage(ctx context.Context, c contestant, use func(context.Context, *stage) error) error {
	s := &stage{bench: b, calls: &callLog{}}
	now := func() time.Time { return time.Now().Add(time.Duration(s.skipped.Load())) }
	discord, _, err := openDiscord(localdiscord.Options{OnRequest: s.calls.note, Now: now}, 0)
	if err != nil {
		return err
	}
	defer discord.Close()
	return b.withDatabase(ctx, func(database string) error {
		return b.host(ctx, c, discord, database, func(ctx context.Context, a *arena) error {
			s.arena = a
			return use(ctx, s)
		})
	})
}

func (s *stage) scaled(n int) int { return max(1, n/s.shrink) }

func (s *stage) newServer() *localdiscord.Guild {
	s.servers++
	return s.discord.Guild(fmt.Sprint("server ", s.servers))
}

func (s *stage) setEnv(setting string) { s.env = append(slices.Clone(s.env), setting) }

// limitDiscord brings the rate limits and the network's delay into force.
func (s *stage) limitDiscord() {
	s.discord.SetRateLimits(true)
	s.discord.SetNetwork(localdiscord.Network{RoundTrip: s.roundTrip, Jitter: s.roundTrip / 10})
}

// launchThrottled starts a Parlor that keeps to Discord's global limit.
func (s *stage) launchThrottled(ctx context.Context) error {
	s.setEnv(globalRate(localdiscord.GlobalLimit))
	return s.launch(ctx)
}

// restartAtLimits carries the games over into play at the limits. The peer would
// lose them in a restart, so it is told to throttle itself instead.
func (s *stage) restartAtLimits(ctx context.Context) error {
	if s.name == peerName {
		s.limitDiscord()
		_, err := fmt.Fprintln(s.orders, "throttle")
		return err
	}
	s.stop(os.Interrupt)
	s.limitDiscord()
	return s.launchThrottled(ctx)
}

// awaitIdleTime returns when shortestIdle has passed since a moment, by Discord's
// clock. It skips the wait for the instrumented bot, whose clock can be moved along.
func (s *stage) awaitIdleTime(ctx context.Context, since time.Time, running bool) (err error) {
	if !s.instrumented {
		fmt.Fprintln(s.progress, "waiting a minute for the games' deadlines")
		return sleepUntil(ctx, since.Add(shortestIdle))
	}
	if running {
		_, err = s.read(goAhead)
	}
	s.skipped.Add(int64(shortestIdle))
	return err
}

// forEach prepares several items at once.
func forEach[T any](ctx context.Context, items []T, prepare func(context.Context, T) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(preparers)
	for _, item := range items {
		group.Go(func() error { return prepare(ctx, item) })
	}
	return group.Wait()
}

// startUpCalls counts the latest process's limited calls that concern no channel.
func (s *stage) startUpCalls() int {
	return s.calls.count(s.launched, func(c limitedCall) bool { return c.channel == 0 })
}
