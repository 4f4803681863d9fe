package scores

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// Void takes a game of a player's History out of their scores, record and rankings. It
// returns audit.ErrDone if the game is void already, ErrNotFound if it is not in the
// history, and ErrTooFewPoints if an adjustment has taken its points away.
func (s *Store) Void(ctx context.Context, guild, player, id uint64, now time.Time) error {
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		audit.AllowUndo(ctx, audit.Undo{Void: id})
		return s.SetVoided(w, guild, player, id, true, now)
	})
}

// SetVoided takes any entry out of all that it counts in, or puts it back. Its errors
// are those of Void.
func (s *Store) SetVoided(w kv.Writer, guild, player, id uint64, voided bool, now time.Time) error {
	entries, err := s.loadHistory(w, guild, player, id)
	switch {
	case err != nil:
		return err
	case len(entries) == 0 || entries[0].ID != id:
		return records.ErrNotFound
	case entries[0].Voided == voided:
		return audit.ErrDone
	}
	e, times := &entries[0], 1
	if e.Voided = voided; voided {
		times = -1
	}
	err = s.players.ChangeProfile(w, guild, model.Player{ID: player}, func(profile *players.StoredProfile) error {
		switch e.Kind {
		case Played:
			profile.Recount(e.result(), times, replayStreaks(entries).Across(profile.History.Unkept[e.Record]))
		case Adjusted:
			dropAdjustment(profile, e)
		case Placed, Trophy:
		}
		for _, placing := range e.Placings {
			if _, err := s.place(w, guild, player, replayPlacing(entries, placing), profile.Listed()); err != nil {
				return err
			}
		}
		return s.addAgain(w, guild, player, e, times, profile.Listed())
	})
	for i := 0; i < len(entries) && err == nil; i++ {
		err = records.Save(w, historyKey(guild, player, entries[i].ID), entries[i])
	}
	if err != nil {
		return err
	}
	return errors.Join(s.correct(w, guild, player, e, now), s.correctCareer(w, guild, player, e, now), s.queueCrown(w, guild, now))
}

// addAgain adds a multiple of an entry's scores, in those of its periods that are still kept.
func (s *Store) addAgain(w kv.Writer, guild, player uint64, e *Entry, times int, listed bool) error {
	all, err := s.loadScores(w, guild, player, e.Periods)
	if err != nil {
		return err
	}
	all = slices.DeleteFunc(all, func(held periodScores) bool { return held.byGame == nil })
	added := byGame{}
	for game, score := range e.Added {
		added[game] = Score{times * score.Points, times * score.Wins, times * score.Games}
	}
	if _, short := shortfall(all, added); short {
		return ErrTooFewPoints
	}
	return addScores(w, all, added, listed)
}

// replayStreaks counts the streaks of the first entry's Record again, and mends what
// each later entry says came before it.
func replayStreaks(entries []Entry) players.Streaks {
	streaks := entries[0].Before
	for i := range entries {
		e := &entries[i]
		if e.Kind != Played || e.Record != entries[0].Record {
			continue
		}
		if i > 0 {
			streaks = streaks.Across(e.Unkept)
		}
		if e.Before = streaks; !e.Voided {
			streaks = streaks.After(e.result())
		}
	}
	return streaks
}

// replayPlacing does the same for one of the first entry's placings, and returns what stands.
func replayPlacing(entries []Entry, placing Placing) Placing {
	placing.Points = placing.Was
	for _, e := range entries {
		for i, later := range e.Placings {
			if !later.Day.Equal(placing.Day) || later.Ranking != placing.Ranking {
				continue
			}
			if e.Placings[i].Was = placing.Points; !e.Voided {
				placing.Points = later.Points
			}
		}
	}
	return placing
}
