package players

import (
	"context"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Preferences are one player's choices, in every server and in direct messages.
// The zero value of each leaves the choice to the server.
type Preferences struct {
	Look   string `json:"look,omitempty"`
	Colour *bool  `json:"colour,omitempty"`
	// Language is a tag such as "es". Without one, it is the player's own on Discord.
	Language string `json:"language,omitempty"`
}

// Preferences returns a player's preferences. Damaged ones count as none.
func (s *Store) Preferences(ctx context.Context, player uint64) (Preferences, error) {
	return records.Get[Preferences](ctx, s.db, PreferencesKey(player))
}

// ChangePreferences saves and returns what change makes of a player's
// preferences. change must be quick.
func (s *Store) ChangePreferences(ctx context.Context, player uint64, change func(*Preferences)) (Preferences, error) {
	var preferences Preferences
	k := PreferencesKey(player)
	// Any process may serve this player, so the write must exclude the others.
	err := s.db.UpdateAlone(ctx, player, func(w kv.Writer) error {
		preferences = records.OrZero[Preferences](s.db, w.Get(k))
		if change(&preferences); preferences == (Preferences{}) {
			w.Delete(k)
		} else {
			records.Save(w, k, preferences)
		}
		return nil
	})
	return preferences, err
}

// PreferencesKey lets preferences be read in one round trip with other records.
func PreferencesKey(player uint64) records.Key { return preferenceKeys.Key(player) }
