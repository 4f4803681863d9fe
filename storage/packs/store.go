// Package packs keeps each server's word packs.
package packs

import (
	"parlor/storage/audit"
	"parlor/storage/internal/records"
)

const (
	packKeys      records.Space = 'k' // guild, name → storedPack
	packEntryKeys records.Space = 'w' // guild, name → []model.Word
	packUndoKeys  records.Space = 'v' // guild, name → the []model.Word that were replaced
)

// A Store holds the servers' packs.
type Store struct {
	db    *records.DB
	audit *audit.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, audit.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{Space: packKeys, Scope: records.InServer, Privacy: records.NamesNobody, Lasts: "until an admin removes it"},
		{Space: packEntryKeys, Scope: records.InServer, Privacy: records.NamesNobody, Lasts: "as long as its pack"},
		{Space: packUndoKeys, Scope: records.InServer, Privacy: records.NamesNobody, Prune: pruneUndo},
	}
}
