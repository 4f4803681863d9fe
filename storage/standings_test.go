package storage

import (
	"errors"
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
)

func (s *rig) stream(board scores.Leaderboard) (rows []scores.Standing) {
	s.t.Helper()
	must(s.t, s.Scores.EachStanding(s.t.Context(), board, func(some []scores.Standing) error {
		if len(some) == 0 || len(some) > streamedRows {
			s.t.Errorf("visit was handed %d rows", len(some))
		}
		rows = append(rows, some...)
		return nil
	}))
	return rows
}

// fillBoard lists players from 1 to n on home's all-time boards, in few round trips.
func (s *rig) fillBoard(n ID, points func(ID) int) {
	record := model.Record{Played: 90, Won: 60, Streak: 2, BestStreak: 9, Tags: map[string]int{"0": 9, "1": 20, "2": 18, "3": 13}}
	s.fill(n, func(w kv.Writer, id ID) error {
		score := scores.Score{Points: points(id), Wins: 60, Games: 90}
		held := map[string]scores.Score{"": score, "hangman": score}
		for game := range held {
			w.Put(entryKey(scores.Leaderboard{Guild: home, Period: scores.AllTime, Game: game}, score.Points, id), []byte{})
		}
		profile := players.Profile{Name: named(id).Name, LastDay: noon, Records: map[string]model.Record{"hangman": record, "bagels": record, "rps": record}}
		records.Save(w, allTimeKey(id), held)
		records.Save(w, profileKeys.Key(home, id), profile)
		return nil
	})
}

func TestALongBoardStreamsWhole(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		const players, tied = 3 * streamedRows, 7 // ties straddle the chunks
		s.fillBoard(players, func(id ID) int { return players - int(id-1)/tied })
		var want []scores.Standing
		for i := range players {
			want = append(want, scores.Standing{Rank: i/tied*tied + 1, Player: named(ID(i + 1)), Score: scores.Score{Points: players - i/tied, Wins: 60, Games: 90}})
		}
		equal(t, s.stream(allTime), want)
		equal(t, got(s.Scores.Standings(t.Context(), allTime, 3, players))(t), want[3:])
		equal(t, s.stream(scores.Leaderboard{Guild: away}), nil)
		for i := 0; i < players; i += 100 {
			equal(t, got(s.Scores.Standing(t.Context(), allTime, ID(i+1)))(t), want[i])
		}

		enough, visits := errors.New("enough"), 0
		wantErr(t, s.Scores.EachStanding(t.Context(), allTime, func([]scores.Standing) error {
			visits++
			got(s.Export(t.Context(), 1))(t) // A visit holds up no other long work.
			return enough
		}), enough)
		equal(t, visits, 1)
	})
}
