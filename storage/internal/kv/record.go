package kv

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

const (
	maxKeySize   = 1 << 10 // well within a PostgreSQL index entry
	maxValueSize = 16 << 20
	checksumSize = 4
)

var (
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
	// afterAllKeys sorts after every key that can be stored.
	afterAllKeys = bytes.Repeat([]byte{0xff}, maxKeySize+1)
)

// A record is a pair as it is stored: sealed is the value followed by the
// CRC32C of key and value. Among pending writes, a nil sealed is a deletion.
type record struct{ key, sealed []byte }

// seal copies key and value into a record.
func seal(key, value []byte) record {
	buf := make([]byte, 0, len(key)+len(value)+checksumSize)
	buf = append(append(buf, key...), value...)
	buf = binary.BigEndian.AppendUint32(buf, crc32.Checksum(buf, castagnoli))
	return record{key: buf[:len(key):len(key)], sealed: buf[len(key):]}
}

// pair verifies the checksum. The result shares r's bytes.
func (r record) pair() Pair {
	n := len(r.sealed) - checksumSize
	if n >= 0 {
		sum := crc32.Update(crc32.Checksum(r.key, castagnoli), castagnoli, r.sealed[:n])
		if sum == binary.BigEndian.Uint32(r.sealed[n:]) {
			return Pair{Key: r.key, Value: r.sealed[:n:n]}
		}
	}
	return Pair{Key: r.key, Damaged: true}
}

// lookedUp is pair for a key that may not be stored.
func (r record) lookedUp() Pair {
	if r.sealed == nil {
		return Pair{Key: r.key}
	}
	return r.pair()
}

// clone copies r with one allocation.
func (r record) clone() record {
	buf := make([]byte, 0, len(r.key)+len(r.sealed))
	buf = append(append(buf, r.key...), r.sealed...)
	return record{key: buf[:len(r.key):len(r.key)], sealed: buf[len(r.key):]}
}

func (r record) compare(key []byte) int { return bytes.Compare(r.key, key) }

func checkKey(key []byte) error {
	if len(key) == 0 || len(key) > maxKeySize {
		return fmt.Errorf("a key must have 1 to %d bytes, not %d", maxKeySize, len(key))
	}
	return nil
}

func (r Range) check() error {
	if len(r.From) == 0 {
		return errors.New("a range must start with its keyspace's byte")
	}
	return nil
}

// bounded returns r with an explicit end, no later than the end of its keyspace.
func (r Range) bounded() Range {
	switch keyspace := r.From[0]; {
	case len(r.To) > 0 && r.To[0] <= keyspace:
	case keyspace == 0xff:
		r.To = afterAllKeys
	default:
		r.To = []byte{keyspace + 1}
	}
	return r
}
