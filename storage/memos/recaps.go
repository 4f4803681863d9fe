package memos

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Recap returns a recap, or ErrNotFound if it has expired by then or is damaged.
func (s *Store) Recap(ctx context.Context, guild, id uint64, at time.Time) (model.Recap, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (model.Recap, error) {
		recap, _, err := records.LoadOrSkip[model.Recap](s.db, r, recapKeys.Key(guild, id))
		if err == nil && !at.Before(recap.Expires) {
			return model.Recap{}, records.ErrNotFound
		}
		return recap, err
	})
}

// SaveRecap replaces any recap of the same ID.
func (s *Store) SaveRecap(w kv.Writer, guild uint64, recap *model.Recap) error {
	if recap == nil {
		return nil
	}
	var players []model.Player
	for _, entry := range recap.Entries {
		if len(entry.Data) > 0 && !json.Valid(entry.Data) {
			return errors.New("a recap's entry must be JSON")
		}
		players = append(players, entry.Player)
	}
	if err := s.players.Register(w, guild, players...); err != nil {
		return err
	}
	return records.Save(w, recapKeys.Key(guild, recap.ID), recap)
}

func pruneRecaps(_ kv.Reader, guild uint64, now time.Time) ([]records.Revision, error) {
	return []records.Revision{{Keys: recapKeys.Key(guild).All(), Match: func(pair kv.Pair) bool {
		recap, _ := records.Decode[model.Recap](pair.Value) // A damaged one has no expiry, and goes.
		return !now.Before(recap.Expires)
	}, Change: records.Delete}}, nil
}

// forgetInRecap blanks a player's entries, and reports whether there were any.
func forgetInRecap(r *model.Recap, player uint64) bool {
	theirs := func(entry model.RecapEntry) bool { return entry.Player.ID == player }
	found := slices.ContainsFunc(r.Entries, theirs)
	for i, entry := range r.Entries {
		if theirs(entry) {
			r.Entries[i] = model.RecapEntry{}
		}
	}
	return found
}

func blankRecaps(guild, player uint64) records.Revision {
	return records.Editing(recapKeys.Key(guild).All(), func(recap *model.Recap) bool { return forgetInRecap(recap, player) })
}

func namedByRecap(pair kv.Pair) (named []model.Player) {
	recap, _ := records.Decode[model.Recap](pair.Value)
	for _, entry := range recap.Entries {
		named = append(named, entry.Player)
	}
	return named
}

func (s *Store) exportRecaps(ctx context.Context, guild, player uint64, to *records.Export) error {
	var recaps []personalRecap
	err := s.db.BackgroundScanner(ctx).Each(recapKeys.Key(guild).All(), func(pair kv.Pair) error {
		recap := records.DecodeOrSkip[model.Recap](s.db, pair)
		for _, entry := range recap.Entries {
			if entry.Player.ID == player {
				recaps = append(recaps, personalRecap{entry.Player.Name, entry.Data, recap.Expires})
			}
		}
		return nil
	})
	return errors.Join(err, records.AddField(to, "reports", recaps))
}
