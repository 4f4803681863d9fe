package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/bot/internal/gateway"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
)

const (
	// The first tidying waits, so that starting never depends on the size of the database.
	firstTidy, tidyEvery = time.Minute, time.Hour
	// uptimeEvery is how often a connected shard is recorded as up.
	uptimeEvery = 5 * time.Minute
)

// upSince tells since when a shard's players have been heard, or zero if they are not.
// A shard may not have noticed that the host was asleep.
func (b *Bot) upSince(shard gateway.ShardState) time.Time {
	if !shard.Up {
		return time.Time{}
	}
	return slices.MaxFunc([]time.Time{shard.Since, b.clock.Woke()}, time.Time.Compare)
}

func (b *Bot) tidying(painter *paint.Painter) *jobs.Chore {
	last, wait := b.clock.Now(), firstTidy
	return &jobs.Chore{Name: "prune old data", Every: firstTidy, Do: func(ctx context.Context) error {
		now := b.clock.Now()
		if now.Sub(last).Abs() < wait {
			return nil
		}
		last, wait = now, tidyEvery
		painter.Behind.Store(true) // The record of a paint can be lost to a full disk.
		return b.config.Store.Tidy(ctx, now, b.gateway.Member)
	}}
}

// notingUptime records when each shard was up, so that a day on which it was not
// ends nobody's streak.
func (b *Bot) notingUptime() *jobs.Chore {
	noted := map[int]time.Time{}
	return &jobs.Chore{Name: "record the uptime", Every: time.Second, Do: func(ctx context.Context) (err error) {
		now := b.clock.Now()
		for _, shard := range b.gateway.Shards() {
			since := b.upSince(shard)
			if last := noted[shard.ID]; shard.Up && (since.After(last) || now.Sub(last).Abs() >= uptimeEvery) {
				noted[shard.ID] = now
				err = errors.Join(err, b.config.Store.Servers.NoteUp(ctx, shard.ID, b.gateway.Count(), since, now))
			}
		}
		return err
	}}
}
