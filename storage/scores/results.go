package scores

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// An ActiveDay counts one date of a server's play. Start is the date's label.
type ActiveDay struct {
	Start   time.Time `json:"-"`
	Games   int       `json:"games"`
	Players int       `json:"players"`
}

// Activity returns the given number of days, ending with the day of now. Days
// are kept for a month.
func (s *Store) Activity(ctx context.Context, guild uint64, now time.Time, days int) ([]ActiveDay, error) {
	return records.View(ctx, s.db, func(r kv.Reader) ([]ActiveDay, error) {
		settings, err := s.servers.LoadSettings(r, guild)
		if err != nil {
			return nil, err
		}
		activity, today := make([]ActiveDay, days), settings.Today(now).Day
		for i := range activity {
			start := today.AddDate(0, 0, i+1-days)
			counted, _, err := records.LoadOrSkip[ActiveDay](s.db, r, activityKeys.Key(guild, records.DayNumber(start)))
			if err != nil {
				return nil, err
			}
			activity[i] = ActiveDay{start, counted.Games, counted.Players}
		}
		return activity, nil
	})
}

// Record writes the results of one move in a server.
func (s *Store) Record(w kv.Writer, guild uint64, at time.Time, results []model.Result) error {
	ofADay := func(result model.Result) bool { return !result.Day.IsZero() }
	err := s.recordGame(w, guild, at, slices.DeleteFunc(slices.Clone(results), ofADay))
	for _, result := range results {
		if err == nil && ofADay(result) && result.Player.ID != 0 {
			err = s.players.ChangeProfile(w, guild, result.Player, func(profile *players.StoredProfile) error {
				return s.rankOnDay(w, guild, result, profile.Listed())
			})
		}
	}
	return err
}

func (s *Store) recordGame(w kv.Writer, guild uint64, at time.Time, results []model.Result) error {
	if len(results) == 0 {
		return nil
	}
	today, periods, err := s.openPeriods(w, guild, at)
	if err != nil {
		return err
	}
	activityKey := activityKeys.Key(guild, records.DayNumber(today))
	activity, _, err := records.LoadOrSkip[ActiveDay](s.db, w, activityKey)
	if err != nil {
		return err
	}
	activity.Games++
	for _, result := range results {
		err := s.players.ChangeProfile(w, guild, result.Player, func(profile *players.StoredProfile) error {
			if profile.Left {
				profile.Left = false
				if err := s.relistPlayer(w, guild, result.Player.ID, profile); err != nil {
					return err
				}
			}
			// Around midnight LastDay may be tomorrow.
			if profile.LastDay.Before(today) {
				profile.LastDay = today
				activity.Players++
			}
			profile.Count(result)
			return s.addScore(w, periods, credit{guild, result.Player.ID, profile.Listed(), result.Game, scoreOf(result)})
		})
		if err != nil {
			return err
		}
	}
	return records.Save(w, activityKey, activity)
}

func scoreOf(r model.Result) Score {
	score := Score{Points: r.Points, Games: 1}
	if r.Won {
		score.Wins = 1
	}
	return score
}

func (s *Store) rankOnDay(w kv.Writer, guild uint64, result model.Result, listed bool) error {
	all, err := s.loadScores(w, guild, result.Player.ID, []Period{DayPeriod(result.Day)})
	if err != nil {
		return err
	}
	held, points := all[0], max(result.Points, 0)
	before := held.listing(result.Game, false)
	if points == before.points {
		return nil
	}
	if held.byGame == nil {
		held.byGame = byGame{}
	}
	held.byGame[result.Game] = Score{Points: points}
	if err := records.Save(w, held.key(), held.byGame); err != nil {
		return err
	}
	return relist(w, []listing{before, held.listing(result.Game, listed)})
}
