package kv

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// A source is an engine's transaction. What it returns belongs to the caller,
// and the ranges that it is given are bounded.
type source interface {
	// get returns the sealed value, or nil.
	get(key []byte) ([]byte, error)
	// getAll fills in the sealed value of each record that is stored.
	getAll(records []record) error
	scan(r Range, limit int) ([]record, error)
	count(r Range) (int, error)
}

// A sink is an engine's writing transaction. After any of its methods fails,
// it does not commit.
type sink interface {
	source
	// apply keeps the records' bytes, but not the slice.
	apply(writes []record) error
}

// reader checks arguments and checksums, the same way for every engine.
type reader struct {
	source source
	err    error // the first failure
}

func (r *reader) Fail(err error) { r.err = cmp.Or(r.err, err) }

// ok notes a failure, and reports whether there has been none so far.
func (r *reader) ok(err error) bool {
	r.Fail(err)
	return r.err == nil
}

func (r *reader) Get(key []byte) Pair {
	found := record{key: key}
	if r.ok(checkKey(key)) {
		found.sealed, r.err = r.source.get(key)
	}
	return found.lookedUp()
}

func (r *reader) GetAll(keys ...[]byte) []Pair {
	records := make([]record, len(keys))
	for i, key := range keys {
		r.Fail(checkKey(key))
		records[i].key = key
	}
	if r.err == nil {
		r.err = r.source.getAll(records)
	}
	return convert(records, record.lookedUp)
}

func (r *reader) Scan(keys Range, limit int) []Pair {
	var records []record
	if r.ok(keys.check()) && limit > 0 {
		records, r.err = r.source.scan(keys.bounded(), limit)
	}
	return convert(records, record.pair)
}

func (r *reader) ScanAll(ranges []Range, limit int) [][]Pair {
	found := make([][]Pair, len(ranges))
	remote, isRemote := r.source.(*postgresTx)
	for i, keys := range ranges {
		if r.ok(keys.check()) && !isRemote {
			found[i] = r.Scan(keys, limit)
		}
	}
	if isRemote && r.err == nil && limit > 0 && len(ranges) > 0 {
		r.err = remote.scanAll(ranges, limit, found)
	}
	return found
}

func (r *reader) Count(keys Range) (n int) {
	if r.ok(keys.check()) {
		n, r.err = r.source.count(keys.bounded())
	}
	return n
}

func convert(records []record, toPair func(record) Pair) []Pair {
	pairs := slices.Grow([]Pair(nil), len(records))
	for _, rec := range records {
		pairs = append(pairs, toPair(rec))
	}
	return pairs
}

// A draft is the Writer of one update. It holds the writes back until the
// update is known to have succeeded.
type draft struct {
	reader
	pending overlay
}

// reset empties d, keeping its memory, for an update on top of base.
func (d *draft) reset(base source) {
	clear(d.pending.writes)
	d.pending = overlay{base: base, writes: d.pending.writes[:0]}
	d.reader = reader{source: &d.pending}
}

func (d *draft) Put(key, value []byte) {
	if len(value) > maxValueSize {
		d.Fail(fmt.Errorf("a value may have %d bytes, not %d", maxValueSize, len(value)))
	}
	if d.ok(checkKey(key)) {
		d.pending.set(seal(key, value))
	}
}

func (d *draft) Delete(key []byte) {
	if d.ok(checkKey(key)) {
		d.pending.set(record{key: bytes.Clone(key)})
	}
}
