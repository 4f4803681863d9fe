// Package memos keeps the small notes that games leave for later matches.
package memos

import (
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const (
	memoKeys  records.Space = 'm' // guild, name → expiry, value
	recapKeys records.Space = 'q' // guild, recap → Recap
)

// A Store holds the memos.
type Store struct {
	db      *records.DB
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{Space: memoKeys, Scope: records.InServer, Export: s.exportNotes, Forget: s.forget, Prune: pruneMemos},
		{Space: recapKeys, Scope: records.InServer, Export: s.exportRecaps, Blank: blankRecaps, Named: namedByRecap, Prune: pruneRecaps},
	}
}
