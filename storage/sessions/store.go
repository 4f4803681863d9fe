// Package sessions keeps the games in progress: their state, the slots that they hold,
// their deadlines, and whether their messages are up to date.
package sessions

import (
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

const (
	sessionKeys records.Space = 's' // guild, session → storedSession, state
	lagKeys     records.Space = 'l' // guild, session → lag
	slotKeys    records.Space = 'x' // guild, name → session
)

// A Store holds the sessions.
type Store struct {
	db      *records.DB
	players *players.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, players.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{
		{
			Space: sessionKeys, Scope: records.InServer, Export: records.ExportingEach(s.db, "games_in_progress", sessionKeys, ownSeats),
			Blank: s.Vacate, Named: named, Lasts: "until the game is over and its last board is painted",
		},
		{Space: lagKeys, Scope: records.InServer, Privacy: records.NamesNobody, Lasts: "until its board is painted"},
		{Space: slotKeys, Scope: records.InServer, Privacy: "holds pseudonyms, and is freed with the player's seat", Lasts: "as long as its game"},
	}
}
