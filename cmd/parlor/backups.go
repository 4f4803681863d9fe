package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"time"

	"parlor/cmd/internal/settings"
	"parlor/storage"
)

const (
	// backupName is a time layout. A file with any other name is never rotated out.
	backupName = "auto-20060102-150405Z.db"
	// backupDelay keeps a backup away from start-up, and spaces tries that fail.
	backupDelay = time.Minute
)

// backups keeps a few recent copies of the database while the bot runs.
type backups struct {
	store *storage.Store
	log   *slog.Logger
	dir   string
	every time.Duration
	kept  int
}

func newBackups(s settings.Settings, store *storage.Store, log *slog.Logger) *backups {
	return &backups{store: store, log: log, dir: backupDir(s), every: s.BackupEvery, kept: s.BackupKeep}
}

// backupDir is empty for PostgreSQL unless one is set: such a host may have no
// disk that lasts.
func backupDir(s settings.Settings) string {
	if s.BackupDir != "" || isPostgres(s.DB) {
		return s.BackupDir
	}
	return s.DB + ".backups"
}

// keep takes backups until ctx ends.
func (b *backups) keep(ctx context.Context) {
	if b.every == 0 || b.dir == "" {
		b.log.Info("automatic backups are off")
		return
	}
	for {
		select {
		case <-time.After(b.wait(time.Now())):
		case <-ctx.Done():
			return
		}
		if err := b.take(ctx, time.Now()); err != nil && ctx.Err() == nil {
			b.log.Error("the backup failed", "error", err)
		}
	}
}

// wait returns the time until the next backup. It goes by the newest one on disk,
// so that restarts neither skip a backup nor crowd out the older ones.
func (b *backups) wait(now time.Time) time.Duration {
	wait := min(backupDelay, b.every)
	if past, _ := splitAt(listBackups(b.dir), now); len(past) > 0 {
		wait = max(wait, past[len(past)-1].Add(b.every).Sub(now))
	}
	return wait
}

// take deletes old backups only once the new one is whole.
func (b *backups) take(ctx context.Context, now time.Time) error {
	if err := os.MkdirAll(b.dir, 0o700); err != nil {
		return err
	}
	path := backupPath(b.dir, now)
	if err := b.store.Backup(ctx, path, nil); err != nil {
		return err
	}
	b.log.Info("backed up", "file", path)

	// Backups dated after now go first. If they come of a clock that was ahead, they
	// would otherwise stay for ever. If the clock is behind, they are the oldest.
	past, future := splitAt(listBackups(b.dir), now)
	taken := slices.Concat(future, past)
	var failures []error
	for _, old := range taken[:max(0, len(taken)-b.kept)] {
		failures = append(failures, os.Remove(backupPath(b.dir, old)))
	}
	return errors.Join(failures...)
}

func backupPath(dir string, taken time.Time) string {
	return filepath.Join(dir, taken.UTC().Format(backupName))
}

// listBackups returns when each automatic backup in dir was taken, oldest first.
func listBackups(dir string) []time.Time {
	files, _ := os.ReadDir(dir) // Taking a backup reports a folder that cannot be used.
	var taken []time.Time
	for _, file := range files {
		if at, err := time.Parse(backupName, file.Name()); err == nil {
			taken = append(taken, at)
		}
	}
	return taken
}

// splitAt divides times, which are in order, into those up to now and the rest.
func splitAt(times []time.Time, now time.Time) (past, future []time.Time) {
	i := sort.Search(len(times), func(i int) bool { return times[i].After(now) })
	return times[:i], times[i:]
}
