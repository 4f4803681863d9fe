// Package storage keeps Parlor's sessions, scores and server settings, in a
// bbolt file or in PostgreSQL. It knows no game: a game's state is opaque bytes,
// and its results are labelled numbers.
//
// Each subject has a package, which owns its keys. This one opens and upgrades the
// database, and makes the changes that join several subjects, such as a move. An
// exported function of a subject that takes a transaction is for storage's own use.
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
	"slices"
	"sync/atomic"
	"time"

	"parlor/storage/activity"
	"parlor/storage/audit"
	"parlor/storage/cards"
	"parlor/storage/champions"
	"parlor/storage/internal/events"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/memos"
	"parlor/storage/packs"
	"parlor/storage/players"
	"parlor/storage/reminders"
	"parlor/storage/schedules"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// An ID is a Discord snowflake. The Guild of a direct message is zero.
type ID = uint64

var (
	// ErrReplayed reports an event that was already applied.
	ErrReplayed = records.ErrReplayed
	// ErrConflict reports that what a change was based on has changed since.
	ErrConflict = records.ErrConflict
	// ErrNotFound reports that there is no such session or pack.
	ErrNotFound = records.ErrNotFound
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
	Servers   *servers.Store
	Players   *players.Store
	Scores    *scores.Store
	Activity  *activity.Store
	Memos     *memos.Store
	Sessions  *sessions.Store
	Audit     *audit.Store
	Champions *champions.Store
	Schedules *schedules.Store
	Packs     *packs.Store
	Cards     *cards.Store
	Reminders *reminders.Store
	Jobs      *jobqueue.Store

	db *records.DB
	// policies are in the order of an export. A server is deleted in the reverse order.
	policies  []records.Policy
	backupDir string
	// claimed is nil until ClaimShards.
	claimed atomic.Pointer[claim]
}

// Open opens the bbolt file or the postgres:// URL at location, creating or
// upgrading what it finds. It refuses a database from a newer release.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	s := newStore(options)
	db, err := kv.Open(ctx, location, kv.Options{Log: s.db.Log, OnCommit: options.OnCommit, Foreign: s.unclaimed, Salvage: s.salvage})
	if err != nil {
		return nil, err
	}
	head, err := prepare(ctx, db, migrations, s.db.Log)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	s.db.DB, s.db.Salt = db, head.Salt
	if err := s.catchUpOnForgetting(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func newStore(options Options) *Store {
	db := records.New(cmp.Or(options.Log, slog.New(slog.DiscardHandler)))
	s := &Store{
		Servers: servers.New(db), Players: players.New(db), Scores: scores.New(db), Memos: memos.New(db), Sessions: sessions.New(db),
		Audit: audit.New(db), Champions: champions.New(db), Schedules: schedules.New(db), Packs: packs.New(db), Reminders: reminders.New(db),
		Activity: activity.New(db), Cards: cards.New(db), db: db, backupDir: options.BackupDir,
	}
	s.Jobs = jobqueue.New(db, map[jobqueue.Kind]jobqueue.Owner{
		jobqueue.Deadline: s.Sessions, jobqueue.Rollover: s.Scores, jobqueue.Podium: s.Scores, jobqueue.Schedule: s.Schedules,
		jobqueue.Reminders: s.Reminders,
	})
	s.policies = slices.Concat(
		s.Players.Policies(), s.Servers.Policies(), s.Scores.Policies(), s.Memos.Policies(), s.Sessions.Policies(),
		s.Audit.Policies(), s.Champions.Policies(), s.Schedules.Policies(), s.Packs.Policies(), s.Reminders.Policies(),
		s.Activity.Policies(), s.Cards.Policies(), jobqueue.Policies(), events.Policies(), []records.Policy{headerPolicy, forgottenPolicy},
	)
	for _, policy := range s.policies {
		db.InServer[policy.Space] = policy.Scope == records.InServer
	}
	return s
}

// salvage returns what a backup holds in the place of a damaged record, or nil.
func (s *Store) salvage(k []byte) []byte {
	for _, policy := range s.policies {
		if policy.Space == records.Space(k[0]) {
			return policy.Salvage
		}
	}
	return nil
}

// Close finishes the writes under way and releases the database.
func (s *Store) Close() error { return s.db.Close() }

// String names the database, without its password.
func (s *Store) String() string { return s.db.String() }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.Ping(ctx) }

// Failed delivers an error after which the process must stop.
func (s *Store) Failed() <-chan error { return s.db.Failed() }
