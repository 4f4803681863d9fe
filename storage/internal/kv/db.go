package kv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"
)

// Options adjust Open. The zero value is ready to use.
type Options struct {
	// Log defaults to silence.
	Log *slog.Logger
	// OnCommit is told how many updates each commit saved. It runs on the
	// writer before their callers are released. PostgreSQL has several writers.
	OnCommit func(writes int, took time.Duration)
	// MustExist makes a missing database an error that wraps fs.ErrNotExist.
	MustExist bool
	// ReadOnly opens a file that may be protected from writing, as a backup often is.
	ReadOnly bool
	// Foreign, if set, reports the owners that another process may be writing for.
	// Every update for one is kept apart from other processes, as by UpdateAlone.
	Foreign func(owner uint64) bool
	// Salvage, if set, returns the value that Backup saves in the place of a damaged
	// record's, or nil to leave the record out.
	Salvage func(key []byte) []byte
}

// An engine keeps the records: in a file, or on a PostgreSQL server.
type engine interface {
	fmt.Stringer
	// view runs fn on a consistent state.
	view(ctx context.Context, fn func(source) error) error
	// write runs fn at most once, and durably commits what it applied.
	write(w writeMode, fn func(sink) error) error
	// snapshot is view for long work. It verifies the engine's own structure
	// first, and tells fn the number of records.
	snapshot(ctx context.Context, fn func(src source, total int64) error) error
	// load fills an empty engine with all of the transfer, or with none of it.
	load(ctx context.Context, c transfer) error
	// erase rids the engine of the bytes of deleted records.
	erase(ctx context.Context, progress Progress) error
	claim(ctx context.Context, count int, ids []int) error
	// reserve keeps bots away until release is called.
	reserve(ctx context.Context) (release func(), err error)
	close() error
}

type writeMode struct {
	scope   scope
	stripes []int     // of the owners whose keys may change, in ascending order
	since   time.Time // from when the wait for a connection is counted
}

// A scope says whom a write keeps waiting, in this process and in others.
type scope int

const (
	ownersShared  scope = iota // only writes of the other two scopes
	ownersAlone                // every write for the same stripes
	wholeDatabase              // every write
)

// stripes is how many locks stand for all the owners. PostgreSQL has room for
// only a few thousand. Processes that share a database must agree on it.
const stripes = 256

// stripeOf hashes the id, because the low bits of Discord's ids are mostly zero.
func stripeOf(owner uint64) int {
	const goldenRatio = 0x9e3779b97f4a7c15
	return int(owner * goldenRatio >> 32 % stripes)
}

// closeGrace is how long Close waits for an engine that has failed.
const closeGrace = time.Second

var (
	errClosed = errors.New("the database is closed")
	silence   = slog.New(slog.DiscardHandler)
)

// A DB is an open store. It is safe for concurrent use.
type DB struct {
	engine   engine
	log      *slog.Logger
	onCommit func(writes int, took time.Duration)
	foreign  func(owner uint64) bool
	salvage  func(key []byte) []byte
	failure  *failure

	lanes  []*lane // every writer
	shared []*lane // the writers for Update, which divide the owners among them
	alone  *lane   // the writer for UpdateAlone, and for foreign owners

	unavailable atomic.Bool // whether the latest commit ended in ErrUnavailable
	closed      atomic.Bool
}

// IsPostgres reports whether location names a server rather than a file.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// Describe names a file by its full path, and a server without its password.
func Describe(location string) string {
	if !IsPostgres(location) {
		path, _ := filepath.Abs(location) // It fails only without a working folder.
		return cmp.Or(path, location)
	}
	if config, err := parseURL(location); err == nil {
		return serverName(config.ConnConfig)
	}
	return "PostgreSQL"
}

// Open opens the database at location, which is a file's path or a postgres://
// or postgresql:// URL, creating it if need be. It writes no records.
func Open(ctx context.Context, location string, opts Options) (*DB, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	opts.Log = cmp.Or(opts.Log, silence)
	db := &DB{log: opts.Log, onCommit: opts.OnCommit, foreign: opts.Foreign, salvage: opts.Salvage, failure: newFailure()}
	var err error
	if IsPostgres(location) {
		db.engine, err = openPostgres(ctx, location, opts, db.failure)
	} else {
		db.engine, err = openFile(location, opts, db.failure)
	}
	if err != nil {
		return nil, err
	}
	db.alone = db.startLane(ownersAlone)
	if f, ok := db.engine.(*file); ok {
		db.shared = db.lanes // A file has one writer, which is always alone.
		go f.watch(db.alone.stopped)
		return db, nil
	}
	for range postgresWriters {
		db.shared = append(db.shared, db.startLane(ownersShared))
	}
	return db, nil
}

// View runs fn on a consistent state of the database. On a file, that may
// include a commit whose last sync is still under way. fn must not call db, except
// for UpdateLater.
func (db *DB) View(ctx context.Context, fn func(Reader) error) error {
	if err := db.usable(ctx); err != nil {
		return err
	}
	return db.engine.view(ctx, func(src source) error {
		r := &reader{source: src}
		err := fn(r)
		return cmp.Or(r.err, err)
	})
}

