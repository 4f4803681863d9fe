// Package servers keeps what is true of a whole server: its settings, its dates, the
// outages that it has met, and whether the bot is still in it.
package servers

import (
	"encoding/json"

	"parlor/storage/internal/records"
)

const (
	serverKeys   records.Space = 'g' // guild → server
	settingsKeys records.Space = 'o' // guild → storedSettings
	upKeys       records.Space = 'y' // shards, shard → time of the last note
	outageKeys   records.Space = 'z' // end, shards, shard → start
)

// A Store holds the servers.
type Store struct {
	db *records.DB
}

// New returns the Store of a database.
func New(db *records.DB) *Store { return &Store{db} }

// Policies says what becomes of the package's records.
func (s *Store) Policies() []records.Policy {
	// Leaving damaged settings out of a backup would lift the limits that they set.
	lost, _ := json.Marshal(lostSettings().stored()) // Settings always encode.
	return []records.Policy{
		{Space: serverKeys, Scope: records.Global, Privacy: records.NamesNobody, Lasts: "until Tidy has deleted all else of its server"},
		{Space: settingsKeys, Scope: records.InServer, Privacy: records.NamesNobody, Prune: pruneZoneChange, Salvage: lost},
		{Space: upKeys, Scope: records.Global, Privacy: records.NamesNobody, Lasts: "until its shard's next note"},
		{Space: outageKeys, Scope: records.Global, Privacy: records.NamesNobody, Prune: pruneOutages},
	}
}
