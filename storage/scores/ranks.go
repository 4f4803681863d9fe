package scores

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// descending makes high scores sort first.
func descending(points int) uint64 { return math.MaxUint64 - uint64(points) }

// ascending undoes descending.
func ascending(n uint64) int { return int(math.MaxUint64 - n) }

// The rank index holds, for each leaderboard, a histogram and then an entry for each
// listed player, best first.

// key is that of the leaderboard's histogram, and the prefix of its entries.
func (b Leaderboard) key() records.Key { return rankKeys.Key(b.Guild, uint64(b.Period)).Text(b.Game) }

func (b Leaderboard) entries() kv.Range { return kv.Range{From: b.key().Next(), To: b.key().All().To} }

// A rankEntry is the key of one player's points on one leaderboard.
type rankEntry records.Key

func (b Leaderboard) entry(points int, player uint64) rankEntry {
	return rankEntry(b.key().Number(descending(points)).Number(player))
}

// parseRankKey returns the leaderboard of a key of the index, and the key as an entry,
// which is nil for a histogram's.
func parseRankKey(k records.Key) (Leaderboard, rankEntry) {
	game, rest, _ := bytes.Cut(k[1+2*8:], []byte{0})
	leaderboard := Leaderboard{k.Field(0), Period(k.Field(1)), string(game)}
	if len(rest) == 0 {
		return leaderboard, nil
	}
	return leaderboard, rankEntry(k)
}

func (e rankEntry) points() int    { return ascending(records.Key(e).LastField(1)) }
func (e rankEntry) player() uint64 { return records.Key(e).LastField(0) }

// A histogram counts a leaderboard's entries by band of points, so that finding a rank
// means counting the entries of one band only. One that is missing or damaged is
// made again when the leaderboard next gains an entry.
type histogram []int

// bandBits is how many leading bits of the points choose their band. Below 64
// each score has its own, and above that a band is at most 3% wide.
const bandBits = 6

func bandShift(points int) int { return max(0, bits.Len(uint(points))-bandBits) }

func bandOf(points int) int { return bandShift(points)<<(bandBits-1) + points>>bandShift(points) }

// bandTop returns the most points that share a band with these.
func bandTop(points int) int { return points | (1<<bandShift(points) - 1) }

func (h *histogram) add(points, players int) {
	band := bandOf(points)
	*h = append(*h, make([]int, max(0, band+1-len(*h)))...)
	(*h)[band] += players
}

func decodeHistogram(data []byte) (h histogram) {
	for r := bytes.NewReader(data); r.Len() > 0; {
		players, _ := binary.ReadUvarint(r) // The checksum has vouched for the bytes.
		h = append(h, int(players))
	}
	return h
}

func (h histogram) save(w kv.Writer, leaderboard Leaderboard) {
	if !slices.ContainsFunc(h, func(players int) bool { return players > 0 }) {
		w.Delete(leaderboard.key())
		return
	}
	data := make([]byte, 0, 2*len(h))
	for _, players := range h {
		data = binary.AppendUvarint(data, uint64(players))
	}
	w.Put(leaderboard.key(), data)
}

// countAhead returns how many entries have more than so many points. h is the
// leaderboard's histogram, or nil.
func (b Leaderboard) countAhead(r kv.Reader, h histogram, points int) (int, error) {
	uncounted := kv.Range{From: b.entries().From, To: b.key().Number(descending(points))}
	ahead := 0
	if h != nil {
		for _, players := range h[min(bandOf(points)+1, len(h)):] {
			ahead += players
		}
		if points == bandTop(points) {
			return ahead, nil
		}
		uncounted.From = b.key().Number(descending(bandTop(points)))
	}
	rest, err := r.Count(uncounted)
	return ahead + rest, err
}

// A listing says whether a leaderboard is to list a player with so many points.
type listing struct {
	leaderboard Leaderboard
	player      uint64
	points      int
	listed      bool
}

// relist makes the index agree with listings, which must be of distinct entries.
func relist(w kv.Writer, listings []listing) error {
	listings = slices.DeleteFunc(listings, func(l listing) bool { return l.points <= 0 })
	var keys [][]byte
	for _, l := range listings {
		keys = append(keys, l.leaderboard.entry(l.points, l.player), l.leaderboard.key())
	}
	found, err := w.GetAll(keys)
	if err != nil {
		return err
	}
	// changed holds a histogram for each leaderboard that changes, nil if it has none.
	changed, gained := map[Leaderboard]histogram{}, map[Leaderboard]bool{}
	for i, l := range listings {
		entry, stored := found[2*i], found[2*i+1]
		if records.Present(entry) == l.listed {
			continue
		}
		h, seen := changed[l.leaderboard]
		if !seen {
			h = decodeHistogram(stored.Value)
		}
		players := -1
		if l.listed {
			players, gained[l.leaderboard] = 1, true
			w.Put(entry.Key, []byte{})
		} else {
			w.Delete(entry.Key)
		}
		if h != nil {
			h.add(l.points, players)
		}
		changed[l.leaderboard] = h
	}
	for leaderboard, h := range changed {
		if h == nil && gained[leaderboard] {
			if h, err = leaderboard.recount(w); err != nil {
				return err
			}
		}
		h.save(w, leaderboard)
	}
	return nil
}

func (b Leaderboard) recount(r kv.Reader) (h histogram, err error) {
	err = records.Scanner(r.Scan).Each(b.entries(), func(pair kv.Pair) error {
		h.add(rankEntry(pair.Key).points(), 1)
		return nil
	})
	return h, err
}
