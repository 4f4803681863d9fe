package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"time"

	"parlor/cmd/internal/settings"
	"parlor/storage"
	"parlor/storage/owner"
)

const (
	// backupName is a time layout. A file with any other name is never rotated out.
	backupName = "auto-20060102-150405Z.db"
	// failureName is the file in which a running bot tells doctor why it cannot back up.
	failureName = "failure.txt"
	// rescueMark ends the name of an empty file beside a backup that saved a displaced database.
	rescueMark = ".rescue"
	// stopBackupLimit keeps a stop within the 10 seconds that Docker allows. A kill would
	// harm no backup, but would leave a large temporary file.
	stopBackupLimit = 8 * time.Second
	// clockSlack is how far apart the clocks of two processes may be.
	clockSlack = time.Minute
)

// backups keeps a few recent copies of the database while the bot runs.
type backups struct {
	store    *storage.Store
	log      *slog.Logger
	database string
	dir      string
	every    time.Duration
	kept     int
	// hostAhead is the error of the host's clock, which dates the copies that upgrades
	// and restores set aside.
	hostAhead time.Duration
}

func newBackups(s settings.Settings, store *storage.Store, log *slog.Logger) *backups {
	return &backups{store: store, log: log, database: s.DB, dir: backupDir(s), every: s.BackupEvery, kept: s.BackupKeep}
}

func backupDir(s settings.Settings) string { return cmp.Or(s.BackupDir, defaultBackupDir(s.DB)) }

func defaultBackupDir(database string) string { return storage.FileStem(database) + ".backups" }

// backupDirs returns every folder that may hold this bot's backups. Losing the
// default file, or DATABASE_URL, moves a bot from one kind of store to the other.
func backupDirs(s settings.Settings) []string {
	dirs := []string{backupDir(s)}
	switch {
	case s.BackupDir != "":
	case storage.IsPostgres(s.DB):
		dirs = append(dirs, defaultBackupDir(settings.DefaultDB))
	case s.DB == settings.DefaultDB:
		dirs = append(dirs, defaultBackupDir("postgres://"))
	}
	return dirs
}

// due goes by the backups on disk, so that restarts, and processes that share
// the folder, neither skip a backup nor crowd out the older ones.
func (b *backups) due(now time.Time) bool {
	past, _ := splitAt(listBackups(b.dir), now)
	if b.endsEarly(past) {
		past = past[:len(past)-1]
	}
	return b.every > 0 && (len(past) == 0 || now.Sub(past[len(past)-1]) >= b.every)
}

// endsEarly reports whether the last of some backups was taken before it was due, as at
// a stop. The next one takes its place. That is never so for a rescue, because the next
// may be of another database.
func (b *backups) endsEarly(taken []time.Time) bool {
	n := len(taken)
	return n >= 2 && taken[n-1].Sub(taken[n-2]) < b.every && !exists(backupPath(b.dir, taken[n-1])+rescueMark)
}

// take deletes old backups only once the new one is whole.
func (b *backups) take(ctx context.Context, now time.Time) error {
	if _, err := b.write(ctx, now, b.store.Backup); err != nil {
		return err
	}
	return b.rotate(now)
}

// takeAtStop is for a store that is closed, so that the next process need not wait for it.
func (b *backups) takeAtStop(ctx context.Context, now time.Time) {
	if b.every == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, stopBackupLimit)
	defer cancel()
	_, err := b.write(ctx, now, func(ctx context.Context, path string, progress storage.Progress) error {
		return storage.Backup(ctx, b.database, path, progress)
	})
	if err == nil {
		err = b.rotate(now)
	}
	switch {
	case ctx.Err() != nil:
		b.log.Warn("the database is too large to be backed up at a stop; the earlier backups remain")
	case err != nil && !errors.Is(err, fs.ErrExist): // Another process that is stopping may have taken it.
		b.log.Error("the backup failed", "error", err)
	}
}

// rotate follows a new backup.
func (b *backups) rotate(now time.Time) error {
	var old []string
	past, future := splitAt(listBackups(b.dir), now)
	if previous := len(past) - 2; previous > 0 && b.endsEarly(past[:previous+1]) {
		old = append(old, backupPath(b.dir, past[previous]))
		past = slices.Delete(slices.Clone(past), previous, previous+1)
	}
	// Backups dated after now go first, or they would stay for ever. An earlier
	// release dated them by the host's clock.
	taken := slices.Concat(future, past)
	if surplus := len(taken) - b.kept; surplus >= 0 {
		for _, at := range taken[:surplus] {
			old = append(old, backupPath(b.dir, at), backupPath(b.dir, at)+rescueMark)
		}
		// Other copies hold forgotten players too, so they go once every backup is newer.
		// Even if only one backup is kept, they last as long as it would.
		oldest := slices.MinFunc(taken[surplus:], time.Time.Compare)
		for _, aside := range setAsideCopies(b.database) {
			if made := aside.made.Add(-b.hostAhead); made.Before(oldest) && now.Sub(made) >= b.every {
				b.log.Info("deleting a copy that is older than every backup", "file", aside.path)
				old = append(old, aside.path)
			}
		}
	}
	var failures []error
	for _, path := range old {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (b *backups) write(ctx context.Context, now time.Time, backUp func(context.Context, string, storage.Progress) error) (path string, err error) {
	if err := owner.MkdirAll(b.dir); err != nil {
		return "", err
	}
	// A name holds whole seconds, and the newest backup must have the last.
	if past, _ := splitAt(listBackups(b.dir), now); len(past) > 0 && now.Sub(past[len(past)-1]) < time.Second {
		now = past[len(past)-1].Add(time.Second)
	}
	path = backupPath(b.dir, now)
	if err := backUp(ctx, path, nil); err != nil {
		return "", err
	}
	b.log.Info("backed up", "file", path)
	return path, nil
}

// noteFailure leaves word for doctor, which finds an unusable folder by itself.
func (b *backups) noteFailure(failure error) {
	path := filepath.Join(b.dir, failureName)
	if failure == nil {
		_ = os.Remove(path)
	} else {
		_ = os.WriteFile(path, []byte(failure.Error()), 0o600)
		owner.FromFolder(path)
	}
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

// newestIn returns the newest backup if path is a folder of them, and otherwise path.
func newestIn(path string) string {
	if taken := listBackups(path); len(taken) > 0 {
		return backupPath(path, taken[len(taken)-1])
	}
	return path
}

// splitAt divides times, which are in order, into those up to now and the rest.
func splitAt(times []time.Time, now time.Time) (past, future []time.Time) {
	i := sort.Search(len(times), func(i int) bool { return times[i].After(now.Add(clockSlack)) })
	return times[:i], times[i:]
}
