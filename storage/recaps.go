package storage

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// Recap returns a recap, or ErrNotFound if it has expired by then or is damaged.
func (s *Store) Recap(ctx context.Context, guild, id ID, at time.Time) (model.Recap, error) {
	return view(ctx, s, func(r kv.Reader) (model.Recap, error) {
		recap, _, err := loadOrSkip[model.Recap](s, r, recapKeys.key(guild, id))
		if err == nil && !at.Before(recap.Expires) {
			return model.Recap{}, ErrNotFound
		}
		return recap, err
	})
}

func (s *Store) saveRecap(w kv.Writer, change Change) error {
	if change.Recap == nil {
		return nil
	}
	var players []model.Player
	for _, entry := range change.Recap.Entries {
		if len(entry.Data) > 0 && !json.Valid(entry.Data) {
			return errors.New("a recap's entry must be JSON")
		}
		players = append(players, entry.Player)
	}
	if err := s.registerPlayers(w, change.Guild, players...); err != nil {
		return err
	}
	return save(w, recapKeys.key(change.Guild, change.Recap.ID), change.Recap)
}

func pruneRecaps(_ kv.Reader, guild ID, now time.Time) ([]revision, error) {
	return []revision{{recapKeys.key(guild).all(), func(pair kv.Pair) bool {
		recap, _ := decode[model.Recap](pair.Value) // A damaged one has no expiry, and goes.
		return !now.Before(recap.Expires)
	}, deleteRecord}}, nil
}

// forgetInRecap blanks a player's entries, and reports whether there were any.
func forgetInRecap(r *model.Recap, player ID) bool {
	theirs := func(entry model.RecapEntry) bool { return entry.Player.ID == player }
	found := slices.ContainsFunc(r.Entries, theirs)
	for i, entry := range r.Entries {
		if theirs(entry) {
			r.Entries[i] = model.RecapEntry{}
		}
	}
	return found
}
