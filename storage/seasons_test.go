package storage

import (
	"context"
	"testing"
	"time"

	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
)

var april = time.Date(2026, time.April, 1, 0, 0, 0, 0, time.UTC)

func (s *rig) StartSeason(ctx context.Context, guild, channel ID, ending int, name string, at time.Time) error {
	return errOf(s.Scores.PlanSeasons(ctx, guild, scores.SeasonPlan{Channel: channel, Ends: ending, Name: name}, at))
}

func (s *rig) SetMonthly(ctx context.Context, guild, channel ID, monthly bool, at time.Time) error {
	return errOf(s.Scores.PlanSeasons(ctx, guild, scores.SeasonPlan{Channel: channel, Monthly: &monthly}, at))
}

func TestWeeksStartOnMondayInUTC(t *testing.T) {
	monday := time.Date(2026, time.March, 9, 0, 0, 0, 0, time.UTC)
	equal(t, scores.Week(monday.Add(-time.Millisecond)).String(), "week of 2026-03-02")
	equal(t, scores.Week(monday.In(time.FixedZone("west", -8*3600))).String(), "week of 2026-03-09")
	equal(t, scores.Week(monday.Add(7*records.Day-time.Millisecond)), scores.Week(monday))
}

func TestASeasonEndsOnceAndOwesItsPodium(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		must(t, s.StartSeason(ctx, home, lobby, 1, "Spring", noon))
		wantErr(t, s.StartSeason(ctx, home, den, 1, "Again", noon), ErrConflict)
		must(t, s.StartSeason(ctx, home, den, 2, "", april))
		equal(t, got(s.Scores.Calendar(ctx, home))(t), scores.Calendar{
			Current: scores.Season{Number: 3, Start: april}, Channel: den,
			Past: []scores.Season{
				{Number: 1, End: noon, Unannounced: true},
				{Number: 2, Name: "Spring", Start: noon, End: april, Unannounced: true},
			},
		})

		equal(t, s.podiumsDue(april, only(away)), nil)
		for number := 1; number <= 2; number++ {
			equal(t, s.podiumsDue(april, everywhere), []ID{home})
			must(t, s.announce(ctx, home, number))
		}
		s.wantEmpty(jobKeys)
	})
}

func TestWhateverComesFirstInAMonthRollsTheSeasonOver(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx, at := t.Context(), april.Add(time.Second)
		for i, first := range []func(guild ID){
			func(guild ID) { equal(t, s.podiumsDue(at, only(guild)), []ID{guild}) },
			func(guild ID) { s.finish(guild, at, won(bob, 2)) },
			func(guild ID) { got(s.Scores.Adjust(ctx, guild, 0, bob, players.Adjustment{At: at, Points: 2}))(t) },
			func(guild ID) { must(t, s.SetMonthly(ctx, guild, lobby, true, at)) },
			func(guild ID) {
				wantErr(t, s.StartSeason(ctx, guild, lobby, 1, "Too late", at), ErrConflict)
				s.podiumsDue(at, only(guild))
			},
		} {
			guild := ID(i + 1)
			must(t, s.SetMonthly(ctx, guild, lobby, true, noon))
			s.finish(guild, april.Add(-time.Millisecond), won(ada, 1))
			equal(t, s.podiumsDue(april.Add(-time.Millisecond), only(guild)), nil)

			first(guild)
			equal(t, got(s.Scores.Calendar(ctx, guild))(t), scores.Calendar{
				Current: scores.Season{Number: 2, Month: true, Start: april}, Rollover: april.AddDate(0, 1, 0), Channel: lobby,
				Past: []scores.Season{{Number: 1, End: april, Unannounced: true}},
			})
			equal(t, s.page(season(guild, 1)), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 1, Wins: 1, Games: 1}}})
		}
	})
}
