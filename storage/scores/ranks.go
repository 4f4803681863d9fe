package scores

import (
	"bytes"
	"math"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// The rank index holds a key for each listed player of each leaderboard, best first.
// A page is a short scan, and a rank is a count of the keys before it.

// descending makes high scores sort first.
func descending(points int) uint64 { return math.MaxUint64 - uint64(points) }

// key is the prefix of the leaderboard's keys in the index.
func (b Leaderboard) key() records.Key { return rankKeys.Key(b.Guild, uint64(b.Period)).Text(b.Game) }

// leaderboardOf returns the leaderboard of a key of the index.
func leaderboardOf(k records.Key) Leaderboard {
	game, _, _ := bytes.Cut(k[1+2*8:], []byte{0})
	return Leaderboard{k.Field(0), Period(k.Field(1)), string(game)}
}

// A listing is the key of one player's points on one leaderboard.
type listing records.Key

func (l listing) points() int    { return int(math.MaxUint64 - records.Key(l).LastField(1)) }
func (l listing) player() uint64 { return records.Key(l).LastField(0) }

// list puts a player on one of the period's leaderboards, if they have points there, or takes them off.
func (p periodScores) list(w kv.Writer, game string, listed bool) {
	if points := p.byGame[game].rankedBy(game); points > 0 {
		records.Mark(w, Leaderboard{p.guild, p.period, game}.key().Number(descending(points)).Number(p.player), listed)
	}
}

// setListed does the same for all of a player's leaderboards.
func setListed(w kv.Writer, all []periodScores, listed bool) {
	for _, held := range all {
		for game := range held.byGame {
			held.list(w, game, listed)
		}
	}
}
