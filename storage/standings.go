package storage

import (
	"context"
	"slices"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// streamedRows is how many rows EachStanding reads in one transaction.
const streamedRows = 500

// A Board is one leaderboard. An empty Game is the overall one. It lists the
// players who have points, are not excluded and have not left.
type Board struct {
	Guild  ID
	Period Period
	Game   string
}

// A Standing is a player's place on a Board. Equal points share a Rank, and a
// player who is not listed has Rank zero.
type Standing struct {
	Rank   int
	Player model.Player
	Score
}

// Standings returns up to limit rows of a board, after skipping some.
func (s *Store) Standings(ctx context.Context, board Board, skip, limit int) ([]Standing, error) {
	var rows []Standing
	var stale []rankEntry
	err := s.db.View(ctx, func(r kv.Reader) error {
		pairs, err := r.Scan(board.entries(), skip+limit)
		if err != nil {
			return err
		}
		entries := new(ranker).rank(pairs)
		for batch := range slices.Chunk(entries[min(max(skip, 0), len(entries)):], streamedRows) {
			found, outdated, err := s.loadRows(r, board, batch)
			if err != nil {
				return err
			}
			rows, stale = append(rows, found...), append(stale, outdated...)
		}
		return nil
	})
	s.dropStale(board, stale)
	return rows, err
}

// EachStanding hands visit every row of a board, best first and a few hundred at
// a time. An error from visit ends it, and is returned. No transaction is open
// while visit runs.
//
// Play goes on meanwhile, so a player whose points change during the call may be
// left out, or come twice if they lose some.
func (s *Store) EachStanding(ctx context.Context, board Board, visit func([]Standing) error) error {
	var ranks ranker
	for rest, more := board.entries(), true; more; {
		var rows []Standing
		var stale []rankEntry
		err := s.backgroundView(ctx, func(r kv.Reader) error {
			pairs, err := r.Scan(rest, streamedRows)
			if err != nil {
				return err
			}
			if more = len(pairs) == streamedRows; more {
				rest.From = key(pairs[len(pairs)-1].Key).next()
			}
			rows, stale, err = s.loadRows(r, board, ranks.rank(pairs))
			return err
		})
		s.dropStale(board, stale)
		if err == nil && len(rows) > 0 {
			err = visit(rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Standing returns one player's place on a board.
func (s *Store) Standing(ctx context.Context, board Board, player ID) (Standing, error) {
	return view(ctx, s, func(r kv.Reader) (Standing, error) {
		found, err := r.GetAll(append(board.rowKeys(player), board.key()))
		if err != nil {
			return Standing{}, err
		}
		row, listed, err := s.decodeRow(r, board, player, found)
		if err != nil || !listed {
			return row, err
		}
		ahead, err := board.countAhead(r, decodeHistogram(found[keysPerRow].Value), row.Points)
		row.Rank = ahead + 1
		return row, err
	})
}

type rankedEntry struct {
	rankEntry
	rank int
}

// A ranker numbers a board's entries, given in order from the first.
type ranker struct{ seen, lastRank, lastPoints int }

func (r *ranker) rank(pairs []kv.Pair) []rankedEntry {
	entries := make([]rankedEntry, len(pairs))
	for i, pair := range pairs {
		entry := rankEntry(pair.Key)
		if r.seen++; entry.points() != r.lastPoints {
			r.lastRank, r.lastPoints = r.seen, entry.points()
		}
		entries[i] = rankedEntry{entry, r.lastRank}
	}
	return entries
}

// loadRows returns the rows of entries. It sets apart the entries that disagree
// with their player's scores, as when a backup left those out for being damaged.
func (s *Store) loadRows(r kv.Reader, board Board, entries []rankedEntry) (rows []Standing, stale []rankEntry, err error) {
	keys := make([][]byte, 0, keysPerRow*len(entries))
	for _, entry := range entries {
		keys = append(keys, board.rowKeys(entry.player())...)
	}
	found, err := r.GetAll(keys)
	if err != nil {
		return nil, nil, err
	}
	rows = make([]Standing, 0, len(entries))
	for i, entry := range entries {
		row, listed, err := s.decodeRow(r, board, entry.player(), found[keysPerRow*i:])
		if err != nil {
			return nil, nil, err
		}
		if row.Rank = entry.rank; listed && row.Points == entry.points() {
			rows = append(rows, row)
		} else {
			stale = append(stale, entry.rankEntry)
		}
	}
	return rows, stale, nil
}

// dropStale takes entries off a board, if they are still stale by then.
func (s *Store) dropStale(board Board, entries []rankEntry) {
	for _, entry := range entries {
		s.db.UpdateLater(board.Guild, func(w kv.Writer) error {
			_, stale, err := s.loadRows(w, board, []rankedEntry{{rankEntry: entry}})
			if len(stale) == 0 {
				return err
			}
			return relist(w, []listing{{board, entry.player(), entry.points(), false}})
		})
	}
}

const keysPerRow = 2

func (b Board) rowKeys(player ID) [][]byte {
	return [][]byte{profileKeys.key(b.Guild, player), scoresKey(b.Guild, b.Period, player)}
}

// A profileSummary is the part of a Profile that a row needs. Decoding the rest
// would be most of the cost of a page.
type profileSummary struct {
	Name     string `json:"name"`
	Excluded bool   `json:"excluded"`
	Left     bool   `json:"left"`
}

// decodeRow makes a row, without its rank, of the records at rowKeys.
func (s *Store) decodeRow(r kv.Reader, board Board, player ID, found []kv.Pair) (row Standing, listed bool, err error) {
	profile, err := decode[profileSummary](found[0].Value)
	if !present(found[0]) || s.damaged(found[0].Key, err) {
		if profile.Excluded, err = exists(r, s.exclusionKey(board.Guild, player)); err != nil {
			return row, false, err
		}
	}
	held, err := s.decodeScores(r, found[1])
	row = Standing{Player: model.Player{ID: player, Name: profile.Name}, Score: held[board.Game]}
	return row, row.Points > 0 && !profile.Excluded && !profile.Left, err
}
