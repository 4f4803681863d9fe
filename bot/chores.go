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

// upSince tells since when a server's players have been heard.
func (b *Bot) upSince(guild discord.ID) (since time.Time, up bool) {
	return b.awake(b.gateway.UpSince(guild))
}

// awake moves the start of a shard's uptime to when the host last woke from sleep. The
// shard may not have noticed that it was away.
func (b *Bot) awake(since time.Time, up bool) (time.Time, bool) {
	if woke := b.clock.Woke(); up && woke.After(since) {
		return woke, true
	}
	return since, up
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
			since, up := b.awake(b.gateway.ShardUpSince(shard.ID))
			if last := noted[shard.ID]; up && (since.After(last) || now.Sub(last).Abs() >= uptimeEvery) {
				noted[shard.ID] = now
				err = errors.Join(err, b.config.Store.Servers.NoteUp(ctx, shard.ID, b.gateway.Count(), since, now))
			}
		}
		return err
	}}
}
