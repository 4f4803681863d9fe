package storage

import (
	"context"

	"parlor/storage/internal/kv"
)

// A Visit is what every request needs to know about its server and its player.
type Visit struct {
	Settings    Settings
	Preferences Preferences
	// Banned and Left are as SetBanned and SetLeft made them.
	Banned, Left bool
}

// Visit reads a Visit in one round trip. player may be zero.
func (s *Store) Visit(ctx context.Context, guild, player ID) (Visit, error) {
	found, err := view(ctx, s, func(r kv.Reader) ([]kv.Pair, error) {
		return r.GetAll([][]byte{settingsKeys.key(guild), preferenceKeys.key(player), s.banKey(guild, player), profileKeys.key(guild, player)})
	})
	if err != nil {
		return Visit{}, err
	}
	return Visit{
		Settings:    s.decodeSettings(found[0]),
		Preferences: decodeOrSkip[Preferences](s, found[1]),
		Banned:      present(found[2]),
		Left:        decodeOrSkip[profileSummary](s, found[3]).Left,
	}, nil
}
