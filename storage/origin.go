package storage

import (
	"context"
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
	return inspect(ctx, location, Options{}, func(s *Store, head header) error {
		head.Origin = origin
		return s.db.UpdateAll(ctx, func(w kv.Writer) error {
			records.Save(w, headerKeys.Key(), head)
			return nil
		})
	})
}
