package storage

import (
	"bytes"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/servers"
)

func (s *rig) requester(player model.Player) Requester {
	s.t.Helper()
	return got(s.Requester(s.t.Context(), home, player.ID))(s.t)
}

func (s *rig) rank(day time.Time, player model.Player, points int) {
	s.t.Helper()
	s.apply(Change{Guild: home, At: noon, Results: []model.Result{{Player: player, Day: day, Game: "daily", Points: points}}})
}

func (s *rig) wantExported(player model.Player, fragment string) {
	s.t.Helper()
	export := bytes.Join(bytes.Fields(got(s.Export(s.t.Context(), player.ID))(s.t)), nil)
	if !bytes.Contains(export, []byte(fragment)) {
		s.t.Fatalf("%s is not in %s", fragment, export)
	}
}

func (s *rig) wantNoTrace(player model.Player) {
	s.t.Helper()
	for _, pair := range s.dump() {
		if traces(append(pair.Key, pair.Value...), player) > 0 {
			s.t.Errorf("keyspace %c still names %s", pair.Key[0], player.Name)
		}
	}
}

var dailyBoard = scores.Leaderboard{Guild: home, Period: scores.DayPeriod(noon), Game: "daily"}

func TestABanOutlastsForgetAndDamagedSettings(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, settings := t.Context(), servers.Settings{ManagerRole: 5, Allowed: []string{"heck"}}
		got(s.ChangeSettings(ctx, home, noon, setTo(settings)))(t)
		s.prefer(ada, players.Preferences{Look: "text"})
		must(t, s.SetBanned(ctx, home, ada, true))
		equal(t, s.requester(ada), Requester{Settings: settings, Preferences: players.Preferences{Look: "text"}, Banned: true})
		equal(t, s.requester(model.Player{}), Requester{Settings: settings})
		s.wantExported(ada, `"banned":true`)

		must(t, s.Forget(ctx, ada.ID))
		s.wantNoTrace(ada)
		s.damage(settingsKeys.Key(home))
		equal(t, s.requester(ada), Requester{Settings: lostSettings, Banned: true})
		must(t, s.SetBanned(ctx, home, ada, false))
		s.wantEmpty(banKeys)
	})
}

func TestAPlayerWhoLeftIsUnlistedUntilTheyReturn(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		s.finish(home, noon, won(ada, 5))
		must(t, s.Scores.SetLeft(ctx, home, ada.ID, true))
		s.rank(noon, ada, 2)
		got(s.Scores.Adjust(ctx, home, 0, ada, players.Adjustment{At: noon, Points: 1}))(t)
		must(t, s.Scores.SetExcluded(ctx, home, ada, false, noon))
		s.wantEmpty(rankKeys)
		equal(t, s.requester(ada).Left, true)
		equal(t, got(s.Scores.Standing(ctx, allTime, ada.ID))(t), scores.Standing{Rank: 0, Player: ada, Score: scores.Score{Points: 6, Wins: 1, Games: 1}})
		s.wantExported(ada, `"left":true`)

		s.finish(home, noon, won(ada, 0))
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 6, Wins: 2, Games: 2}}})
		equal(t, s.page(dailyBoard), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 2}}})

		must(t, s.Scores.SetExcluded(ctx, home, ada, true, noon))
		must(t, s.Scores.SetLeft(ctx, home, ada.ID, false))
		s.wantEmpty(rankKeys)
		must(t, s.Scores.SetLeft(ctx, home, bob.ID, true))
		s.wantNoTrace(bob)
	})
}

func TestResultsOfADaySetPointsForAWeek(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.apply(Change{At: noon, Personal: true, Results: []model.Result{{Player: ada, Day: noon, Game: "daily", Points: 1}}})
		s.wantEmpty(scoreKeys)
		for _, player := range []model.Player{ada, bob, cyd} {
			s.rank(noon, player, 4)
		}
		s.rank(noon, ada, 3)
		s.rank(noon, cyd, 0)
		equal(t, s.page(dailyBoard), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 4}}, {Rank: 2, Player: ada, Score: scores.Score{Points: 3}}})
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: scores.DayPeriod(noon)}), nil)
		equal(t, s.page(allTime), nil)
		s.wantExported(bob, `"scores":{"2026-03-11":{"daily":{"points":4,"wins":0,"games":0}}}`)

		must(t, s.Forget(t.Context(), bob.ID))
		s.wantNoTrace(bob)
		s.tidy(march(18), inEveryServer)
		equal(t, got(s.Scores.Standing(t.Context(), dailyBoard, ada.ID))(t).Rank, 1)
		s.tidy(march(19), inEveryServer)
		s.wantEmpty(scoreKeys, rankKeys)
	})
}

func sampleReport(at time.Time) model.Memo {
	return model.Memo{
		Name: model.Name{Session: 7}, Expires: at.Add(7 * records.Day), Value: []byte(`["wren"]`),
		Parts: []model.Part{{Player: ada, Data: []byte(`{"misses": 2}`)}, {Player: bob}},
	}
}

func TestAMemoWithPartsIsKeptExportedAndForgotten(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, report := t.Context(), sampleReport(noon)
		for want, memo := range map[string]model.Memo{
			"JSON":          {Name: report.Name, Expires: midnight, Parts: []model.Part{{Player: ada, Data: []byte("{")}}},
			"session alone": {Name: puzzleMemo, Expires: midnight, Parts: report.Parts},
			"must expire":   {Name: report.Name, Parts: report.Parts},
		} {
			wantErrText(t, errOf(s.Apply(ctx, Change{Guild: home, Memos: []model.Memo{memo}})), want)
		}
		for _, guild := range []ID{0, home} {
			s.apply(Change{Guild: guild, At: noon, Memos: []model.Memo{report}})
			equal(t, got(s.Memos.Get(ctx, guild, model.Name{Session: 7}, noon))(t), report)
		}
		equal(t, s.recall(away, report.Name, noon), "")
		equal(t, s.recall(home, report.Name, report.Expires), "")
		s.wantExported(ada, `"reports":[{"name":"AdaLovelace","data":{"misses":2},"expires":"2026-03-18T12:00:00Z"}]`)

		must(t, s.Forget(ctx, ada.ID))
		s.wantNoTrace(ada)
		s.tidy(report.Expires.Add(-time.Second), inEveryServer)
		equal(t, got(s.Memos.Get(ctx, home, model.Name{Session: 7}, noon))(t).Parts, []model.Part{{}, {Player: bob}})
		s.tidy(report.Expires, inEveryServer)
		s.wantEmpty(sessionMemoKeys)
	})
}
