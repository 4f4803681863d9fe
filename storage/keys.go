package storage

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A keyspace is the first byte of a key. These letters, and the layouts beside
// them, are the stored format: changing one takes a migration.
type keyspace byte

// Keyspaces whose keys start with the server, so that it can be deleted whole.
const (
	serverKeys    keyspace = 'g' // guild → server
	settingsKeys  keyspace = 'o' // guild → storedSettings
	calendarKeys  keyspace = 'c' // guild → Calendar
	sessionKeys   keyspace = 's' // guild, session → storedSession, state
	lagKeys       keyspace = 'l' // guild, session → lag
	slotKeys      keyspace = 'x' // guild, name → session
	memoKeys      keyspace = 'm' // guild, name → expiry, value
	profileKeys   keyspace = 'p' // guild, player → storedProfile
	exclusionKeys keyspace = 'b' // guild, pseudonym → nothing
	banKeys       keyspace = 'n' // guild, pseudonym → nothing
	scoreKeys     keyspace = 'r' // guild, period, player → scores
	rankKeys      keyspace = 'i' // guild, period, game, inverted points, player → nothing
	// (and guild, period, game → histogram)
	activityKeys  keyspace = 'a' // guild, day → Day
	packKeys      keyspace = 'k' // guild, name → storedPack
	packEntryKeys keyspace = 'w' // guild, name → []PackEntry
	packUndoKeys  keyspace = 'v' // guild, name → the []PackEntry that were replaced
	recapKeys     keyspace = 'q' // guild, recap → Recap
	scheduleKeys  keyspace = 'S' // guild → timetable
	actionKeys    keyspace = 'A' // guild → actionLog
	championKeys  keyspace = 'C' // guild → Champions
)

// Keyspaces that span servers.
const (
	headerKeys       keyspace = 'h' // nothing → header
	eventKeys        keyspace = 'e' // event → nothing
	jobKeys          keyspace = 'd' // time, guild, subject, kind → channel
	playerServerKeys keyspace = 'u' // player, guild → nothing
	preferenceKeys   keyspace = 'f' // player → Preferences
	forgottenKeys    keyspace = 'F' // pseudonym → how often they were forgotten
	upKeys           keyspace = 'y' // shards, shard → time of the last note
	outageKeys       keyspace = 'z' // end, shards, shard → start
)

// A key is built field by field. Numbers are big-endian, so keys sort by them.
type key []byte

func (t keyspace) key(numbers ...uint64) key {
	k := append(make(key, 0, 1+8*len(numbers)), byte(t))
	for _, n := range numbers {
		k = binary.BigEndian.AppendUint64(k, n)
	}
	return k
}

func (k key) number(n uint64) key { return binary.BigEndian.AppendUint64(slices.Clip(k), n) }

// text ends with a zero byte, so that one text is never the prefix of another.
func (k key) text(s string) key { return append(append(slices.Clip(k), s...), 0) }

// field returns the i-th number after the keyspace.
func (k key) field(i int) uint64 { return binary.BigEndian.Uint64(k[1+8*i:]) }

// lastField returns the i-th number from the end.
func (k key) lastField(i int) uint64 { return binary.BigEndian.Uint64(k[len(k)-8*(i+1):]) }

// textAfter returns the text that ends a key, after so many numbers.
func (k key) textAfter(numbers int) string { return string(k[1+8*numbers : len(k)-1]) }

// next returns the least key after k.
func (k key) next() key { return k.text("") }

func (k key) all() kv.Range { return kv.Prefix(k) }

// before returns the keys under k whose next number is less than n.
func (k key) before(n uint64) kv.Range { return kv.Range{From: k, To: k.number(n)} }

func millis(t time.Time) uint64 { return uint64(max(t.UnixMilli(), 0)) }

func fromMillis(n uint64) time.Time { return time.UnixMilli(int64(n)).UTC() }

const day = 24 * time.Hour

func dayNumber(t time.Time) uint64 { return millis(t) / uint64(day.Milliseconds()) }

// descending makes high scores sort first.
func descending(points int) uint64 { return math.MaxUint64 - uint64(points) }

// ascending undoes descending.
func ascending(n uint64) int { return int(math.MaxUint64 - n) }

// nameNumbers is how many numbers come before the label in a nameKey.
const nameNumbers = 4

func (s *Store) nameKey(t keyspace, guild ID, name model.Name) key {
	return t.key(guild, name.Channel, s.pseudonym(guild, name.Player), s.pseudonym(guild, name.Other)).text(name.Label)
}

// pseudonym stands for a player in the records that must outlast Forget, such
// as today's limits. It cannot be turned back into the id, only checked against one.
func (s *Store) pseudonym(guild, player ID) uint64 {
	if player == 0 {
		return 0
	}
	sum := sha256.Sum256(key(s.salt).number(guild).number(player))
	return binary.BigEndian.Uint64(sum[:]) | 1
}
