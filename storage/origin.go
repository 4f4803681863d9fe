package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// An Origin is the database that another was copied from. Its paths are full ones, and
// its times are the host's.
type Origin struct {
	// File is empty for PostgreSQL. Changed is when it was last written.
	File    string    `json:"file,omitempty"`
	Changed time.Time `json:"changed,omitzero"`
	Backups string    `json:"backups"`
	Copied  time.Time `json:"copied"`
}

// Origin returns what NoteOrigin last saved, or the zero value.
func (s *Store) Origin() Origin { return s.origin }

// NoteOrigin saves an Origin in the database at location, and leaves its format as it is.
func NoteOrigin(ctx context.Context, location string, origin Origin) error {
	db, err := kv.Open(ctx, location, kv.Options{MustExist: true})
	if err != nil {
		return err
	}
	err = db.UpdateAll(ctx, func(w kv.Writer) error {
		head, err := loadHeader(w, db, migrations)
		if err == nil {
			head.Origin = origin
			records.Save(w, headerKeys.Key(), head)
		}
		return err
	})
	return errors.Join(err, db.Close())
}
