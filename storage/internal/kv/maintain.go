package kv

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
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

// Backup writes one consistent state of the database to a new file at path,
// while writes go on. The file appears whole or not at all. It has no trace of
// deleted records, and damaged ones are salvaged or left out with a warning in the
// log, so that Restore can refuse any damage as having come later.
func (db *DB) Backup(ctx context.Context, path string, progress Progress) error {
	if err := checkPath(path); err != nil {
		return err
	}
	taken := fmt.Errorf("%s is taken (%w): choose another name for the backup", path, fs.ErrExist)
	if _, err := os.Lstat(path); err == nil {
		return taken
	}
	damaged := 0
	temp, err := build(path, func(put func([]record) error) error {
		return db.snapshot(ctx, func(src source, total int64) error {
			return walk(ctx, src, &meter{progress: progress, total: total}, func(chunk []record) error {
				var sound []record
				for _, r := range chunk {
					if r.pair().Damaged {
						damaged++
						r = db.salvaged(r.key)
					}
					if r.sealed != nil {
						sound = append(sound, r)
					}
				}
				return put(sound)
			})
		})
	})
	if err != nil {
		return err
	}
	defer discard(temp)
	if err := publish(temp, path); errors.Is(err, fs.ErrExist) {
		return taken
	} else if err != nil {
		return explain(path, err)
	}
	if damaged > 0 {
		db.log.Warn("damaged records were left out of the backup", "count", damaged, "file", path)
	}
	return nil
}

// salvaged returns a sound record for a damaged one's key, or the zero record.
func (db *DB) salvaged(key []byte) record {
	if db.salvage != nil {
		if value := db.salvage(key); value != nil {
			return seal(key, value)
		}
	}
	return record{}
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
	return db.engine.erase(ctx)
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
	return from.snapshot(ctx, func(src source, total int64) error {
		return to.engine.load(ctx, newTransfer(ctx, src, total, progress))
	})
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
	temp, err := f.buildCopy(ctx, progress)
	if err != nil {
		return 0, 0, err
	}
	defer discard(temp)
	if after, err = fileSize(temp); err != nil {
		return 0, 0, err
	}
	return before, after, f.swap(temp)
}

func fileSize(path string) (int64, error) {
	info, err := os.Stat(path)
	if err != nil {
		return 0, explain(path, err)
	}
	return info.Size(), nil
}
