package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
)

const (
	scheduledServers = 10_000
	// scheduledShards leaves each well under Discord's limit of servers.
	scheduledShards = 5
)

// schedules has every server's daily post fall due at one minute, while the probes play.
func (b *bench) schedules(ctx context.Context) error {
	title := "10,000 servers' daily posts are due at the same minute"
	fmt.Fprintf(b.progress, "%s: %s\n", parlorName, title)
	longer := *b
	longer.wait += scheduledServers * time.Second / localdiscord.GlobalLimit * 3 / 2

	calls := &callLog{}
	discord, guilds, err := openDiscord(localdiscord.Options{OnRequest: calls.note, Shards: scheduledShards, MaxConcurrency: 16}, max(1, scheduledServers/b.shrink))
	if err != nil {
		return err
	}
	defer discord.Close()
	return b.withDatabase(ctx, func(database string) error {
		return longer.host(ctx, b.parlor, discord, database, func(ctx context.Context, a *arena) error {
			s := &stage{bench: &longer, arena: a, calls: calls, servers: len(guilds)}
			return s.measureSchedules(ctx, limitedLoad{title: title}, guilds)
		})
	})
}

func (s *stage) measureSchedules(ctx context.Context, probes limitedLoad, guilds []*localdiscord.Guild) (err error) {
	r := limitedResult{limitedLoad: probes, stage: s, script: s.newScript()}
	if err := probes.write(ctx, s, r.script); err != nil {
		return err
	}
	channels := make([]*game, len(guilds))
	for i, guild := range guilds {
		channels[i] = &game{guild.Channel("daily").As(s.discord.User("reader"))}
	}
	s.stop(os.Interrupt)
	if err := scheduleDailies(ctx, s.database, channels); err != nil {
		return err
	}
	s.limitDiscord()
	if err := s.launchThrottled(ctx); err != nil {
		return err
	}

	if r.from, err = s.read(beginWindow); err != nil {
		return err
	}
	deadline := r.from.at.Add(s.play + s.wait)
	if err := r.script.perform(ctx, r.from.at, deadline); err != nil {
		return err
	}
	for _, g := range channels {
		for len(g.Messages()) == 0 && time.Now().Before(deadline) {
			if err := sleepUntil(ctx, time.Now().Add(s.lull())); err != nil {
				return err
			}
		}
	}
	if r.to, err = s.read(endWindow); err != nil {
		return err
	}
	s.stop(os.Kill)
	r.print()
	s.printPosts(channels)
	return nil
}

// scheduleDailies stores schedules for the minute that has just begun, which spares
// waiting for one by the real clock.
func scheduleDailies(ctx context.Context, database string, channels []*game) (err error) {
	store, err := storage.Open(ctx, database, storage.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	due := time.Now().UTC().Truncate(time.Minute)
	var group errgroup.Group
	group.SetLimit(fillers)
	for _, g := range channels {
		group.Go(func() error {
			daily := storage.Schedule{What: "daily", Minute: 60*due.Hour() + due.Minute(), Channel: storage.ID(g.Channel.ID)}
			_, err := store.ChangeSchedules(ctx, storage.ID(g.Channel.Guild.ID), due.Add(-time.Minute), func([]storage.Schedule) ([]storage.Schedule, error) {
				return []storage.Schedule{daily}, nil
			})
			return err
		})
	}
	return group.Wait()
}

func (s *stage) printPosts(channels []*game) {
	shown, doubled := []time.Time{s.launched}, 0
	for _, g := range channels {
		if posts := g.Messages(); len(posts) > 0 {
			shown, doubled = append(shown, posts[0].Shown), doubled+len(posts)-1
		}
	}
	served, last := len(shown)-1, slices.MaxFunc(shown, time.Time.Compare)
	fmt.Fprintf(s.out, "  served: %d of %d servers in %.1f s, with %d posts doubled: %s\n",
		served, len(channels), last.Sub(s.launched).Seconds(), doubled, verdictWord(served == len(channels) && doubled == 0))
	fmt.Fprintf(s.out, "  their limited calls: %d; all limited calls a second until then: %.1f\n", s.calls.inChannels(s.launched, channels...), s.calls.rate(s.launched, last))
}
