package records

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"parlor/storage/internal/kv"
)

// Latest returns the later of two times.
func Latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Mark writes or deletes a record that has no value.
func Mark(w kv.Writer, k Key, set bool) {
	if set {
		w.Put(k, []byte{})
	} else {
		w.Delete(k)
	}
}

// Chunk is how many records a long scan reads at a time.
const Chunk = 1000

// Decode reads a JSON record, or returns kv.ErrDamaged.
func Decode[T any](data []byte) (T, error) {
	var record T
	if err := json.Unmarshal(data, &record); err != nil {
		return *new(T), fmt.Errorf("%w: %T does not decode", kv.ErrDamaged, record)
	}
	return record, nil
}

// Require is Decode for a record that may be missing, which is ErrNotFound.
func Require[T any](pair kv.Pair) (T, error) {
	if !pair.Present() {
		return *new(T), ErrNotFound
	}
	return Decode[T](pair.Value)
}

// Optional is Require for a record that play can do without. A damaged one is logged
// and counts as missing, as it is from a backup.
func Optional[T any](db *DB, pair kv.Pair) (record T, found bool) {
	record, err := Require[T](pair)
	if errors.Is(err, kv.ErrDamaged) {
		db.LogDamage(pair.Key)
	}
	return record, err == nil
}

// OrZero is Optional for a record whose zero value stands for a missing one.
func OrZero[T any](db *DB, pair kv.Pair) T {
	record, _ := Optional[T](db, pair)
	return record
}

// Get is OrZero in a transaction of its own.
func Get[T any](ctx context.Context, db *DB, k Key) (T, error) {
	return View(ctx, db, func(r kv.Reader) T { return OrZero[T](db, r.Get(k)) })
}

// Find reads a record in a transaction of its own, or returns ErrNotFound. It may be damaged.
func (db *DB) Find(ctx context.Context, k Key) (kv.Pair, error) {
	pair, err := View(ctx, db, func(r kv.Reader) kv.Pair { return r.Get(k) })
	if err == nil && !pair.Present() {
		err = ErrNotFound
	}
	return pair, err
}

// LogDamage warns of a damaged record.
func (db *DB) LogDamage(k Key) {
	log := db.Log.With("table", string(k[:1]))
	if db.InServer[Space(k[0])] { // Another key may start with a player's id, which logs never hold.
		log = log.With("guild", k.Field(0))
	}
	log.Warn("working round a damaged record; run parlor check")
}

// Save writes a record as JSON.
func Save[T any](w kv.Writer, k Key, record T) {
	data, err := json.Marshal(record)
	w.Fail(err)
	w.Put(k, data)
}

// View returns what read finds in one transaction, or zero and the failure of a read.
func View[T any](ctx context.Context, db *DB, read func(kv.Reader) T) (found T, err error) {
	err = db.View(ctx, func(r kv.Reader) error {
		found = read(r)
		return nil
	})
	if err != nil {
		return *new(T), err
	}
	return found, nil
}

// All yields the records of keys within one transaction, reading a chunk at a time.
func All(r kv.Reader, keys kv.Range) iter.Seq[kv.Pair] {
	return func(yield func(kv.Pair) bool) {
		for rest, more := keys, true; more; {
			pairs := r.Scan(rest, Chunk)
			for _, pair := range pairs {
				if !yield(pair) {
					return
				}
			}
			if more = len(pairs) == Chunk; more {
				rest = After(rest, pairs)
			}
		}
	}
}

// After returns what is left of keys after some of their records.
func After(keys kv.Range, pairs []kv.Pair) kv.Range {
	return kv.Range{From: Key(pairs[len(pairs)-1].Key).Next(), To: keys.To}
}

// A Scanner returns the first records of a range, in a transaction of its own.
type Scanner func(keys kv.Range, limit int) ([]kv.Pair, error)

// Scanner returns a scanner for work that somebody waits for.
func (db *DB) Scanner(ctx context.Context) Scanner {
	return func(keys kv.Range, limit int) ([]kv.Pair, error) {
		return View(ctx, db, func(r kv.Reader) []kv.Pair { return r.Scan(keys, limit) })
	}
}

// Chunks hands visit the records of keys, a chunk at a time.
func (scan Scanner) Chunks(keys kv.Range, visit func([]kv.Pair) error) error {
	for {
		pairs, err := scan(keys, Chunk)
		if err != nil || len(pairs) == 0 {
			return err
		}
		if err := visit(pairs); err != nil || len(pairs) < Chunk {
			return err
		}
		keys = After(keys, pairs)
	}
}

// Each hands visit the records of keys, one by one.
func (scan Scanner) Each(keys kv.Range, visit func(kv.Pair) error) error {
	return scan.Chunks(keys, func(pairs []kv.Pair) error {
		for _, pair := range pairs {
			if err := visit(pair); err != nil {
				return err
			}
		}
		return nil
	})
}

// Without returns the items that are not among others, in linear time.
func Without[T comparable](items, others []T) []T {
	if slices.Equal(items, others) {
		return nil
	}
	unwanted := make(map[T]bool, len(others))
	for _, other := range others {
		unwanted[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return unwanted[item] })
}
