package kv

import (
	"bytes"

	bolt "go.etcd.io/bbolt"
)

// A fileTx is a bbolt transaction. Bytes of the memory map are touched only
// under a guard, and never leave it.
type fileTx struct {
	file    *file
	tx      *bolt.Tx
	changed bool
	written []record         // kept only while the file is being copied
	cursors []keyspaceCursor // kept because a group reads a few keyspaces many times
}

type keyspaceCursor struct {
	keyspace byte
	*bolt.Cursor
}

// cursor returns a cursor on the keyspace of key, or nil if there is no such keyspace.
func (t *fileTx) cursor(key []byte) *bolt.Cursor {
	for _, c := range t.cursors {
		if c.keyspace == key[0] {
			return c.Cursor
		}
	}
	keyspace := t.tx.Bucket(key[:1])
	if keyspace == nil {
		return nil
	}
	c := keyspace.Cursor()
	t.cursors = append(t.cursors, keyspaceCursor{key[0], c})
	return c
}

func (t *fileTx) end() {
	_ = t.tx.Rollback() // fails only if the transaction has ended already
}

// checkSize spares the allocation that a corrupt length would ask for.
func checkSize(key, sealed []byte) {
	if len(key) > maxKeySize || len(sealed) > maxValueSize+checksumSize {
		panic("a record is impossibly long")
	}
}

func (t *fileTx) get(key []byte) (_ []byte, err error) {
	defer t.file.guard(&err)
	c := t.cursor(key)
	if c == nil {
		return nil, nil
	}
	found, sealed := c.Seek(key)
	if !bytes.Equal(found, key) {
		return nil, nil
	}
	checkSize(key, sealed)
	return bytes.Clone(sealed), nil
}

func (t *fileTx) getAll(records []record) (err error) {
	for i := 0; i < len(records) && err == nil; i++ {
		records[i].sealed, err = t.get(records[i].key)
	}
	return err
}

func (t *fileTx) scan(r Range, limit int) (records []record, err error) {
	defer t.file.guard(&err)
	c := t.cursor(r.From)
	if c == nil {
		return nil, nil
	}
	size := 0
	for key, sealed := c.Seek(r.From); key != nil && bytes.Compare(key, r.To) < 0; key, sealed = c.Next() {
		checkSize(key, sealed)
		size += len(key) + len(sealed)
		if records = append(records, record{key, sealed}); len(records) == limit {
			break
		}
	}
	// The bytes die with the transaction. One allocation holds all the copies.
	copies := make([]byte, 0, size)
	keep := func(b []byte) []byte {
		copies = append(copies, b...)
		return copies[len(copies)-len(b) : len(copies) : len(copies)]
	}
	for i, found := range records {
		records[i] = record{keep(found.key), keep(found.sealed)}
	}
	return records, nil
}

func (t *fileTx) count(r Range) (n int, err error) {
	defer t.file.guard(&err)
	c := t.cursor(r.From)
	if c == nil {
		return 0, nil
	}
	for key, _ := c.Seek(r.From); key != nil && bytes.Compare(key, r.To) < 0; key, _ = c.Next() {
		n++
	}
	return n, nil
}

func (t *fileTx) apply(writes []record) (err error) {
	defer t.file.guard(&err)
	t.changed = true
	if t.file.missed != nil {
		t.written = append(t.written, writes...)
	}
	if err := applyRecords(t.tx, writes, bolt.DefaultFillPercent); err != nil {
		// Sizes were checked, so bbolt objects only to what it found.
		return t.file.failure.set(damagedFile(t.file.path, err))
	}
	return nil
}

// applyRecords stores or deletes each record. Pages that it splits are left full
// by the fraction fill.
func applyRecords(tx *bolt.Tx, writes []record, fill float64) (err error) {
	for _, write := range writes {
		name := write.key[:1]
		keyspace := tx.Bucket(name)
		if keyspace == nil {
			if keyspace, err = tx.CreateBucket(name); err != nil {
				return err
			}
		}
		if keyspace.FillPercent = fill; write.sealed == nil {
			err = keyspace.Delete(write.key)
		} else {
			err = keyspace.Put(write.key, write.sealed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
