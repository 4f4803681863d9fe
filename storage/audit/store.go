// Package audit keeps each server's log of what its admins did.
//
// An [Undo] is kept with its action, and is carried out, marked and logged in one
// transaction. Settings are compared by their stored names, so a new one needs no code
// to be undone.
package audit

import (
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const actionKeys records.Space = 'A' // guild → actionLog

// A Store holds the servers' logs.
type Store struct {
	db      *records.DB
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{{
		Space: actionKeys, Scope: records.InServer, Export: records.Exporting(s.db, "admin_log", s.actionsNaming), Blank: blankPlayer,
		Lasts: "until newer actions push it out",
	}}
}

func blankPlayer(guild, player uint64) records.Revision {
	return records.Editing(actionKeys.Key(guild).All(), func(log *actionLog) bool {
		return log.blank(func(id uint64) bool { return id == player })
	})
}
