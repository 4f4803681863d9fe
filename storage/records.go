package storage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"parlor/storage/internal/kv"
)

// chunk is how many records a long scan reads at a time.
const chunk = 1000

func decode[T any](data []byte) (T, error) {
	var record T
	if err := json.Unmarshal(data, &record); err != nil {
		return record, fmt.Errorf("%w: %T does not decode", ErrDamaged, record)
	}
	return record, nil
}

// load returns the record at k, or the zero T and false when there is none.
func load[T any](r kv.Reader, k key) (record T, found bool, err error) {
	data, err := r.Get(k)
	if err != nil || data == nil {
		return record, false, err
	}
	record, err = decode[T](data)
	return record, err == nil, err
}

// loadOrSkip is load for a record that play can do without. A damaged one is logged
// and counts as missing, as it is from a backup.
func loadOrSkip[T any](s *Store, r kv.Reader, k key) (record T, found bool, err error) {
	record, found, err = load[T](r, k)
	if s.damaged(k, err) {
		return *new(T), false, nil
	}
	return record, found, err
}

// decodeOrSkip is loadOrSkip for what GetAll or Scan found.
func decodeOrSkip[T any](s *Store, pair kv.Pair) T {
	if present(pair) {
		if record, err := decode[T](pair.Value); !s.damaged(pair.Key, err) {
			return record
		}
	}
	return *new(T)
}

// damaged reports, and logs, that err is damage to the record at k.
func (s *Store) damaged(k key, err error) bool {
	if !errors.Is(err, ErrDamaged) {
		return false
	}
	log := s.log.With("table", string(k[:1]))
	if keyspace(k[0]) != preferenceKeys { // Its key is a player's id, which logs never hold.
		log = log.With("guild", k.field(0))
	}
	log.Warn("working round a damaged record; run parlor check")
	return true
}

func save[T any](w kv.Writer, k key, record T) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("encode %T: %w", record, err)
	}
	w.Put(k, data)
	return nil
}

// exists reports whether there is a record at k, even a damaged one.
func exists(r kv.Reader, k key) (bool, error) {
	value, err := r.Get(k)
	if errors.Is(err, ErrDamaged) {
		return true, nil
	}
	return value != nil, err
}

// present is exists for what GetAll found.
func present(pair kv.Pair) bool { return pair.Value != nil || pair.Damaged }

// view returns what read finds in one transaction.
func view[T any](ctx context.Context, s *Store, read func(kv.Reader) (T, error)) (T, error) {
	var found T
	err := s.db.View(ctx, func(r kv.Reader) (err error) {
		found, err = read(r)
		return err
	})
	return found, err
}

// A scanner returns the first records of a range. A kv.Reader's Scan is one.
type scanner func(keys kv.Range, limit int) ([]kv.Pair, error)

// scanner returns a scanner that takes a transaction for each call.
func (s *Store) scanner(ctx context.Context) scanner {
	return func(keys kv.Range, limit int) ([]kv.Pair, error) {
		return view(ctx, s, func(r kv.Reader) ([]kv.Pair, error) { return r.Scan(keys, limit) })
	}
}

// chunks hands visit the records of keys, a chunk at a time.
func (scan scanner) chunks(keys kv.Range, visit func([]kv.Pair) error) error {
	for {
		pairs, err := scan(keys, chunk)
		if err != nil || len(pairs) == 0 {
			return err
		}
		if err := visit(pairs); err != nil || len(pairs) < chunk {
			return err
		}
		keys.From = key(pairs[len(pairs)-1].Key).next()
	}
}

// each hands visit the records of keys, one by one.
func (scan scanner) each(keys kv.Range, visit func(kv.Pair) error) error {
	return scan.chunks(keys, func(pairs []kv.Pair) error {
		for _, pair := range pairs {
			if err := visit(pair); err != nil {
				return err
			}
		}
		return nil
	})
}
