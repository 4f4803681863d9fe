package records

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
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
		return record, fmt.Errorf("%w: %T does not decode", kv.ErrDamaged, record)
	}
	return record, nil
}

// Load returns the record at k, or the zero T and false when there is none.
func Load[T any](r kv.Reader, k Key) (record T, found bool, err error) {
	data, err := r.Get(k)
	if err != nil || data == nil {
		return record, false, err
	}
	record, err = Decode[T](data)
	return record, err == nil, err
}

// LoadOrSkip is Load for a record that play can do without. A damaged one is logged
// and counts as missing, as it is from a backup.
func LoadOrSkip[T any](db *DB, r kv.Reader, k Key) (record T, found bool, err error) {
	record, found, err = Load[T](r, k)
	if db.Damaged(k, err) {
		return *new(T), false, nil
	}
	return record, found, err
}

// DecodeOrSkip is LoadOrSkip for what GetAll or Scan found.
func DecodeOrSkip[T any](db *DB, pair kv.Pair) T {
	if Present(pair) {
		if record, err := Decode[T](pair.Value); !db.Damaged(pair.Key, err) {
			return record
		}
	}
	return *new(T)
}

// Damaged reports, and logs, that err is damage to the record at k.
func (db *DB) Damaged(k Key, err error) bool {
	if !errors.Is(err, kv.ErrDamaged) {
		return false
	}
	log := db.Log.With("table", string(k[:1]))
	if db.InServer[Space(k[0])] { // Another key may start with a player's id, which logs never hold.
		log = log.With("guild", k.Field(0))
	}
	log.Warn("working round a damaged record; run parlor check")
	return true
}

// Save writes a record as JSON.
func Save[T any](w kv.Writer, k Key, record T) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("encode %T: %w", record, err)
	}
	w.Put(k, data)
	return nil
}

// Exists reports whether there is a record at k, even a damaged one.
func Exists(r kv.Reader, k Key) (bool, error) {
	value, err := r.Get(k)
	if errors.Is(err, kv.ErrDamaged) {
		return true, nil
	}
	return value != nil, err
}

// Present is Exists for what GetAll found.
func Present(pair kv.Pair) bool { return pair.Value != nil || pair.Damaged }

// View returns what read finds in one transaction.
func View[T any](ctx context.Context, db *DB, read func(kv.Reader) (T, error)) (T, error) {
	var found T
	err := db.View(ctx, func(r kv.Reader) (err error) {
		found, err = read(r)
		return err
	})
	return found, err
}

// A Scanner returns the first records of a range. A kv.Reader's Scan is one.
type Scanner func(keys kv.Range, limit int) ([]kv.Pair, error)

// Scanner returns a scanner that takes a transaction for each call.
func (db *DB) Scanner(ctx context.Context) Scanner {
	return func(keys kv.Range, limit int) ([]kv.Pair, error) {
		return View(ctx, db, func(r kv.Reader) ([]kv.Pair, error) { return r.Scan(keys, limit) })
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
		keys.From = Key(pairs[len(pairs)-1].Key).Next()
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
