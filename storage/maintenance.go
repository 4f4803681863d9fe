package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"parlor/storage/internal/kv"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// Progress is told how far a long job has come, in units of the job's own. It
// may be nil.
type Progress = func(done, total int64)

// InProgress tells whether a session that is not over is still being played, which only
// its game knows.
type InProgress func(*sessions.Session) bool

// A Report is the outcome of Check.
type Report struct {
	Format            int
	Records           int64
	Servers, Sessions int64
	// Games counts the sessions that are in progress.
	Games int64
	// Damaged counts the records that fail their checksum.
	Damaged int
}

// Backup writes a consistent copy of the database to a new bbolt file, while
// play goes on.
func (s *Store) Backup(ctx context.Context, path string, progress Progress) error {
	// A copy of a database that was emptied meanwhile would take a good backup's place.
	if head, err := readHeader(ctx, s.db.DB, migrations); err == nil && !bytes.Equal(head.Salt, s.db.Salt) {
		return fmt.Errorf("%s was emptied or replaced while it was in use: stop the bot, and restore a backup", s)
	}
	return s.db.Backup(ctx, path, progress)
}

// SendBackup is Backup for another process, which writes the file with ReceiveBackup.
// Erase and Close wait for it, so w must not stall for long.
func (s *Store) SendBackup(ctx context.Context, w io.Writer) error { return s.db.SendBackup(ctx, w) }

// ReceiveBackup writes what SendBackup sent to a new file, whole or not at all.
func ReceiveBackup(r io.Reader, path string, progress Progress) error {
	return kv.ReceiveBackup(r, path, progress)
}

// Size returns the bytes that the database takes on its disk.
func (s *Store) Size(ctx context.Context) (int64, error) { return s.db.Size(ctx) }

// Erase rids the database of the bytes of deleted records, while play goes on.
func (s *Store) Erase(ctx context.Context) error { return s.db.Erase(ctx) }

// IsPostgres reports whether location names a server rather than a file.
func IsPostgres(location string) bool { return kv.IsPostgres(location) }

// Describe names the database at location for people: a file by its full path, and
// a server without its password.
func Describe(location string) string { return kv.Describe(location) }

// FileStem is how the names of a database's copies begin.
func FileStem(location string) string {
	if IsPostgres(location) {
		return "parlor-postgres"
	}
	return location
}

// inspect runs use on a database that this release can read, without upgrading it.
// use must only read.
func inspect(ctx context.Context, location string, options Options, use func(*Store, header) error) error {
	s := newStore(options)
	db, err := kv.Open(ctx, location, kv.Options{MustExist: true, ReadOnly: true, Salvage: s.salvage})
	if err != nil {
		return err
	}
	head, err := readHeader(ctx, db, migrations)
	if err == nil && head.Format == 0 {
		err = fmt.Errorf("%s %w", db, ErrEmpty)
	}
	if err == nil {
		s.db.DB, s.db.Salt = db, head.Salt
		err = use(s, head)
	}
	return errors.Join(err, db.Close())
}

// readable returns an error unless this release can read the database at location.
func readable(ctx context.Context, location string) error {
	return inspect(ctx, location, Options{}, func(*Store, header) error { return nil })
}

// Backup copies the database at location to a new bbolt file. It returns
// ErrInUse for a file that a bot holds: that bot must call Store.Backup itself.
func Backup(ctx context.Context, location, path string, progress Progress) error {
	return inspect(ctx, location, Options{}, func(s *Store, _ header) error { return s.db.Backup(ctx, path, progress) })
}

// Check is Store.Check for the database at location.
func Check(ctx context.Context, location string, inProgress InProgress, progress Progress) (report Report, err error) {
	err = inspect(ctx, location, Options{}, func(s *Store, _ header) error {
		report, err = s.Check(ctx, inProgress, progress)
		return err
	})
	return report, err
}

// Check reads every record, and changes nothing. If inProgress is nil, it counts no Games.
func (s *Store) Check(ctx context.Context, inProgress InProgress, progress Progress) (Report, error) {
	head, err := readHeader(ctx, s.db.DB, migrations)
	if err != nil {
		return Report{}, err
	}
	report := Report{Format: head.Format}
	checked, err := s.db.Check(ctx, func(pair kv.Pair) error {
		switch {
		case servers.IsServer(pair.Key):
			report.Servers++
		case sessions.IsSession(pair.Key):
			report.Sessions++
			if session := sessions.Running(pair); session != nil && inProgress != nil && inProgress(session) {
				report.Games++
			}
		}
		return nil
	}, progress)
	report.Records, report.Damaged = checked.Records, checked.Damaged
	return report, err
}

// Copy copies one database into another, which must be new or empty, and
// verifies the copy. Each may be a file or a postgres:// URL.
func Copy(ctx context.Context, from, to string, progress Progress) error {
	return inspect(ctx, from, Options{}, func(s *Store, _ header) error {
		target, err := kv.Open(ctx, to, kv.Options{})
		if err != nil {
			return err
		}
		return errors.Join(kv.Copy(ctx, s.db.DB, target, progress), target.Close())
	})
}

// Compact rewrites a database file without its free space and deleted bytes. It
// returns the file's size before and after.
func Compact(ctx context.Context, path string, progress Progress) (before, after int64, err error) {
	if err := readable(ctx, path); err != nil {
		return 0, 0, err
	}
	return kv.Compact(ctx, path, progress)
}

// Restore checks a backup and puts it in the place of a database file. The file
// that was there, if any, is kept under the name that Restore returns.
func Restore(ctx context.Context, backup, path string, progress Progress) (keptAs string, err error) {
	if err := readable(ctx, backup); err != nil {
		return "", err
	}
	return kv.Restore(ctx, backup, path, progress)
}
