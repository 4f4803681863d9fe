package servers

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Settings are a server's choices. The zero value of each is the default.
type Settings struct {
	// Channels are where games are allowed. None means everywhere.
	Channels []uint64 `json:"channels,omitempty"`
	// GamesOff names the commands that are turned off.
	GamesOff    []string `json:"games_off,omitempty"`
	IdleMinutes int      `json:"idle_minutes,omitempty"`
	DailyLimit  int      `json:"daily_limit,omitempty"`
	// NewcomerDays is how long a member plays before they earn points.
	NewcomerDays int `json:"newcomer_days,omitempty"`
	// AdminStandings shows leaderboards to admins only.
	AdminStandings bool   `json:"admin_standings,omitempty"`
	Look           string `json:"look,omitempty"`
	NoColour       bool   `json:"no_colour,omitempty"`
	// Language is that of shared boards, as a tag such as "es".
	Language string `json:"language,omitempty"`
	// ChatGuesses makes a bare letter or number in chat a guess.
	ChatGuesses bool `json:"chat_guesses,omitempty"`
	// Blocked are the server's own additions to the word filter.
	Blocked []string `json:"blocked,omitempty"`
	// Allowed are words of the built-in filter that the server lets through.
	Allowed []string `json:"allowed,omitempty"`
	// ChampionRole goes to the winners of each season, or each week if ChampionWeekly.
	ChampionRole   uint64 `json:"champion_role,omitempty"`
	ChampionWeekly bool   `json:"champion_weekly,omitempty"`
	// ManagerRole may run the bot without Manage Server.
	ManagerRole uint64 `json:"manager_role,omitempty"`
	// Zone is an IANA time zone, or empty for UTC.
	Zone string `json:"zone,omitempty"`
	// Damaged says that the server's settings were lost, so these may allow more than
	// its admins want. It stays, through other changes, until it is cleared.
	Damaged bool `json:"damaged,omitempty"`

	change zoneChange
}

// IsNewcomer reports whether somebody who joined the server at a time earns nothing yet.
func (s Settings) IsNewcomer(joined, now time.Time) bool {
	return s.NewcomerDays > 0 && now.Before(s.EarnsFrom(joined))
}

// EarnsFrom returns when somebody who joined the server at a time begins to earn points.
func (s Settings) EarnsFrom(joined time.Time) time.Time {
	return joined.Add(time.Duration(s.NewcomerDays) * records.Day)
}

// lostSettings stand in for damaged ones.
func lostSettings() Settings { return Settings{Damaged: true, AdminStandings: true} }

type storedSettings struct {
	Settings
	Change zoneChange `json:"zone_change,omitzero"`
}

func (s Settings) stored() storedSettings { return storedSettings{s, s.change} }

// Settings returns a server's settings.
func (s *Store) Settings(ctx context.Context, guild uint64) (Settings, error) {
	return records.View(ctx, s.db, func(r kv.Reader) Settings { return s.LoadSettings(r, guild) })
}

// LoadSettings is Settings within a transaction.
func (s *Store) LoadSettings(r kv.Reader, guild uint64) Settings {
	return s.DecodeSettings(r.Get(SettingsKey(guild)))
}

// SettingsKey lets the settings be read in one round trip with other records.
func SettingsKey(guild uint64) records.Key { return settingsKeys.Key(guild) }

// DecodeSettings reads what was found at SettingsKey.
func (s *Store) DecodeSettings(pair kv.Pair) Settings {
	stored, found := records.Optional[storedSettings](s.db, pair)
	if !found && pair.Present() {
		return lostSettings()
	}
	stored.change = stored.Change
	return stored.Settings
}

// SaveSettings saves and returns what change makes of a server's old settings. An
// unknown Zone is ErrNotFound.
func SaveSettings(w kv.Writer, guild uint64, old Settings, now time.Time, change func(*Settings) error) (Settings, error) {
	settings := old
	if err := change(&settings); err != nil {
		return settings, err
	}
	zone := settings.Zone
	settings.Zone, settings.change = old.Zone, old.change
	if zone != old.Zone {
		if _, err := loadLocation(zone); err != nil {
			return settings, err
		}
		settings.moveTo(zone, now, excusedDates(w, guild, settings))
	}
	records.Save(w, settingsKeys.Key(guild), settings.stored())
	return settings, nil
}
