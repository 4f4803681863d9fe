package scores

import (
	"context"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// streamedRows is how many rows EachStanding reads in one transaction.
const streamedRows = 500

// A Leaderboard ranks one game, or all of them if Game is empty. It lists the
// players who have points, are not excluded and have not left.
type Leaderboard struct {
	Guild  uint64
	Period Period
	Game   string
}

// A Standing is a player's place on a Leaderboard. Equal points share a Rank, and a
// player who is not listed has Rank zero.
type Standing struct {
	Rank   int
	Player model.Player
	Score
}

// Standings returns up to limit rows of a leaderboard, after skipping some.
func (s *Store) Standings(ctx context.Context, leaderboard Leaderboard, skip, limit int) ([]Standing, error) {
	return records.View(ctx, s.db, func(r kv.Reader) []Standing {
		listings := new(ranker).rank(r.Scan(leaderboard.key().All(), skip+limit))
		return s.loadRows(r, leaderboard, listings[min(max(skip, 0), len(listings)):])
	})
}

// EachStanding hands visit every row of a leaderboard, best first and a few hundred at
// a time. An error from visit ends it, and is returned. No transaction is open
// while visit runs.
//
// Play goes on meanwhile, so a player whose points change during the call may be
// left out, or come twice if they lose some.
func (s *Store) EachStanding(ctx context.Context, leaderboard Leaderboard, visit func([]Standing) error) (err error) {
	var ranks ranker
	for rest, more := leaderboard.key().All(), true; more && err == nil; {
		var rows []Standing
		err = s.db.BackgroundView(ctx, func(r kv.Reader) {
			pairs := r.Scan(rest, streamedRows)
			if more = len(pairs) == streamedRows; more {
				rest = records.After(rest, pairs)
			}
			rows = s.loadRows(r, leaderboard, ranks.rank(pairs))
		})
		if err == nil && len(rows) > 0 {
			err = visit(rows)
		}
	}
	return err
}

// Standing returns one player's place on a leaderboard. It counts every row above theirs,
// so it runs in a view, and no move calls it.
func (s *Store) Standing(ctx context.Context, leaderboard Leaderboard, player uint64) (Standing, error) {
	return records.View(ctx, s.db, func(r kv.Reader) Standing {
		row, points := s.decodeRow(r, leaderboard, player, r.GetAll(leaderboard.rowKeys(player)...))
		if points > 0 {
			row.Rank = 1 + r.Count(leaderboard.key().Before(descending(points)))
		}
		return row
	})
}

type rankedListing struct {
	listing
	rank int
}

// A ranker numbers a leaderboard's listings, given in order from the first.
type ranker struct{ seen, lastRank, lastPoints int }

func (r *ranker) rank(pairs []kv.Pair) []rankedListing {
	ranked := make([]rankedListing, len(pairs))
	for i, pair := range pairs {
		next := listing(pair.Key)
		if r.seen++; next.points() != r.lastPoints {
			r.lastRank, r.lastPoints = r.seen, next.points()
		}
		ranked[i] = rankedListing{next, r.lastRank}
	}
	return ranked
}

// loadRows returns the rows of listings. It drops a listing that disagrees with its
// player's scores, as when a backup left those out for being damaged.
func (s *Store) loadRows(r kv.Reader, leaderboard Leaderboard, listings []rankedListing) (rows []Standing) {
	var keys [][]byte
	for _, listed := range listings {
		keys = append(keys, leaderboard.rowKeys(listed.player())...)
	}
	found := r.GetAll(keys...)
	for i, listed := range listings {
		row, points := s.decodeRow(r, leaderboard, listed.player(), found[keysPerRow*i:])
		if row.Rank = listed.rank; points == listed.points() {
			rows = append(rows, row)
		} else {
			s.dropStale(leaderboard, listed.listing)
		}
	}
	return rows
}

// dropStale takes a listing off a leaderboard, if it is still stale by then.
func (s *Store) dropStale(leaderboard Leaderboard, stale listing) {
	s.db.UpdateLater(leaderboard.Guild, func(w kv.Writer) error {
		if _, points := s.decodeRow(w, leaderboard, stale.player(), w.GetAll(leaderboard.rowKeys(stale.player())...)); points != stale.points() {
			w.Delete(stale)
		}
		return nil
	})
}

const keysPerRow = 2

func (b Leaderboard) rowKeys(player uint64) [][]byte {
	return [][]byte{players.ProfileKey(b.Guild, player), scoresKey(b.Guild, b.Period, player)}
}

// decodeRow makes a row, without its rank, of the records at rowKeys. It also returns the
// points at which the index should list the player, which are above zero only if it should.
func (s *Store) decodeRow(r kv.Reader, leaderboard Leaderboard, player uint64, found []kv.Pair) (row Standing, points int) {
	profile, known := records.Optional[players.Summary](s.db, found[0])
	if !known {
		profile.Excluded = r.Get(s.players.ExclusionKey(leaderboard.Guild, player)).Present()
	}
	row = Standing{Player: model.Player{ID: player, Name: profile.Name}, Score: s.decodeScores(r, found[1])[leaderboard.Game]}
	if profile.Excluded || profile.Left {
		return row, 0
	}
	return row, row.rankedBy(leaderboard.Game)
}
