package storage

import (
	"context"
	"time"

	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/servers"
)

// Undo reverses the logged action whose audit.Undo has an id. It changes nothing if it
// returns ErrNotFound, audit.ErrDone, audit.ErrMovedOn or scores.ErrTooFewPoints.
func (s *Store) Undo(ctx context.Context, guild ID, id uint64, now time.Time) error {
	return s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		action, err := s.Audit.MarkUndone(w, guild, id)
		switch undo := action.Undo; {
		case err != nil:
			return err
		case undo.Adjustment != 0:
			return s.Scores.SetVoided(w, guild, action.Target.ID, undo.Adjustment, true, now)
		case undo.Void != 0:
			return s.Scores.SetVoided(w, guild, action.Target.ID, undo.Void, false, now)
		case undo.Season.Number != 0:
			return s.Scores.UndoSeason(w, guild, undo.Season, now)
		}
		_, _, err = s.changeSettings(w, guild, now, func(settings *servers.Settings) error {
			former, exact := settings.Without(action.Undo.Settings)
			if !exact || settings.Damaged {
				return audit.ErrMovedOn
			}
			*settings = former
			return nil
		})
		return err
	})
}
