package storage

import (
	"context"

	"parlor/storage/internal/kv"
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
func (s *Store) Preferences(ctx context.Context, player ID) (Preferences, error) {
	return view(ctx, s, func(r kv.Reader) (Preferences, error) {
		preferences, _, err := loadOrSkip[Preferences](s, r, preferenceKeys.key(player))
		return preferences, err
	})
}

// ChangePreferences saves and returns what change makes of a player's
// preferences. change must be quick.
func (s *Store) ChangePreferences(ctx context.Context, player ID, change func(*Preferences)) (Preferences, error) {
	var preferences Preferences
	k := preferenceKeys.key(player)
	// Any process may serve this player, so the write must exclude the others.
	err := s.db.UpdateAlone(ctx, player, func(w kv.Writer) (err error) {
		if preferences, _, err = loadOrSkip[Preferences](s, w, k); err != nil {
			return err
		}
		if change(&preferences); preferences == (Preferences{}) {
			w.Delete(k)
			return nil
		}
		return save(w, k, preferences)
	})
	return preferences, err
}
