package storage

import (
	"context"
	"errors"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/servers"
)

// ChangeSettings saves and returns what change makes of a server's settings, with
// all that follows from a new Zone or champion. change must be quick; if it returns
// an error, nothing is saved. An unknown Zone is ErrNotFound.
func (s *Store) ChangeSettings(ctx context.Context, guild ID, now time.Time, change func(*servers.Settings) error) (servers.Settings, error) {
	var settings servers.Settings
	err := s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		old, err := s.Servers.LoadSettings(w, guild)
		if err != nil {
			return err
		}
		if settings, err = servers.SaveSettings(w, guild, old, now, change); err != nil {
			return err
		}
		if settings.Zone != old.Zone {
			if err := errors.Join(s.Scores.Rezone(w, guild, old, settings, now), s.Schedules.Rezone(w, guild, now)); err != nil {
				return err
			}
		}
		return s.Champions.FollowSettings(w, guild, old, settings, now)
	})
	return settings, err
}

// SetBanned bars a player from playing in a server, and vacates their seats there, or
// lets them play again. Requester reports it, and Forget does not lift it.
func (s *Store) SetBanned(ctx context.Context, guild ID, player model.Player, banned bool) error {
	err := s.Audit.Administer(ctx, guild, func(w kv.Writer) error {
		records.Mark(w, s.Players.BanKey(guild, player.ID), banned)
		return s.Players.Register(w, guild, player)
	})
	if err != nil || !banned {
		return err
	}
	return s.db.Revise(ctx, s.db.UpdateAlone, guild, s.Sessions.Vacate(guild, player.ID))
}
