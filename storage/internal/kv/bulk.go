package kv

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"hash"
	"slices"
)

// chunkSize is how many records long work holds in memory at once.
const chunkSize = 1000

// Progress is told, now and then, how much of some long work is done. It may be
// nil. The unit is a record, counted twice by work that copies and verifies.
type Progress func(done, total int64)

// A meter adds up the work done for a Progress.
type meter struct {
	progress    Progress
	done, total int64
}

func (m *meter) add(n int) {
	m.done += int64(n)
	if m.progress != nil {
		m.progress(m.done, m.total)
	}
}

// walk hands visit every record of src, in key order and in chunks.
func walk(ctx context.Context, src source, m *meter, visit func([]record) error) error {
	for keyspace := range 256 {
		rest := Range{From: []byte{byte(keyspace)}}.bounded()
		for {
			if err := ctx.Err(); err != nil {
				return err
			}
			chunk, err := src.scan(rest, chunkSize)
			if err != nil {
				return err
			}
			if len(chunk) == 0 {
				break
			}
			rest.From = slices.Concat(chunk[len(chunk)-1].key, []byte{0})
			if err := visit(chunk); err != nil {
				return err
			}
			m.add(len(chunk))
		}
	}
	return nil
}

// A feed hands put all of a database's records, in key order and in chunks.
type feed = func(put func([]record) error) error

// A transfer is the whole contents of a database, on the way to another.
type transfer struct {
	fill feed
	// verify fails unless its source holds exactly what fill handed over.
	verify func(source) error
}

func newTransfer(ctx context.Context, src source, total int64, progress Progress) transfer {
	m := &meter{progress: progress, total: 2 * total}
	sent := sha256.New()
	return transfer{
		fill: func(put func([]record) error) error {
			return walk(ctx, src, m, func(chunk []record) error {
				digest(sent, chunk)
				return put(chunk)
			})
		},
		verify: func(arrived source) error {
			found := sha256.New()
			err := walk(ctx, arrived, m, func(chunk []record) error {
				digest(found, chunk)
				return nil
			})
			if err == nil && (m.done != m.total || !bytes.Equal(sent.Sum(nil), found.Sum(nil))) {
				return errors.New("the copy differs from the original, and was discarded: check both disks")
			}
			return err
		},
	}
}

func digest(h hash.Hash, chunk []record) {
	var buf []byte
	for _, r := range chunk {
		buf = binary.AppendUvarint(buf[:0], uint64(len(r.key)))
		buf = binary.AppendUvarint(buf, uint64(len(r.sealed)))
		buf = append(append(buf, r.key...), r.sealed...)
		h.Write(buf)
	}
}
