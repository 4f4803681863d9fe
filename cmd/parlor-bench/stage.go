package main

import (
	"context"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
)

// preparers is how many games or servers are prepared at once.
const preparers = 64

// A stage is an arena for play at Discord's limits. It opens with no limits and no
// delay, so that the bot can quickly make its own stored state, in its own format.
type stage struct {
	*bench
	*arena
	calls *callLog
}

func (b *bench) withStage(ctx context.Context, shards int, use func(context.Context, *stage) error) error {
	calls := &callLog{}
	options := localdiscord.Options{OnRequest: calls.note, Shards: shards, MaxConcurrency: 16}
	return b.withArena(ctx, b.parlor, options, func(ctx context.Context, a *arena) error {
		return use(ctx, &stage{b, a, calls})
	})
}

func (s *stage) scaled(n int) int { return max(1, n/s.shrink) }

// restartAtLimits brings the rate limits and the network's delay into force, with a
// Parlor that keeps to the global limit.
func (s *stage) restartAtLimits(ctx context.Context) error {
	s.stop(os.Interrupt)
	s.discord.SetRateLimits(true)
	s.discord.SetNetwork(localdiscord.Network{RoundTrip: s.roundTrip, Jitter: s.roundTrip / 10})
	s.env = append(slices.Clone(s.env), globalRate(localdiscord.GlobalLimit))
	return s.launch(ctx)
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
