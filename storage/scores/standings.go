package scores

import (
	"context"
	"slices"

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
	var rows []Standing
	var stale []listing
	err := s.db.View(ctx, func(r kv.Reader) error {
		pairs, err := r.Scan(leaderboard.key().All(), skip+limit)
		if err != nil {
			return err
		}
		entries := new(ranker).rank(pairs)
		for batch := range slices.Chunk(entries[min(max(skip, 0), len(entries)):], streamedRows) {
			found, outdated, err := s.loadRows(r, leaderboard, batch)
			if err != nil {
				return err
			}
			rows, stale = append(rows, found...), append(stale, outdated...)
		}
		return nil
	})
	s.dropStale(leaderboard, stale)
	return rows, err
}

// EachStanding hands visit every row of a leaderboard, best first and a few hundred at
// a time. An error from visit ends it, and is returned. No transaction is open
// while visit runs.
//
// Play goes on meanwhile, so a player whose points change during the call may be
// left out, or come twice if they lose some.
func (s *Store) EachStanding(ctx context.Context, leaderboard Leaderboard, visit func([]Standing) error) error {
	var ranks ranker
	for rest, more := leaderboard.key().All(), true; more; {
		var rows []Standing
		var stale []listing
		err := s.db.BackgroundView(ctx, func(r kv.Reader) error {
			pairs, err := r.Scan(rest, streamedRows)
			if err != nil {
				return err
			}
			if more = len(pairs) == streamedRows; more {
				rest.From = records.Key(pairs[len(pairs)-1].Key).Next()
			}
			rows, stale, err = s.loadRows(r, leaderboard, ranks.rank(pairs))
			return err
		})
		s.dropStale(leaderboard, stale)
		if err == nil && len(rows) > 0 {
			err = visit(rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Standing returns one player's place on a leaderboard.
func (s *Store) Standing(ctx context.Context, leaderboard Leaderboard, player uint64) (Standing, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (Standing, error) {
		found, err := r.GetAll(leaderboard.rowKeys(player))
		if err != nil {
			return Standing{}, err
		}
		row, listed, err := s.decodeRow(r, leaderboard, player, found)
		if err != nil || !listed {
			return row, err
		}
		ahead, err := r.Count(leaderboard.key().Before(descending(row.rankedBy(leaderboard.Game))))
		row.Rank = ahead + 1
		return row, err
	})
}

type rankedEntry struct {
	listing
	rank int
}

// A ranker numbers a leaderboard's entries, given in order from the first.
type ranker struct{ seen, lastRank, lastPoints int }

func (r *ranker) rank(pairs []kv.Pair) []rankedEntry {
	entries := make([]rankedEntry, len(pairs))
	for i, pair := range pairs {
		entry := listing(pair.Key)
		if r.seen++; entry.points() != r.lastPoints {
			r.lastRank, r.lastPoints = r.seen, entry.points()
		}
		entries[i] = rankedEntry{entry, r.lastRank}
	}
	return entries
}

// loadRows returns the rows of entries. It sets apart the entries that disagree
// with their player's scores, as when a backup left those out for being damaged.
func (s *Store) loadRows(r kv.Reader, leaderboard Leaderboard, entries []rankedEntry) (rows []Standing, stale []listing, err error) {
	keys := make([][]byte, 0, keysPerRow*len(entries))
	for _, entry := range entries {
		keys = append(keys, leaderboard.rowKeys(entry.player())...)
	}
	found, err := r.GetAll(keys)
	if err != nil {
		return nil, nil, err
	}
	rows = make([]Standing, 0, len(entries))
	for i, entry := range entries {
		row, listed, err := s.decodeRow(r, leaderboard, entry.player(), found[keysPerRow*i:])
		if err != nil {
			return nil, nil, err
		}
		if row.Rank = entry.rank; listed && row.rankedBy(leaderboard.Game) == entry.points() {
			rows = append(rows, row)
		} else {
			stale = append(stale, entry.listing)
		}
	}
	return rows, stale, nil
}

// dropStale takes entries off a leaderboard, if they are still stale by then.
func (s *Store) dropStale(leaderboard Leaderboard, entries []listing) {
	for _, entry := range entries {
		s.db.UpdateLater(leaderboard.Guild, func(w kv.Writer) error {
			_, stale, err := s.loadRows(w, leaderboard, []rankedEntry{{listing: entry}})
			if len(stale) == 0 {
				return err
			}
			w.Delete(entry)
			return nil
		})
	}
}

const keysPerRow = 2

func (b Leaderboard) rowKeys(player uint64) [][]byte {
	return [][]byte{players.ProfileKey(b.Guild, player), scoresKey(b.Guild, b.Period, player)}
}

// decodeRow makes a row, without its rank, of the records at rowKeys.
func (s *Store) decodeRow(r kv.Reader, leaderboard Leaderboard, player uint64, found []kv.Pair) (row Standing, listed bool, err error) {
	profile, err := records.Decode[players.Summary](found[0].Value)
	if !records.Present(found[0]) || s.db.Damaged(found[0].Key, err) {
		if profile.Excluded, err = records.Exists(r, s.players.ExclusionKey(leaderboard.Guild, player)); err != nil {
			return row, false, err
		}
	}
	held, err := s.decodeScores(r, found[1])
	row = Standing{Player: model.Player{ID: player, Name: profile.Name}, Score: held[leaderboard.Game]}
	return row, row.rankedBy(leaderboard.Game) > 0 && !profile.Excluded && !profile.Left, err
}
