package kv

import (
	"bytes"
	"math"
	"slices"
)

// An overlay is a source as it will be once some writes are applied to it.
type overlay struct {
	base   source
	writes []record // sorted by key: few enough that a slice beats a tree
}

func (o *overlay) find(key []byte) (int, bool) {
	return slices.BinarySearchFunc(o.writes, key, record.compare)
}

func (o *overlay) set(write record) {
	if i, found := o.find(write.key); found {
		o.writes[i] = write
	} else {
		o.writes = slices.Insert(o.writes, i, write)
	}
}

func (o *overlay) within(r Range) []record {
	from, _ := o.find(r.From)
	to, _ := o.find(r.To)
	return o.writes[from:max(from, to)]
}

func (o *overlay) apply(writes []record) error {
	for _, write := range writes {
		o.set(write)
	}
	return nil
}

func (o *overlay) get(key []byte) ([]byte, error) {
	if i, found := o.find(key); found {
		return bytes.Clone(o.writes[i].sealed), nil
	}
	return o.base.get(key)
}

func (o *overlay) getAll(records []record) error {
	if err := o.base.getAll(records); err != nil {
		return err
	}
	for i := range records {
		if j, found := o.find(records[i].key); found {
			records[i].sealed = bytes.Clone(o.writes[j].sealed)
		}
	}
	return nil
}

func (o *overlay) scan(r Range, limit int) ([]record, error) {
	writes := o.within(r)
	// Each write may hide one stored record.
	stored, err := o.base.scan(r, limit+min(len(writes), math.MaxInt-limit))
	if len(writes) == 0 || err != nil {
		return stored, err
	}
	var merged []record
	for len(merged) < limit && len(stored)+len(writes) > 0 {
		if len(writes) == 0 || len(stored) > 0 && stored[0].compare(writes[0].key) < 0 {
			merged, stored = append(merged, stored[0]), stored[1:]
			continue
		}
		if len(stored) > 0 && stored[0].compare(writes[0].key) == 0 {
			stored = stored[1:]
		}
		if writes[0].sealed != nil {
			merged = append(merged, writes[0].clone())
		}
		writes = writes[1:]
	}
	return merged, nil
}

func (o *overlay) count(r Range) (int, error) {
	records, err := o.scan(r, math.MaxInt)
	return len(records), err
}
