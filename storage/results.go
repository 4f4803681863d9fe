package storage

import (
	"context"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A Day is one Date of a server's play. Start is the date's label.
type Day struct {
	Start   time.Time `json:"-"`
	Games   int       `json:"games"`
	Players int       `json:"players"`
}

// Activity returns the given number of days, ending with the day of now. Days
// are kept for a month.
func (s *Store) Activity(ctx context.Context, guild ID, now time.Time, days int) ([]Day, error) {
	return view(ctx, s, func(r kv.Reader) ([]Day, error) {
		settings, err := s.loadSettings(r, guild)
		if err != nil {
			return nil, err
		}
		activity, today := make([]Day, days), settings.Today(now).Day
		for i := range activity {
			start := today.AddDate(0, 0, i+1-days)
			counted, _, err := loadOrSkip[Day](s, r, activityKeys.key(guild, dayNumber(start)))
			if err != nil {
				return nil, err
			}
			activity[i] = Day{start, counted.Games, counted.Players}
		}
		return activity, nil
	})
}

// recordResults writes the results of one finished game.
func (s *Store) recordResults(w kv.Writer, change Change) error {
	if change.Guild == 0 {
		return s.recordPersonal(w, change)
	}
	if len(change.Results) == 0 {
		return nil
	}
	today, periods, err := s.openPeriods(w, change.Guild, change.At)
	if err != nil {
		return err
	}
	activityKey := activityKeys.key(change.Guild, dayNumber(today))
	activity, _, err := loadOrSkip[Day](s, w, activityKey)
	if err != nil {
		return err
	}
	activity.Games++
	for _, result := range change.Results {
		err := s.modifyProfile(w, change.Guild, result.Player, func(profile *storedProfile) error {
			if profile.Left {
				profile.Left = false
				if err := s.relistPlayer(w, change.Guild, result.Player.ID, profile); err != nil {
					return err
				}
			}
			// Around midnight LastDay may be tomorrow.
			if profile.LastDay.Before(today) {
				profile.LastDay = today
				activity.Players++
			}
			profile.count(result)
			return s.addScore(w, periods, credit{change.Guild, result.Player.ID, profile.listed(), result.Game, scoreOf(result)})
		})
		if err != nil {
			return err
		}
	}
	return save(w, activityKey, activity)
}

func scoreOf(r model.Result) Score {
	score := Score{Points: r.Points, Games: 1}
	if r.Won {
		score.Wins = 1
	}
	return score
}

func (p *Profile) count(result model.Result) {
	record := p.Records[result.Record]
	record.Played++
	switch {
	case result.Won:
		record.Won++
		record.Streak++
		record.BestStreak = max(record.BestStreak, record.Streak)
	case result.Tied:
		record.Tied++
	default:
		record.Streak = 0
	}
	if result.Tag != "" {
		if record.Tags == nil {
			record.Tags = map[string]int{}
		}
		record.Tags[result.Tag]++
	}
	if p.Records == nil {
		p.Records = map[string]model.Record{}
	}
	p.Records[result.Record] = record
}
