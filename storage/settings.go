package storage

import (
	"context"

	"parlor/storage/internal/kv"
)

// Settings are a server's choices. The zero value of each is the default.
type Settings struct {
	// Channels are where games are allowed. None means everywhere.
	Channels []ID `json:"channels,omitempty"`
	// GamesOff names the commands that are turned off.
	GamesOff    []string `json:"games_off,omitempty"`
	IdleMinutes int      `json:"idle_minutes,omitempty"`
	DailyLimit  int      `json:"daily_limit,omitempty"`
	// AdminStandings shows leaderboards to admins only.
	AdminStandings bool   `json:"admin_standings,omitempty"`
	Look           string `json:"look,omitempty"`
	NoColour       bool   `json:"no_colour,omitempty"`
	// ChatGuesses makes a bare letter or number in chat a guess.
	ChatGuesses bool `json:"chat_guesses,omitempty"`
	// Blocked are the server's own additions to the word filter.
	Blocked []string `json:"blocked,omitempty"`
}

// Settings returns a server's settings.
func (s *Store) Settings(ctx context.Context, guild ID) (Settings, error) {
	return view(ctx, s, func(r kv.Reader) (Settings, error) {
		settings, _, err := load[Settings](r, settingsKeys.key(guild))
		return settings, err
	})
}

// ChangeSettings saves and returns what change makes of a server's settings.
// change must be quick; if it returns an error, nothing is saved. Damaged
// settings start again from the defaults.
func (s *Store) ChangeSettings(ctx context.Context, guild ID, change func(*Settings) error) (Settings, error) {
	var settings Settings
	err := s.administer(ctx, guild, func(w kv.Writer) (err error) {
		if settings, _, err = loadOrSkip[Settings](s, w, settingsKeys.key(guild)); err != nil {
			return err
		}
		if err := change(&settings); err != nil {
			return err
		}
		return save(w, settingsKeys.key(guild), settings)
	})
	return settings, err
}
