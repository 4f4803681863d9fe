package kv

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Backup writes one consistent state of the database to a new file at path,
// while writes go on. The file appears whole or not at all. It has no trace of
// deleted records, and damaged ones are salvaged or left out with a warning in the
// log, so that Restore can refuse any damage as having come later.
func (db *DB) Backup(ctx context.Context, path string, progress Progress) error {
	return writeBackup(path, func(put func([]record) error) error { return db.soundRecords(ctx, progress, put) })
}

// A parcel is one line of what SendBackup writes. The last has no records.
type parcel struct {
	Keys        [][]byte
	Sealed      [][]byte
	Done, Total int64
	Last        bool
	Failure     string
}

// SendBackup is Backup for another process, which writes the file with ReceiveBackup.
// That process is told of a failure too. A file cannot be erased or closed while w stalls.
func (db *DB) SendBackup(ctx context.Context, w io.Writer) error {
	out := json.NewEncoder(w)
	var next parcel
	err := db.soundRecords(ctx, func(done, total int64) { next.Done, next.Total = done, total }, func(chunk []record) error {
		next.Keys, next.Sealed = columns(chunk)
		return out.Encode(next)
	})
	if err != nil {
		return errors.Join(err, out.Encode(parcel{Failure: err.Error()}))
	}
	return out.Encode(parcel{Last: true})
}

// ReceiveBackup writes what SendBackup sent to a new file at path, whole or not at all.
func ReceiveBackup(r io.Reader, path string, progress Progress) error {
	in := json.NewDecoder(r)
	return writeBackup(path, func(put func([]record) error) error {
		for {
			var next parcel
			switch err := in.Decode(&next); {
			case err != nil || len(next.Keys) != len(next.Sealed):
				return errors.New("the backup was cut short, so no file was written: try again")
			case next.Failure != "":
				return errors.New(next.Failure)
			case next.Last:
				return nil
			}
			chunk := make([]record, len(next.Keys))
			for i := range chunk {
				chunk[i] = record{next.Keys[i], next.Sealed[i]}
			}
			if err := put(chunk); err != nil {
				return err
			}
			if progress != nil {
				progress(next.Done, next.Total)
			}
		}
	})
}

// soundRecords hands put what belongs in a backup.
func (db *DB) soundRecords(ctx context.Context, progress Progress, put func([]record) error) error {
	damaged := 0
	err := db.snapshot(ctx, func(src source, total int64) error {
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
	if err == nil && damaged > 0 {
		db.log.Warn("damaged records were left out of the backup", "count", damaged)
	}
	return err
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

func writeBackup(path string, fill feed) error {
	if err := checkPath(path); err != nil {
		return err
	}
	taken := fmt.Errorf("%s is taken (%w): choose another name for the backup", path, fs.ErrExist)
	if _, err := os.Lstat(path); err == nil {
		return taken
	}
	temp, err := build(path, fill)
	if err != nil {
		return err
	}
	defer discard(temp)
	if err := publish(temp, path); errors.Is(err, fs.ErrExist) {
		return taken
	} else if err != nil {
		return explain(path, err)
	}
	return nil
}
