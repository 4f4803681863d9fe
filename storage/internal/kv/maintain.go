package kv

import (
	"context"
	"errors"
	"fmt"
	"os"

	"parlor/storage/owner"
)

// A Report is what Check found.
type Report struct {
	// Records counts them all, damaged or not.
	Records int64
	// Damaged counts the records that fail their checksum.
	Damaged int
}

// Check verifies a file's structure and every record's checksum, while writes
// go on. A broken structure is an error; damaged records are only reported.
// visit is shown every record in key order, damaged ones too,
// and its error ends the check. It must not call db.
func (db *DB) Check(ctx context.Context, visit func(Pair) error, progress Progress) (Report, error) {
	var report Report
	err := db.snapshot(ctx, func(src source, total int64) error {
		return walk(ctx, src, &meter{progress: progress, total: total}, func(chunk []record) error {
			for _, r := range chunk {
				pair := r.pair()
				report.Records++
				if pair.Damaged {
					report.Damaged++
				}
				if err := visit(pair); err != nil {
					return err
				}
			}
			return nil
		})
	})
	return report, err
}

func (db *DB) snapshot(ctx context.Context, fn func(src source, total int64) error) error {
	if err := db.usable(ctx); err != nil && !errors.Is(err, ErrDisplaced) {
		return err
	}
	return db.engine.snapshot(ctx, fn)
}

// Erase rids the database of the bytes of deleted records, while writes go on.
// A file needs room for a copy of itself. If Erase fails, no record is lost.
func (db *DB) Erase(ctx context.Context) error {
	if err := db.usable(ctx); err != nil {
		return err
	}
	return db.engine.erase(ctx, nil)
}

// Copy copies every record, byte for byte, into an empty database, and reads
// the copy back to verify it. If it fails or is killed, the target stays empty.
// It returns ErrInUse if a bot runs on either database, and the caller must use
// neither meanwhile.
func Copy(ctx context.Context, from, to *DB, progress Progress) error {
	if from == to {
		return fmt.Errorf("cannot copy %s into itself", from)
	}
	for _, db := range []*DB{from, to} {
		if err := db.Flush(ctx); err != nil {
			return err
		}
		release, err := db.Reserve(ctx)
		if err != nil {
			return err
		}
		defer release()
	}
	err := to.snapshot(ctx, func(_ source, total int64) error {
		if total > 0 {
			return fmt.Errorf("%s is not empty: copy into a new database", to)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if from.IsFile() && to.IsFile() {
		keepOwner(from.String(), to.String())
	}
	return from.snapshot(ctx, func(src source, total int64) error {
		return to.engine.load(ctx, newTransfer(ctx, src, total, progress))
	})
}

// keepOwner gives a copy that would be root's to the owner of the original, if it may.
func keepOwner(from, to string) {
	original, originalErr := os.Stat(from)
	target, targetErr := os.Lstat(to)
	if originalErr != nil || targetErr != nil {
		return
	}
	if user, _ := owner.Of(target); user == 0 {
		_ = copyOwner(to, original)
	}
}

// Size returns the bytes that the database takes on its disk.
func (db *DB) Size(ctx context.Context) (size int64, err error) {
	p, isPostgres := db.engine.(*postgres)
	if !isPostgres {
		return fileSize(db.String())
	}
	if err := p.pool.QueryRow(ctx, tableSize).Scan(&size); err != nil {
		return 0, p.unavailable(ctx, err)
	}
	return size, nil
}

// Compact atomically rewrites the file at path without its free space, where
// deleted records linger. It returns the file's size before and after.
func Compact(ctx context.Context, path string, progress Progress) (before, after int64, err error) {
	f, err := openFile(path, Options{Log: silence, MustExist: true}, newFailure())
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, f.close()) }()
	if before, err = fileSize(path); err != nil {
		return 0, 0, err
	}
	if err := f.erase(ctx, progress); err != nil {
		return 0, 0, err
	}
	after, err = fileSize(path)
	return before, after, err
}

func fileSize(path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, explain(path, err)
	}
	return info.Size(), nil
}
