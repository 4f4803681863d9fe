package kv

import (
	"bytes"
	"errors"
	"fmt"
)

// A source is an engine's transaction. What it returns belongs to the caller,
// and the ranges that it is given are bounded.
type source interface {
	// get returns the sealed value, or nil.
	get(key []byte) ([]byte, error)
	// getAll fills in the sealed value of each record that is stored.
	getAll(records []record) error
	scan(r Range, limit int) ([]record, error)
	// count leaves out the keys in except, which are distinct and within r.
	count(r Range, except [][]byte) (int, error)
}

// A sink is an engine's writing transaction. After any of its methods fails,
// it does not commit.
type sink interface {
	source
	// apply keeps the records' bytes, but not the slice.
	apply(writes []record) error
}

var errNoKeyspace = errors.New("a range must start with its keyspace's byte")

// reader checks arguments and checksums, the same way for every engine.
type reader struct{ source source }

func (r reader) Get(key []byte) ([]byte, error) {
	if err := checkKey(key); err != nil {
		return nil, err
	}
	sealed, err := r.source.get(key)
	if sealed == nil || err != nil {
		return nil, err
	}
	pair := record{key, sealed}.pair()
	if pair.Damaged {
		return nil, fmt.Errorf("%w (key %x)", ErrDamaged, key)
	}
	return pair.Value, nil
}

func (r reader) GetAll(keys [][]byte) ([]Pair, error) {
	records := make([]record, len(keys))
	for i, key := range keys {
		if err := checkKey(key); err != nil {
			return nil, err
		}
		records[i].key = key
	}
	if err := r.source.getAll(records); err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(records))
	for i, rec := range records {
		if pairs[i].Key = rec.key; rec.sealed != nil {
			pairs[i] = rec.pair()
		}
	}
	return pairs, nil
}

func (r reader) Scan(keys Range, limit int) ([]Pair, error) {
	if len(keys.From) == 0 {
		return nil, errNoKeyspace
	}
	if limit <= 0 {
		return nil, nil
	}
	records, err := r.source.scan(keys.bounded(), limit)
	if len(records) == 0 || err != nil {
		return nil, err
	}
	pairs := make([]Pair, len(records))
	for i, rec := range records {
		pairs[i] = rec.pair()
	}
	return pairs, nil
}

func (r reader) Count(keys Range) (int, error) {
	if len(keys.From) == 0 {
		return 0, errNoKeyspace
	}
	return r.source.count(keys.bounded(), nil)
}

// A draft is the Writer of one update. It holds the writes back until the
// update is known to have succeeded.
type draft struct {
	reader
	pending overlay
	err     error // why a Put or Delete was refused
}

// reset empties d, keeping its memory, for an update on top of base.
func (d *draft) reset(base source) {
	clear(d.pending.writes)
	d.pending = overlay{base: base, writes: d.pending.writes[:0]}
	d.source, d.err = &d.pending, nil
}

func (d *draft) Put(key, value []byte) {
	if err := checkKey(key); err != nil {
		d.err = err
	} else if len(value) > maxValueSize {
		d.err = fmt.Errorf("a value may have %d bytes, not %d", maxValueSize, len(value))
	} else {
		d.pending.set(seal(key, value))
	}
}

func (d *draft) Delete(key []byte) {
	if err := checkKey(key); err != nil {
		d.err = err
	} else {
		d.pending.set(record{key: bytes.Clone(key)})
	}
}
