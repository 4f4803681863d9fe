// Package memos keeps the small notes that games leave for later matches.
//
// Forgetting a player deletes their lasting memos and leaves those that expire, so that
// it resets no limit.
package memos

import (
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const (
	memoKeys        records.Space = 'm' // guild, name → expiry, value
	sessionMemoKeys records.Space = 'q' // guild, session → sessionMemo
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
		{
			Space: sessionMemoKeys, Scope: records.InServer, Export: records.ExportingEach(s.db, "reports", sessionMemoKeys, s.ownParts),
			Blank: blankParts, Named: namedByParts, Prune: pruneSessionMemos,
		},
	}
}
