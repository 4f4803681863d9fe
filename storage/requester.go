package storage

import (
	"context"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/servers"
)

// A Requester is what every request needs to know about its server and its player.
type Requester struct {
	Settings    servers.Settings
	Preferences players.Preferences
	// Banned and Left are as SetBanned and Scores.SetLeft made them.
	Banned, Left bool
}

// Requester reads a Requester in one round trip. player may be zero.
func (s *Store) Requester(ctx context.Context, guild, player ID) (Requester, error) {
	return records.View(ctx, s.db, func(r kv.Reader) Requester {
		found := r.GetAll(servers.SettingsKey(guild), players.PreferencesKey(player), s.Players.BanKey(guild, player), players.ProfileKey(guild, player))
		return Requester{
			Settings:    s.Servers.DecodeSettings(found[0]),
			Preferences: records.OrZero[players.Preferences](s.db, found[1]),
			Banned:      found[2].Present(),
			Left:        records.OrZero[players.Summary](s.db, found[3]).Left,
		}
	})
}
