package storage

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"parlor/storage/internal/kv"
)

// The rank index holds, for each board, a histogram and then an entry for each
// listed player, best first.

// key is that of the board's histogram, and the prefix of its entries.
func (b Board) key() key { return rankKeys.key(b.Guild, uint64(b.Period)).text(b.Game) }

func (b Board) entries() kv.Range { return kv.Range{From: b.key().next(), To: b.key().all().To} }

// A rankEntry is the key of one player's points on one board.
type rankEntry key

func (b Board) entry(points int, player ID) rankEntry {
	return rankEntry(b.key().number(descending(points)).number(player))
}

// parseRankKey returns the board of a key of the index, and the key as an entry,
// which is nil for a histogram's.
func parseRankKey(k key) (Board, rankEntry) {
	game, rest, _ := bytes.Cut(k[1+2*8:], []byte{0})
	board := Board{k.field(0), Period(k.field(1)), string(game)}
	if len(rest) == 0 {
		return board, nil
	}
	return board, rankEntry(k)
}

func (e rankEntry) points() int { return ascending(key(e).lastField(1)) }
func (e rankEntry) player() ID  { return key(e).lastField(0) }

// A histogram counts a board's entries by band of points, so that finding a rank
// means counting the entries of one band only. One that is missing or damaged is
// made again when the board next gains an entry.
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

func (h histogram) save(w kv.Writer, board Board) {
	if !slices.ContainsFunc(h, func(players int) bool { return players > 0 }) {
		w.Delete(board.key())
		return
	}
	data := make([]byte, 0, 2*len(h))
	for _, players := range h {
		data = binary.AppendUvarint(data, uint64(players))
	}
	w.Put(board.key(), data)
}

// countAhead returns how many entries have more than so many points. h is the
// board's histogram, or nil.
func (b Board) countAhead(r kv.Reader, h histogram, points int) (int, error) {
	uncounted := kv.Range{From: b.entries().From, To: b.key().number(descending(points))}
	ahead := 0
	if h != nil {
		for _, players := range h[min(bandOf(points)+1, len(h)):] {
			ahead += players
		}
		if points == bandTop(points) {
			return ahead, nil
		}
		uncounted.From = b.key().number(descending(bandTop(points)))
	}
	rest, err := r.Count(uncounted)
	return ahead + rest, err
}

// A listing says whether a board is to list a player with so many points.
type listing struct {
	board  Board
	player ID
	points int
	listed bool
}

// relist makes the index agree with listings, which must be of distinct entries.
func relist(w kv.Writer, listings []listing) error {
	listings = slices.DeleteFunc(listings, func(l listing) bool { return l.points <= 0 })
	var keys [][]byte
	for _, l := range listings {
		keys = append(keys, l.board.entry(l.points, l.player), l.board.key())
	}
	found, err := w.GetAll(keys)
	if err != nil {
		return err
	}
	// changed holds a histogram for each board that changes, nil if it has none.
	changed, gained := map[Board]histogram{}, map[Board]bool{}
	for i, l := range listings {
		entry, stored := found[2*i], found[2*i+1]
		if present(entry) == l.listed {
			continue
		}
		h, seen := changed[l.board]
		if !seen {
			h = decodeHistogram(stored.Value)
		}
		players := -1
		if l.listed {
			players, gained[l.board] = 1, true
			w.Put(entry.Key, []byte{})
		} else {
			w.Delete(entry.Key)
		}
		if h != nil {
			h.add(l.points, players)
		}
		changed[l.board] = h
	}
	for board, h := range changed {
		if h == nil && gained[board] {
			if h, err = board.recount(w); err != nil {
				return err
			}
		}
		h.save(w, board)
	}
	return nil
}

func (b Board) recount(r kv.Reader) (h histogram, err error) {
	err = scanner(r.Scan).each(b.entries(), func(pair kv.Pair) error {
		h.add(rankEntry(pair.Key).points(), 1)
		return nil
	})
	return h, err
}
