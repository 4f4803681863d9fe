package bot

import (
	"context"
	"errors"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
)

const (
	// The first tidying waits, so that starting never depends on the size of the database.
	firstTidy, tidyEvery = time.Minute, time.Hour
	// uptimeEvery is how often a connected shard is recorded as up.
	uptimeEvery = 5 * time.Minute
)

func (b *Bot) connectedTo(guild discord.ID) bool {
	_, up := b.gateway.UpSince(guild)
	return up
}

func (b *Bot) tidying(painter *paint.Painter) *jobs.Chore {
	next := b.config.Now().Add(firstTidy)
	return &jobs.Chore{Name: "prune old data", Every: firstTidy, Do: func(ctx context.Context) error {
		now, trusted := b.events.clock.Trusted()
		// A wait that is longer than the interval came from a wrong clock.
		if wait := next.Sub(now); !trusted || wait > 0 && wait <= tidyEvery {
			return nil
		}
		next = now.Add(tidyEvery)
		painter.Behind.Store(true) // The record of a paint can be lost to a full disk.
		return b.config.Store.Tidy(ctx, now, b.gateway.Member)
	}}
}

// notingUptime records when each shard was up, so that a day on which it was not
// ends nobody's streak.
func (b *Bot) notingUptime() *jobs.Chore {
	noted := map[int]time.Time{}
	return &jobs.Chore{Name: "record the uptime", Every: time.Second, Do: func(ctx context.Context) (err error) {
		now := b.config.Now()
		for _, shard := range b.gateway.Shards() {
			since, up := b.gateway.ShardUpSince(shard.ID)
			if last := noted[shard.ID]; up && (since.After(last) || now.Sub(last).Abs() >= uptimeEvery) {
				noted[shard.ID] = now
				err = errors.Join(err, b.config.Store.NoteUp(ctx, shard.ID, b.gateway.Count(), since, now))
			}
		}
		return err
	}}
}
