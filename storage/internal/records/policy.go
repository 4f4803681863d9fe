package records

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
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
	Export func(ctx context.Context, guild, player uint64, to *Export) error
	// Forget deletes a player's own records. Those of one server go in one transaction.
	Forget func(w kv.Writer, guild, player uint64) error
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
	Drop func(kv.Writer, kv.Pair) error

	// Salvage is what a backup holds in the place of a damaged record. Nil leaves it out.
	Salvage []byte
}

// NamesNobody is the Privacy of records that hold nothing about any player.
const NamesNobody = "names no player"

// A Pruner plans the revisions that take one keyspace's old records out of a server.
type Pruner func(r kv.Reader, guild uint64, now time.Time) ([]Revision, error)

// An Export is a JSON object to which several subjects add fields, which keep their order.
type Export struct {
	fields [][]byte
	// Found is set once it holds more than a player's name.
	Found bool
}

// AddFields adds the fields of a struct to an export.
func AddFields[T any](to *Export, fields T) error {
	object, err := json.Marshal(fields)
	if len(object) > len("{}") {
		to.fields = append(to.fields, object[1:len(object)-1])
	}
	return err
}

// AddField adds one field to an export, unless its value is zero or nil.
func AddField[T any](to *Export, name string, value T) error {
	if reflect.ValueOf(value).IsZero() {
		return nil
	}
	to.Found = true
	return AddFields(to, map[string]T{name: value})
}

// MarshalJSON returns the object.
func (e *Export) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "{%s}", bytes.Join(e.fields, []byte(","))), nil
}
