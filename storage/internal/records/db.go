// Package records is what the subjects of storage are built from: keys, JSON records,
// long work in short steps, and the Policy that every keyspace declares.
package records

import (
	"errors"
	"log/slog"

	"golang.org/x/sync/semaphore"

	"parlor/storage/internal/kv"
)

// Package storage describes these errors to its callers.
var (
	ErrReplayed = errors.New("the event was already applied")
	ErrConflict = errors.New("changed meanwhile")
	ErrNotFound = errors.New("not found")
)

// A DB is the database that all subjects share.
type DB struct {
	*kv.DB
	Log *slog.Logger
	// Salt makes this database's pseudonyms its own.
	Salt []byte
	// InServer holds the keyspaces of that Scope.
	InServer map[Space]bool
	// Each of these admits one transaction of long work at a time.
	backgroundReads, backgroundWrites *semaphore.Weighted
}

// New returns a DB whose kv.DB and Salt are yet to be set.
func New(log *slog.Logger) *DB {
	return &DB{
		Log: log, InServer: map[Space]bool{},
		backgroundReads: semaphore.NewWeighted(1), backgroundWrites: semaphore.NewWeighted(1),
	}
}
