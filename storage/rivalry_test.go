package storage

import (
	"strconv"
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
)

const sampleAverage = model.AveragePrefix + "hangman"

// playDailies gives a player one daily for each of the points, from the first day on.
func (s *rig) playDailies(player model.Player, points ...int) {
	s.t.Helper()
	for i, n := range points {
		contest := model.Contest{Kind: "daily", ID: strconv.Itoa(i)}
		s.finish(home, noon, won(player, 0), model.Result{Player: player, Game: sampleAverage, Day: noon.Truncate(records.Day), Points: n, Contest: contest})
	}
}

func TestAnAverageIsFairToFewDaysAndFollowsAVoid(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		board, lucky := season(home, 1), named(77)
		board.Game = sampleAverage
		wantOrder := func(want ...model.Player) {
			t.Helper()
			var order []model.Player
			for _, row := range s.page(board) {
				equal(t, got(s.Scores.Standing(t.Context(), board, row.Player.ID))(t), row)
				order = append(order, row.Player)
			}
			equal(t, order, want)
		}
		s.playDailies(bob, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12)
		s.playDailies(ada, 13, 13, 13, 13, 13, 13, 13)
		s.playDailies(lucky, 16)
		s.playDailies(cyd, 0)
		wantOrder(ada, bob, lucky, cyd)

		undo := s.void(s.history()[0])
		wantOrder(bob, ada, lucky, cyd)
		must(t, s.Undo(t.Context(), home, undo, noon))
		wantOrder(ada, bob, lucky, cyd)

		s.playDailies(ada, 0)
		wantOrder(bob, ada, lucky, cyd)
		must(t, s.Scores.SetExcluded(t.Context(), home, bob, true, noon))
		must(t, s.Forget(t.Context(), cyd.ID))
		wantOrder(ada, lucky)
	})
}

func TestAHeadToHeadGoesWithAVoidOrEitherPlayer(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		tallies := func(player, rival model.Player) map[string]scores.Tally {
			return got(s.Scores.HeadToHead(t.Context(), home, player.ID, rival.ID))(t)
		}
		duel := model.Contest{Kind: "duel", ID: "1"}
		s.finish(home, noon, model.Result{Player: ada, Record: "duel", Contest: duel}, model.Result{Player: bob, Record: "duel", Won: true, Contest: duel})
		s.playDailies(ada, 3, 0, 8, 9)
		s.playDailies(bob, 5, 0, 2, 1, 16)
		equal(t, tallies(ada, bob), map[string]scores.Tally{"daily": {Won: 2, Lost: 1, Tied: 1}, "duel": {Lost: 1}})

		s.void(s.history()[0])
		equal(t, tallies(bob, ada), map[string]scores.Tally{"daily": {Won: 1, Lost: 1, Tied: 1}, "duel": {Won: 1}})
		must(t, s.Forget(t.Context(), bob.ID))
		equal(t, len(tallies(ada, bob)), 0)
	})
}
