package storage

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

// ChangeSettings saves and returns what change makes of a server's settings, with
// all that follows from a new Zone or champion. change must be quick; if it returns
// an error, nothing is saved. An unknown Zone is ErrNotFound.
func (s *Store) ChangeSettings(ctx context.Context, guild ID, now time.Time, change func(*servers.Settings) error) (settings servers.Settings, err error) {
	err = s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		var changes []servers.Change
		settings, changes, err = s.changeSettings(w, guild, now, change)
		if slices.ContainsFunc(changes, isFinal) {
			changes = nil
		}
		audit.AllowUndo(ctx, audit.Undo{Settings: changes})
		return err
	})
	return settings, err
}

// isFinal reports a change that has no Undo. Damage is not to be brought back, and the
// log is no place for whole lists of words.
func isFinal(change servers.Change) bool {
	return change.Name == "damaged" || change.Name == "blocked" || change.Name == "allowed"
}

func (s *Store) changeSettings(w kv.Writer, guild ID, now time.Time, change func(*servers.Settings) error) (servers.Settings, []servers.Change, error) {
	old := s.Servers.LoadSettings(w, guild)
	before := old.Snapshot() // change may write over old's lists.
	settings, err := servers.SaveSettings(w, guild, old, now, change)
	if err != nil {
		return settings, nil, err
	}
	if settings.Zone != old.Zone {
		s.Scores.Rezone(w, guild, old, settings, now)
		s.Schedules.Rezone(w, guild, now)
	}
	return settings, before.ChangesTo(settings.Snapshot()), s.Champions.FollowSettings(w, guild, old, settings, now)
}

// SetBanned bars a player from playing in a server, and vacates their seats there, or
// lets them play again. Requester reports it, and Forget does not lift it.
func (s *Store) SetBanned(ctx context.Context, guild ID, player model.Player, banned bool) error {
	err := s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		records.Mark(w, s.Players.BanKey(guild, player.ID), banned)
		s.Players.Register(w, guild, player)
		return nil
	})
	if err != nil || !banned {
		return err
	}
	return s.db.Revise(ctx, s.db.UpdateAlone, guild, s.Sessions.Vacate(guild, player.ID))
}