// Update runs fn at most once and, if it returns nil, saves its writes
// atomically and durably. The owner is the id, such as a server's, that the keys
// belong to. One owner's updates run one after another, provided that it is
// foreign to all processes but one; those of different owners may run at once.
//
// fn runs on a writer that others wait for: it must be quick and must not call
// db. Its error, or its panic as an error, is returned once the updates whose
// writes it may have seen are saved. After fn is taken up, Update waits for the
// outcome even if ctx ends.
func (db *DB) Update(ctx context.Context, owner uint64, fn func(Writer) error) error {
	if err := db.usable(ctx); err != nil {
		return err
	}
	return db.laneOf(owner).update(ctx, owner, fn)
}

// UpdateLater is Update without the wait, for writes that may be lost. fn keeps
// its place among the owner's updates, and rides on the next commit or gets
// its own within about 100 ms. It is dropped when too many are waiting.
func (db *DB) UpdateLater(owner uint64, fn func(Writer) error) {
	db.laneOf(owner).updateLater(owner, fn)
}

// Flush commits what UpdateLater holds. It is free when there is nothing.
func (db *DB) Flush(ctx context.Context) error {
	var groups []*group
	for _, l := range db.lanes {
		groups = l.hurry(groups)
	}
	return awaitGroups(ctx, groups)
}

func awaitGroups(ctx context.Context, groups []*group) error {
	for _, g := range groups {
		select {
		case <-g.done:
			if g.err != nil {
				return g.err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// UpdateAlone is Update for an owner that another process may be writing for. It
// follows this process's earlier updates for that owner, and holds up hardly
// anybody else.
func (db *DB) UpdateAlone(ctx context.Context, owner uint64, fn func(Writer) error) error {
	if err := db.usable(ctx); err != nil {
		return err
	}
	if err := awaitGroups(ctx, db.laneOf(owner).hurry(nil)); err != nil {
		return err
	}
	return db.alone.update(ctx, owner, fn)
}

// UpdateAll is Update for any keys. It may take long, and excludes every other
// writer in every process meanwhile.
func (db *DB) UpdateAll(ctx context.Context, fn func(Writer) error) error {
	if err := errors.Join(db.usable(ctx), db.Flush(ctx)); err != nil {
		return err
	}
	g := &group{updates: []update{{fn: fn}}, since: time.Now()}
	return cmp.Or((&lane{db: db, scope: wholeDatabase}).commit(g), g.updates[0].err)
}

// Reserve keeps every process from claiming shards until release is called. It
// returns ErrInUse if one holds some, or has made a reservation.
func (db *DB) Reserve(ctx context.Context) (release func(), err error) {
	if err := db.usable(ctx); err != nil {
		return nil, err
	}
	return db.engine.reserve(ctx)
}

// ClaimShards makes this process the only one to run the given shards, out of
// count, until Close or its next claim. It returns ErrInUse if another process
// holds one of them or runs with another count. A file needs no claim.
func (db *DB) ClaimShards(ctx context.Context, count int, ids []int) error {
	if err := db.usable(ctx); err != nil {
		return err
	}
	return db.engine.claim(ctx, count, ids)
}

// Failed delivers one error when the process must stop: the file is corrupt or
// displaced, a commit to it has an unknown outcome, or another process took the shards.
// From then on every call returns that error.
func (db *DB) Failed() <-chan error { return db.failure.report }

// Ping reports whether the database can be read.
func (db *DB) Ping(ctx context.Context) error {
	return db.View(ctx, func(Reader) error { return nil })
}

// IsFile reports whether the database is a file rather than PostgreSQL.
func (db *DB) IsFile() bool {
	_, ok := db.engine.(*file)
	return ok
}

// String names the database, without its password.
func (db *DB) String() string { return db.engine.String() }

// Close commits the updates that are waiting and releases the database.
func (db *DB) Close() error {
	if db.closed.Swap(true) {
		return nil
	}
	result := make(chan error, 1)
	go func() {
		for _, l := range db.lanes {
			l.close()
		}
		for _, l := range db.lanes {
			<-l.stopped
		}
		result <- db.engine.close()
	}()
	select {
	case err := <-result:
		return err
	case <-db.failure.happened:
	}
	// A fault inside bbolt can leave its mutexes locked for good.
	select {
	case err := <-result:
		return err
	case <-time.After(closeGrace):
		return db.failure.err()
	}
}

func (db *DB) usable(ctx context.Context) error {
	if db.closed.Load() {
		return errClosed
	}
	if err := db.failure.err(); err != nil {
		return err
	}
	return ctx.Err()
}

func (db *DB) laneOf(owner uint64) *lane {
	if db.foreign != nil && db.foreign(owner) {
		return db.alone
	}
	return db.shared[stripeOf(owner)%len(db.shared)]
}
