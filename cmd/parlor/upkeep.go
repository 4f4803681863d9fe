package main

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"parlor/storage"
)

const (
	// upkeepPause keeps long work away from start-up, and spaces tries that fail.
	upkeepPause = time.Minute
	// eraseEvery leaves room for several tries within the day that players are promised.
	eraseEvery = 12 * time.Hour
	eraseRetry = time.Hour
)

// upkeep looks after the database while the bot runs: it backs it up, and erases
// what was deleted. One goroutine does both, so that their copies never compete
// for the disk.
type upkeep struct {
	store   *storage.Store
	backups *backups
	metrics *metrics
	log     *slog.Logger
	// nextErase starts at zero, so that restarts cannot put erasing off.
	nextErase time.Time
	// erasing is shared by long reads. Erasing would hold up every move until they end.
	erasing sync.RWMutex
}

// run works until ctx ends. It waits for the bot to learn the time, because backups
// are rotated by their dates.
func (u *upkeep) run(ctx context.Context, clock func() (now time.Time, known bool)) {
	pause := upkeepPause
	if u.backups.every == 0 {
		u.log.Warn("automatic backups are off")
	} else {
		pause = min(pause, u.backups.every)
	}
	for {
		select {
		case <-time.After(pause):
			if now, known := clock(); known {
				u.backups.hostAhead = time.Since(now)
				u.doWhatIsDue(ctx, now)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (u *upkeep) doWhatIsDue(ctx context.Context, now time.Time) {
	err := u.store.SaveForgotten(ctx)
	if u.backups.due(now) {
		err = errors.Join(err, u.backups.take(ctx, now))
	}
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		u.log.Error("the backup failed", "error", err)
	}
	u.backups.noteFailure(err)
	u.metrics.backupFailing.Set(oneIf(err != nil))

	// A wait longer than any that is set here means that the clock went back.
	if wait := u.nextErase.Sub(now); wait > 0 && wait <= eraseEvery {
		return
	}
	u.nextErase = now.Add(eraseEvery)
	u.erasing.Lock()
	err = u.store.Erase(ctx)
	u.erasing.Unlock()
	if err != nil && ctx.Err() == nil {
		u.log.Error("deleted data could not be erased", "error", err)
		u.nextErase = now.Add(eraseRetry)
	}
	u.metrics.eraseFailing.Set(oneIf(err != nil))
}
