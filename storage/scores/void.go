package scores

import (
	"context"
	"errors"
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
	entries := s.loadHistory(w, guild, player, id)
	switch {
	case len(entries) == 0 || entries[0].ID != id:
		return records.ErrNotFound
	case entries[0].Voided == voided:
		return audit.ErrDone
	}
	e, times := &entries[0], 1
	if e.Voided = voided; voided {
		times = -1
	}
	held, added := s.keptScores(w, guild, player, e.Periods), byGame{}
	for game, score := range e.Added {
		added[game] = Score{times * score.Points, times * score.Wins, times * score.Games}
	}
	if _, short := shortfall(held, added); short {
		return ErrTooFewPoints
	}
	s.players.ChangeProfile(w, guild, model.Player{ID: player}, func(profile *players.StoredProfile) {
		switch e.Kind {
		case Played:
			profile.Recount(e.result(), times, replayStreaks(entries).Across(profile.History.Unkept[e.Record]))
		case Adjusted:
			dropAdjustment(profile, e)
		case Placed, Trophy:
		}
		for _, placing := range e.Placings {
			s.place(w, guild, player, replayPlacing(entries, placing), profile.Listed())
		}
		addScores(w, held, added, profile.Listed())
	})
	for _, replayed := range entries {
		records.Save(w, historyKey(guild, player, replayed.ID), replayed)
	}
	s.queueCrown(w, guild, now)
	return errors.Join(s.correct(w, guild, player, e, now), s.correctCareer(w, guild, player, e, now))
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
