// Package storage keeps Parlor's sessions, scores and server settings, in a
// bbolt file or in PostgreSQL. It knows no game: a game's state is opaque bytes,
// and its results are labelled numbers.
//
// A method that changes something is durable when it returns, and atomic unless
// it says that it works in steps.
//
// A damaged record costs no more than itself. A session or a pack is reported as
// ErrDamaged, and can be discarded or written anew. A server's settings come back
// marked Damaged, and a ban or an exclusion stays in force. Any other record is
// rebuilt from its neighbours, or starts afresh, so that play goes on.
package storage

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"parlor/storage/internal/kv"
)

// An ID is a Discord snowflake. The Guild of a direct message is zero.
type ID = uint64

var (
	// ErrReplayed reports an event that was already applied.
	ErrReplayed = errors.New("the event was already applied")
	// ErrConflict reports that what a change was based on has changed since.
	ErrConflict = errors.New("changed meanwhile")
	// ErrNotFound reports that there is no such session or pack.
	ErrNotFound = errors.New("not found")
	// ErrEmpty reports a database that no bot has run on yet.
	ErrEmpty = errors.New("holds no Parlor data")
	// ErrDamaged reports a record that cannot be read. Others are unaffected.
	ErrDamaged = kv.ErrDamaged
	// ErrUnavailable reports a full disk or a database server that is away.
	// Trying again later may work.
	ErrUnavailable = kv.ErrUnavailable
	// ErrInUse reports that another process holds the file, or a shard.
	ErrInUse = kv.ErrInUse
	// ErrDisplaced reports that the open file was deleted, moved or replaced. Only
	// Backup still works.
	ErrDisplaced = kv.ErrDisplaced
)

// Options adjust Open. The zero value is ready to use.
type Options struct {
	Log *slog.Logger
	// OnCommit is called after each commit, before the writes in it return.
	OnCommit func(writes int, took time.Duration)
	// BackupDir is where forgettings are noted, so that no restore undoes one.
	BackupDir string
}

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db  *kv.DB
	log *slog.Logger
	// salt makes this database's pseudonyms its own.
	salt      []byte
	backupDir string
	// Each of these admits one transaction of long work at a time.
	backgroundReads, backgroundWrites *semaphore.Weighted
	// claimed is nil until ClaimShards.
	claimed atomic.Pointer[claim]
}

// Open opens the bbolt file or the postgres:// URL at location, creating or
// upgrading what it finds. It refuses a database from a newer release.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	s := newStore(options)
	db, err := kv.Open(ctx, location, kv.Options{Log: s.log, OnCommit: options.OnCommit, Foreign: s.unclaimed, Salvage: salvage})
	if err != nil {
		return nil, err
	}
	head, err := prepare(ctx, db, migrations, s.log)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.db, s.salt = db, head.Salt
	if err := s.catchUpOnForgetting(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func newStore(options Options) *Store {
	return &Store{
		log: cmp.Or(options.Log, slog.New(slog.DiscardHandler)), backupDir: options.BackupDir,
		backgroundReads: semaphore.NewWeighted(1), backgroundWrites: semaphore.NewWeighted(1),
	}
}

// Close finishes the writes under way and releases the database.
func (s *Store) Close() error { return s.db.Close() }

// String names the database, without its password.
func (s *Store) String() string { return s.db.String() }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Failed delivers an error after which the process must stop.
func (s *Store) Failed() <-chan error { return s.db.Failed() }
