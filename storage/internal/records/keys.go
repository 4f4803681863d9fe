package records

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
)

// A Space is the first byte of a key. Each subject declares its own, beside their
// Policies. The letters and the layouts are the stored format: changing one takes a migration.
type Space byte

// A Key is built field by field. Numbers are big-endian, so keys sort by them.
type Key []byte

// Key returns the key of these numbers in the keyspace.
func (space Space) Key(numbers ...uint64) Key {
	k := append(make(Key, 0, 1+8*len(numbers)), byte(space))
	for _, n := range numbers {
		k = binary.BigEndian.AppendUint64(k, n)
	}
	return k
}

// Number returns the key with one more number.
func (k Key) Number(n uint64) Key { return binary.BigEndian.AppendUint64(slices.Clip(k), n) }

// Text returns the key with a text. That ends with a zero byte, so that one text
// is never the prefix of another.
func (k Key) Text(s string) Key { return append(append(slices.Clip(k), s...), 0) }

// Field returns the i-th number after the keyspace.
func (k Key) Field(i int) uint64 { return binary.BigEndian.Uint64(k[1+8*i:]) }

// LastField returns the i-th number from the end.
func (k Key) LastField(i int) uint64 { return binary.BigEndian.Uint64(k[len(k)-8*(i+1):]) }

// TextAfter returns the text that ends a key, after so many numbers.
func (k Key) TextAfter(numbers int) string { return string(k[1+8*numbers : len(k)-1]) }

// Next returns the least key after k.
func (k Key) Next() Key { return k.Text("") }

// All returns the keys that start with k.
func (k Key) All() kv.Range { return kv.Prefix(k) }

// Before returns the keys under k whose next number is less than n.
func (k Key) Before(n uint64) kv.Range { return kv.Range{From: k, To: k.Number(n)} }

// Millis returns a time as keys hold it. The zero time is zero.
func Millis(t time.Time) uint64 { return uint64(max(t.UnixMilli(), 0)) }

// FromMillis undoes Millis.
func FromMillis(n uint64) time.Time { return time.UnixMilli(int64(n)).UTC() }

// Day is the distance between the labels of two dates.
const Day = 24 * time.Hour

// DayNumber counts whole days since the Unix epoch.
func DayNumber(t time.Time) uint64 { return Millis(t) / uint64(Day.Milliseconds()) }

// NameNumbers is how many numbers come before the label in a NameKey.
const NameNumbers = 4

// NameKey returns the key of a slot or a memo, which holds players only by pseudonym.
func (db *DB) NameKey(t Space, guild uint64, name model.Name) Key {
	return t.Key(guild, name.Channel, db.Pseudonym(guild, name.Player), db.Pseudonym(guild, name.Other)).Text(name.Label)
}

// Pseudonym stands for a player in the records that must outlast Forget, such
// as today's limits. It cannot be turned back into the id, only checked against one.
func (db *DB) Pseudonym(guild, player uint64) uint64 {
	if player == 0 {
		return 0
	}
	sum := sha256.Sum256(Key(db.Salt).Number(guild).Number(player))
	return binary.BigEndian.Uint64(sum[:]) | 1
}
