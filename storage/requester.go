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
	found, err := records.View(ctx, s.db, func(r kv.Reader) ([]kv.Pair, error) {
		return r.GetAll([][]byte{
			servers.SettingsKey(guild), players.PreferencesKey(player), s.Players.BanKey(guild, player), players.ProfileKey(guild, player),
		})
	})
	if err != nil {
		return Requester{}, err
	}
	return Requester{
		Settings:    s.Servers.DecodeSettings(found[0]),
		Preferences: records.DecodeOrSkip[players.Preferences](s.db, found[1]),
		Banned:      records.Present(found[2]),
		Left:        records.DecodeOrSkip[players.Summary](s.db, found[3]).Left,
	}, nil
}
