package records

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"parlor/storage/internal/kv"
)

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

// An Exporter adds a player's records of one keyspace to their export.
type Exporter func(ctx context.Context, guild, player uint64, to *Export) error

// Exporting is the Exporter of one field, which read finds in one transaction.
func Exporting[T any](db *DB, name string, read func(r kv.Reader, guild, player uint64) T) Exporter {
	return func(ctx context.Context, guild, player uint64, to *Export) error {
		var value T
		err := db.BackgroundView(ctx, func(r kv.Reader) { value = read(r, guild, player) })
		return errors.Join(err, AddField(to, name, value))
	}
}

// ExportingEach is the Exporter of a list. It shows pick each of a server's records in a
// keyspace, in short steps, and lists all that pick returns.
func ExportingEach[T any](db *DB, name string, space Space, pick func(pair kv.Pair, player uint64) []T) Exporter {
	return func(ctx context.Context, guild, player uint64, to *Export) error {
		var theirs []T
		err := db.BackgroundScanner(ctx).Each(space.Key(guild).All(), func(pair kv.Pair) error {
			theirs = append(theirs, pick(pair, player)...)
			return nil
		})
		return errors.Join(err, AddField(to, name, theirs))
	}
}
