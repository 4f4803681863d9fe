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

func (b Board) key() key { return rankKeys.key(b.Guild, uint64(b.Period)).text(b.Game) }

// An entry is a key of rankKeys: one player's points on one board.
type entry key

func (b Board) entry(points int, player ID) entry {
	return entry(b.key().number(descending(points)).number(player))
}

func (e entry) game() string { return key(e[:len(e)-2*8]).textAfter(2) }
func (e entry) points() int  { return ascending(key(e).lastField(1)) }
func (e entry) player() ID   { return key(e).lastField(0) }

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
	var rows []Standing
	var stale []entry
	err := s.db.View(ctx, func(r kv.Reader) error {
		pairs, err := r.Scan(board.key().all(), skip+limit)
		if err != nil {
			return err
		}
		rank := 1
		for i, pair := range pairs {
			e := entry(pair.Key)
			if i > 0 && e.points() != entry(pairs[i-1].Key).points() {
				rank = i + 1
			}
			if i < skip {
				continue
			}
			row, listed, err := s.row(r, board, e.player())
			if err != nil {
				return err
			}
			if !listed || row.Points != e.points() {
				stale = append(stale, e)
				continue
			}
			row.Rank = rank
			rows = append(rows, row)
		}
		return nil
	})
	for _, e := range stale {
		s.db.UpdateLater(board.Guild, func(w kv.Writer) error { return s.dropIfStale(w, board, e) })
	}
	return rows, err
}

// dropIfStale removes an entry that its player's scores do not bear out, as when
// a backup left them out for being damaged.
func (s *Store) dropIfStale(w kv.Writer, board Board, e entry) error {
	row, listed, err := s.row(w, board, e.player())
	if !listed || row.Points != e.points() {
		w.Delete(e)
	}
	return err
}

// Standing returns one player's place on a board.
func (s *Store) Standing(ctx context.Context, board Board, player ID) (Standing, error) {
	return view(ctx, s, func(r kv.Reader) (Standing, error) {
		row, listed, err := s.row(r, board, player)
		if err != nil || !listed {
			return row, err
		}
		ahead, err := r.Count(board.key().before(descending(row.Points)))
		row.Rank = ahead + 1
		return row, err
	})
}

// A profileSummary is the part of a Profile that a row needs. Decoding the records too
// would be most of the cost of a page.
type profileSummary struct {
	Name     string `json:"name"`
	Excluded bool   `json:"excluded"`
}

func (s *Store) row(r kv.Reader, board Board, player ID) (row Standing, listed bool, err error) {
	profile, found, err := loadOrSkip[profileSummary](s, r, profileKeys.key(board.Guild, player))
	if err == nil && !found {
		profile.Excluded, err = exists(r, s.exclusionKey(board.Guild, player))
	}
	if err != nil {
		return row, false, err
	}
	held, err := s.loadScores(r, board.Guild, board.Period, player)
	row = Standing{Player: Player{player, profile.Name}, Score: held[board.Game]}
	return row, row.Points > 0 && !profile.Excluded, err
}
