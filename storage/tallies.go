package storage

import (
	"parlor/games/model"

	"parlor/storage/internal/kv"
)

func (s *Store) recordTallies(w kv.Writer, change Change) error {
	for _, tally := range change.Tallies {
		if change.Guild == 0 || tally.Player.ID == 0 {
			continue
		}
		err := s.modifyProfile(w, change.Guild, tally.Player, func(profile *storedProfile) error {
			return s.setTally(w, change.Guild, tally, profile.listed())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) setTally(w kv.Writer, guild ID, tally model.Tally, listed bool) error {
	all, err := s.loadScores(w, guild, tally.Player.ID, []Period{DayPeriod(tally.Day)})
	if err != nil {
		return err
	}
	held, points := all[0], max(tally.Points, 0)
	before := held.listing(tally.Ranking, false)
	if points == before.points {
		return nil
	}
	if held.scores == nil {
		held.scores = scores{}
	}
	held.scores[tally.Ranking] = Score{Points: points}
	if err := save(w, held.key(), held.scores); err != nil {
		return err
	}
	return relist(w, []listing{before, held.listing(tally.Ranking, listed)})
}
