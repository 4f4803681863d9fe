package storage

import (
	"context"

	"parlor/storage/internal/kv"
)

// A Board is one leaderboard. An empty Game is the overall one. It lists the
// players who have points and are not excluded.
type Board struct {
	Guild  ID
	Period Period
	Game   string
}

// A Standing is a player's place on a Board. Equal points share a Rank, and a
// player who is not listed has Rank zero.
type Standing struct {
	Rank   int
	Player Player
	Score
}

func (b Board) key() key { return tableRanks.key(b.Guild, uint64(b.Period)).text(b.Game) }

func (b Board) entry(points int, player ID) key {
	return b.key().number(descending(points)).number(player)
}

func (b Board) move(w kv.Writer, player ID, from, to int) {
	if from > 0 {
		w.Delete(b.entry(from, player))
	}
	if to > 0 {
		w.Put(b.entry(to, player), []byte{})
	}
}

// Standings returns up to limit rows of a board, after skipping some.
func (s *Store) Standings(ctx context.Context, board Board, skip, limit int) ([]Standing, error) {
	return view(ctx, s, func(r kv.Reader) ([]Standing, error) {
		entries, err := r.Scan(board.key().all(), skip+limit)
		if err != nil {
			return nil, err
		}
		var rows []Standing
		rank := 1
		for i, entry := range entries {
			if i > 0 && key(entry.Key).lastField(1) != key(entries[i-1].Key).lastField(1) {
				rank = i + 1
			}
			if i < skip {
				continue
			}
			row, _, err := board.row(r, key(entry.Key).lastField(0))
			if err != nil {
				return nil, err
			}
			row.Rank = rank
			rows = append(rows, row)
		}
		return rows, nil
	})
}

// Standing returns one player's place on a board.
func (s *Store) Standing(ctx context.Context, board Board, player ID) (Standing, error) {
	return view(ctx, s, func(r kv.Reader) (Standing, error) {
		row, listed, err := board.row(r, player)
		if err != nil || !listed {
			return row, err
		}
		ahead, err := r.Count(board.key().before(descending(row.Points)))
		row.Rank = ahead + 1
		return row, err
	})
}

func (b Board) row(r kv.Reader, player ID) (row Standing, listed bool, err error) {
	profile, _, err := load[Profile](r, tablePlayers.key(b.Guild, player))
	if err != nil {
		return row, false, err
	}
	held, _, err := load[scores](r, scoresKey(b.Guild, b.Period, player))
	row = Standing{Player: Player{player, profile.Name}, Score: held[b.Game]}
	return row, row.Points > 0 && !profile.Excluded, err
}
