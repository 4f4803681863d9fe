// Package kv is the ordered, transactional key-value store that package storage
// is written against, on a bbolt file or on PostgreSQL. Every record carries a
// checksum, and writes are made durable in groups.
//
// The first byte of a key names its keyspace. A range never spans two keyspaces.
package kv

import "errors"

// Errors that callers tell apart. Each comes wrapped with its particulars.
var (
	// ErrDamaged reports a record that fails its checksum.
	ErrDamaged = errors.New("a stored record is damaged")
	// ErrUnavailable reports that nothing was saved, and that trying later may
	// work: the disk is full, or the database server is away. The one exception,
	// which is logged, is a server that goes away during a commit and stays away.
	ErrUnavailable = errors.New("the database is unavailable")
	// ErrInUse reports that another process holds the file, or a shard.
	ErrInUse = errors.New("in use by another process")
	// ErrDisplaced reports that the open file has lost its name. Only Backup still
	// works, so that its records can be saved.
	ErrDisplaced = errors.New("was deleted, moved or replaced while it was in use")
)

// A Range is the keys from From up to, but not including, To. It ends with
// From's keyspace at the latest, and there if To is empty.
type Range struct{ From, To []byte }

// Prefix returns the range of the keys that start with prefix.
func Prefix(prefix []byte) Range {
	to := append([]byte(nil), prefix...)
	for len(to) > 1 && to[len(to)-1] == 0xff {
		to = to[:len(to)-1]
	}
	if to[len(to)-1] == 0xff {
		return Range{From: prefix} // nothing sorts after the last keyspace
	}
	to[len(to)-1]++
	return Range{From: prefix, To: to}
}

// A Pair is one record. Its bytes belong to the caller.
type Pair struct {
	Key, Value []byte
	// Damaged is set, and Value is nil, when the record fails its checksum.
	Damaged bool
}

// Present reports whether there is such a record, even a damaged one.
func (p Pair) Present() bool { return p.Value != nil || p.Damaged }

// A Reader reads within one transaction. It serves one goroutine, until the
// function that was handed it returns.
//
// A read that fails finds nothing, and so do all after it. The transaction then ends
// with that error, whatever its function returns, and saves nothing.
type Reader interface {
	// Get returns a record. Its Value is nil when the key is absent, and empty
	// but not nil when the value is empty.
	Get(key []byte) Pair
	// GetAll is Get for several keys, in one round trip.
	GetAll(keys ...[]byte) []Pair
	// Scan returns the first limit records of r, in key order.
	Scan(r Range, limit int) []Pair
	// ScanAll is Scan for several ranges, which a view makes in one round trip.
	ScanAll(ranges []Range, limit int) [][]Pair
	// Count returns the number of keys in r. A view does not read their values for that.
	Count(r Range) int
}

// A Writer is a Reader that sees its own writes. They take effect together, and
// only if the function that was handed the Writer returns nil. Put and Delete
// copy their arguments; a key over 1 KiB or a value over 16 MiB fails the update.
type Writer interface {
	Reader
	Put(key, value []byte)
	Delete(key []byte)
	// Fail fails the update, as a failed read does, unless err is nil.
	Fail(err error)
}
