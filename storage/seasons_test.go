package storage

import (
	"context"
	"testing"
	"time"
)

var april = time.Date(2026, time.April, 1, 0, 0, 0, 0, time.UTC)

func (s *rig) StartSeason(ctx context.Context, guild, channel ID, ending int, name string, at time.Time) error {
	return errOf(s.PlanSeasons(ctx, guild, SeasonPlan{Channel: channel, Ends: ending, Name: name}, at))
}

func (s *rig) SetMonthly(ctx context.Context, guild, channel ID, monthly bool, at time.Time) error {
	return errOf(s.PlanSeasons(ctx, guild, SeasonPlan{Channel: channel, Monthly: &monthly}, at))
}

func TestWeeksStartOnMondayInUTC(t *testing.T) {
	monday := time.Date(2026, time.March, 9, 0, 0, 0, 0, time.UTC)
	equal(t, Week(monday.Add(-time.Millisecond)).String(), "week of 2026-03-02")
	equal(t, Week(monday.In(time.FixedZone("west", -8*3600))).String(), "week of 2026-03-09")
	equal(t, Week(monday.Add(7*day-time.Millisecond)), Week(monday))
}

func TestASeasonEndsOnceAndOwesItsPodium(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		must(t, s.StartSeason(ctx, home, lobby, 1, "Spring", noon))
		wantErr(t, s.StartSeason(ctx, home, den, 1, "Again", noon), ErrConflict)
		must(t, s.StartSeason(ctx, home, den, 2, "", april))
		equal(t, got(s.Calendar(ctx, home))(t), Calendar{
			Current: Season{Number: 3, Name: "Season 3", Start: april}, Channel: den,
			Past: []Season{
				{Number: 1, Name: "Season 1", End: noon, Unannounced: true},
				{Number: 2, Name: "Spring", Custom: true, Start: noon, End: april, Unannounced: true},
			},
		})

		equal(t, got(s.SeasonsDue(ctx, april, only(away)))(t), nil)
		for number := 1; number <= 2; number++ {
			equal(t, got(s.SeasonsDue(ctx, april, everywhere))(t), []ID{home})
			must(t, s.Announced(ctx, home, number))
		}
		wantErr(t, s.Announced(ctx, away, 1), ErrNotFound)
		s.wantEmpty(jobKeys)
	})
}

func TestWhateverComesFirstInAMonthRollsTheSeasonOver(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, at := t.Context(), april.Add(time.Second)
		for i, first := range []func(guild ID){
			func(guild ID) { equal(t, got(s.SeasonsDue(ctx, at, only(guild)))(t), []ID{guild}) },
			func(guild ID) { s.finish(guild, at, won(bob, 2)) },
			func(guild ID) { got(s.Adjust(ctx, guild, 0, bob, Adjustment{At: at, Points: 2}))(t) },
			func(guild ID) { must(t, s.SetMonthly(ctx, guild, lobby, true, at)) },
			func(guild ID) {
				wantErr(t, s.StartSeason(ctx, guild, lobby, 1, "Too late", at), ErrConflict)
				got(s.SeasonsDue(ctx, at, only(guild)))(t)
			},
		} {
			guild := ID(i + 1)
			must(t, s.SetMonthly(ctx, guild, lobby, true, noon))
			s.finish(guild, april.Add(-time.Millisecond), won(ada, 1))
			equal(t, got(s.SeasonsDue(ctx, april.Add(-time.Millisecond), only(guild)))(t), nil)

			first(guild)
			equal(t, got(s.Calendar(ctx, guild))(t), Calendar{
				Current: Season{Number: 2, Name: "April 2026", Month: true, Start: april}, Rollover: april.AddDate(0, 1, 0), Channel: lobby,
				Past: []Season{{Number: 1, Name: "Season 1", End: april, Unannounced: true}},
			})
			equal(t, s.page(season(guild, 1)), []Standing{{1, ada, Score{1, 1, 1}}})
		}
	})
}
