package storage

import (
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/scores"
)

func (s *rig) trophies(player model.Player, now time.Time) scores.Trophies {
	return got(s.Scores.Trophies(s.t.Context(), home, player.ID, now))(s.t)
}

func TestAWeekIsWonOnceAndTiesShareIt(t *testing.T) {
	first, tied, third := model.Player{ID: 501}, model.Player{ID: 502}, model.Player{ID: 503}
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(first, 5), won(tied, 5), won(third, 4))
		equal(t, s.trophies(first, noon), scores.Trophies{})
		// The count is the same before the leaderboard is pruned, as it is, and long after.
		for weeks := range 4 {
			now := noon.AddDate(0, 0, 7*(weeks+1))
			for range 2 {
				equal(t, s.trophies(first, now), scores.Trophies{Weeks: 1})
				equal(t, s.trophies(tied, now), scores.Trophies{Weeks: 1})
				equal(t, s.trophies(third, now), scores.Trophies{})
				s.tidy(now, inEveryServer)
			}
		}
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: scores.Week(noon)}), []scores.Standing{})
	})
}

func TestASeasonsTrophyFollowsItsLeaderboard(t *testing.T) {
	cheat, honest := model.Player{ID: 501}, model.Player{ID: 502}
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(cheat, 9), won(honest, 5))
		must(t, s.StartSeason(t.Context(), home, lobby, 1, "", noon))
		equal(t, s.trophies(cheat, noon), scores.Trophies{Seasons: 1})

		must(t, s.Scores.SetExcluded(t.Context(), home, cheat, true, noon))
		equal(t, s.trophies(cheat, noon), scores.Trophies{})
		equal(t, s.trophies(honest, noon), scores.Trophies{Seasons: 1})

		for number := 2; number <= keptSeasons+1; number++ {
			must(t, s.StartSeason(t.Context(), home, lobby, number, "", noon))
		}
		s.tidy(noon, inEveryServer)
		equal(t, len(s.page(season(home, 1))), 0)
		equal(t, s.trophies(honest, noon), scores.Trophies{Seasons: 1})
	})
}

func TestPracticeIsPlayAndOnNoLeaderboard(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, model.Result{Player: ada, Game: "hangman", Record: model.Practice, Won: true})
		days := s.dayCounts(home, noon)
		equal(t, days[len(days)-1], dayCount{1, 1})
		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t).Records[model.Practice].Won, 1)
		equal(t, got(s.Scores.Standing(t.Context(), allTime, ada.ID))(t).Score, scores.Score{})
	})
}
