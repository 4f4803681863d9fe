package storage

import (
	"context"
	"math/rand/v2"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

// logged makes a change about Ada, and returns the id with which to undo it.
func (s *rig) logged(change func(context.Context) error) uint64 {
	s.t.Helper()
	action := audit.Action{At: noon, Target: ada}
	must(s.t, change(audit.WithAction(s.t.Context(), &action)))
	return action.Undo.ID
}

func (s *rig) history() []scores.Entry {
	s.t.Helper()
	return got(s.Scores.History(s.t.Context(), home, ada.ID))(s.t)
}

func (s *rig) void(e scores.Entry) uint64 {
	s.t.Helper()
	return s.logged(func(ctx context.Context) error { return s.Scores.Void(ctx, home, ada.ID, e.ID, noon) })
}

func TestAVoidTakesAGameOffTheRankingsOfItsDay(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		day := noon.Truncate(records.Day)
		placed := func(points int) model.Result {
			return model.Result{Player: ada, Game: "best", Day: day, Points: points}
		}
		wantPlaced := func(points int) {
			t.Helper()
			board := scores.Leaderboard{Guild: home, Period: scores.DayPeriod(day), Game: "best"}
			equal(t, got(s.Scores.Standing(t.Context(), board, ada.ID))(t).Points, points)
			equal(t, len(s.page(board)), min(points, 1))
		}
		s.finish(home, noon, placed(7), won(ada, 5))
		s.finish(home, noon, placed(9))
		second, first := s.history()[0], s.history()[1]

		undoFirst := s.void(first)
		wantPlaced(9)
		s.void(second)
		wantPlaced(0)
		must(t, s.Undo(t.Context(), home, undoFirst, noon))
		wantPlaced(7)
	})
}

func TestNoAmountOfPlayHidesAGameThatEarned(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		random := rand.New(rand.NewPCG(1, 2))
		var results []model.Result
		for i := range 200 {
			result := model.Result{Player: ada, Game: "rps", Record: "rps", Won: random.IntN(4) > 0}
			if i%30 == 0 {
				result.Won, result.Points = true, 1
			}
			results = append(results, result)
		}
		s.finish(home, noon, results...)
		history := s.history()
		equal(t, len(history), 50+7)
		for _, e := range history {
			if e.Points() > 0 {
				s.void(e)
			}
		}
		var want players.Profile
		for _, result := range results {
			if result.Points == 0 {
				want.Count(result)
			}
		}
		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t).Records, want.Records)
		equal(t, s.page(allTime), nil)
	})
}

func TestUndoingSettingsKeepsLaterChangesToOthers(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		change := func(change func(*servers.Settings)) uint64 {
			return s.logged(func(ctx context.Context) error {
				return errOf(s.ChangeSettings(ctx, home, noon, func(settings *servers.Settings) error { change(settings); return nil }))
			})
		}
		first := change(func(s *servers.Settings) { s.DailyLimit, s.Channels = 3, []ID{lobby, ada.ID} })
		second := change(func(s *servers.Settings) { s.Channels[0], s.ChampionRole = den, 5 })
		change(func(s *servers.Settings) { s.Look = "text" })
		equal(t, change(func(s *servers.Settings) { s.Look = "text" }), 0)
		equal(t, change(func(s *servers.Settings) { s.Blocked = []string{"moist"} }), 0)

		wantErr(t, s.Undo(t.Context(), home, first, noon), audit.ErrMovedOn)
		must(t, s.Undo(t.Context(), home, second, noon))
		must(t, s.Undo(t.Context(), home, first, noon))
		wantErr(t, s.Undo(t.Context(), home, first, noon), audit.ErrDone)
		equal(t, got(s.Servers.Settings(t.Context(), home))(t), servers.Settings{Look: "text", Blocked: []string{"moist"}})
	})
}

func TestUndoingASeasonRestoresTheCalendarAndCallsOffItsPodium(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		must(t, s.SetMonthly(ctx, home, lobby, true, noon))
		must(t, s.Scores.RenameSeason(ctx, home, season(home, 1).Period, "Winter"))
		before := s.calendar()
		id := s.logged(func(ctx context.Context) error {
			return errOf(s.Scores.PlanSeasons(ctx, home, scores.SeasonPlan{Channel: den, Ends: 1, Monthly: new(false)}, noon))
		})
		wantErr(t, s.Undo(ctx, home, id, before.Rollover), audit.ErrMovedOn)
		must(t, s.Undo(ctx, home, id, noon))
		equal(t, s.calendar(), before)
		equal(t, s.calendar().Current.Name, "Winter")
		equal(t, len(got(s.Jobs.Due(ctx, noon, ofKind(jobqueue.Podium, everywhere), 10))(t)), 0)
		equal(t, len(got(s.Jobs.Due(ctx, before.Rollover, ofKind(jobqueue.Rollover, everywhere), 10))(t)), 1)
	})
}

func TestANewcomerIsRankedOnlyOnceTheirDaysAreUp(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		day := noon.Truncate(records.Day)
		got(s.ChangeSettings(t.Context(), home, noon, setTo(servers.Settings{NewcomerDays: 2})))(t)
		s.apply(Change{Guild: home, At: noon, Newcomer: Newcomer{ada, noon.Add(-47 * time.Hour)}})
		s.finish(home, noon, won(ada, 5), model.Result{Player: ada, Game: "best", Day: day, Points: 9})
		equal(t, s.page(allTime), nil)
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: scores.DayPeriod(day), Game: "best"}), nil)
		s.finish(home, noon.Add(time.Hour), won(ada, 5))
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 5, Wins: 2, Games: 2}}})
	})
}
