package records

import (
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
)

// KeptUnused is how long the data of a server or a player lasts without any use.
const KeptUnused = 365 * Day

// A Scope says what a keyspace's records belong to.
type Scope int

const (
	// InServer keys start with the server, and are deleted with it.
	InServer Scope = iota + 1
	// Global records are not deleted with any server. Their Policy's functions are
	// called once, with guild zero.
	Global
)

// A Policy says what becomes of one keyspace's records. Export, Forget, Tidy and Backup
// know a keyspace only through it, and a test fails for one that is missing or incomplete.
type Policy struct {
	Space Space
	Scope Scope

	// Export adds a player's records to their export. It goes with Forget or Blank.
	// Forget finds only the servers where players.Store.Register has seen the player.
	Export Exporter
	// Forget deletes a player's own records. Those of one server go in one transaction.
	Forget func(w kv.Writer, guild, player uint64)
	// Blank takes a player out of records that name others too.
	Blank func(guild, player uint64) Revision
	// Named returns the players of a record that is under guild zero or Global. They may
	// have no profile, and must be found to be forgotten again after a restore.
	Named func(kv.Pair) []model.Player
	// Privacy says why the keyspace needs no Export, or neither Forget nor Blank.
	Privacy string

	// Prune plans the removal of old records.
	Prune Pruner
	// Lasts says what ends a record, if there is no Prune.
	Lasts string
	// Drop, if set, deletes a record when its server is deleted, and whatever points at it.
	Drop func(kv.Writer, kv.Pair)

	// Salvage is what a backup holds in the place of a damaged record. Nil leaves it out.
	Salvage []byte
}

// NamesNobody is the Privacy of records that hold nothing about any player.
const NamesNobody = "names no player"

// A Pruner plans the revisions that take one keyspace's old records out of a server.
type Pruner func(r kv.Reader, guild uint64, now time.Time) []Revision

// OnePerPlayer completes the Policy of a Global keyspace whose only key is the player, and
// whose record is exported whole under a name.
func OnePerPlayer[T any](db *DB, name string, p Policy) Policy {
	p.Scope = Global
	p.Export = Exporting(db, name, func(r kv.Reader, _, player uint64) T { return OrZero[T](db, r.Get(p.Space.Key(player))) })
	p.Forget = func(w kv.Writer, _, player uint64) { w.Delete(p.Space.Key(player)) }
	p.Named = func(pair kv.Pair) []model.Player { return []model.Player{{ID: Key(pair.Key).Field(0)}} }
	return p
}
