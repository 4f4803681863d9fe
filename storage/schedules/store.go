// Package schedules keeps what the bot does by itself in each server, and plans its runs.
package schedules

import (
	"parlor/storage/audit"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

const scheduleKeys records.Space = 'S' // guild → timetable

// A Store holds the servers' schedules.
type Store struct {
	db      *records.DB
	servers *servers.Store
	audit   *audit.Store
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db, servers.New(db), audit.New(db)} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	return []records.Policy{{Space: scheduleKeys, Scope: records.InServer, Privacy: records.NamesNobody, Prune: s.restartStalled}}
}
