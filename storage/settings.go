package storage

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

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
	// Language is that of shared boards, as a tag such as "es".
	Language string `json:"language,omitempty"`
	// ChatGuesses makes a bare letter or number in chat a guess.
	ChatGuesses bool `json:"chat_guesses,omitempty"`
	// Blocked are the server's own additions to the word filter.
	Blocked []string `json:"blocked,omitempty"`
	// Allowed are words of the built-in filter that the server lets through.
	Allowed []string `json:"allowed,omitempty"`
	// ChampionRole goes to the winners of each season, or each week if ChampionWeekly.
	ChampionRole   ID   `json:"champion_role,omitempty"`
	ChampionWeekly bool `json:"champion_weekly,omitempty"`
	// ManagerRole may run the bot without Manage Server.
	ManagerRole ID `json:"manager_role,omitempty"`
	// Zone is an IANA time zone, or empty for UTC.
	Zone string `json:"zone,omitempty"`
	// Damaged says that the server's settings were lost, so these may allow more than
	// its admins want. It stays, through other changes, until it is cleared.
	Damaged bool `json:"damaged,omitempty"`

	change zoneChange
}

// lostSettings stand in for damaged ones.
func lostSettings() Settings { return Settings{Damaged: true, AdminStandings: true} }

type storedSettings struct {
	Settings
	Change zoneChange `json:"zone_change,omitzero"`
}

func (s Settings) stored() storedSettings { return storedSettings{s, s.change} }

func (s storedSettings) settings() Settings {
	s.Zone, s.change = cmp.Or(meantZones[s.Zone], s.Zone), s.Change
	return s.Settings
}

// Settings returns a server's settings.
func (s *Store) Settings(ctx context.Context, guild ID) (Settings, error) {
	return view(ctx, s, func(r kv.Reader) (Settings, error) { return s.loadSettings(r, guild) })
}

func (s *Store) loadSettings(r kv.Reader, guild ID) (Settings, error) {
	found, err := r.GetAll([][]byte{settingsKeys.key(guild)})
	if err != nil {
		return Settings{}, err
	}
	return s.decodeSettings(found[0]), nil
}

func (s *Store) decodeSettings(pair kv.Pair) Settings {
	if !present(pair) {
		return Settings{}
	}
	stored, err := decode[storedSettings](pair.Value)
	if s.damaged(pair.Key, err) {
		return lostSettings()
	}
	return stored.settings()
}

// salvage returns what a backup holds in the place of a damaged record, or nil to
// leave it out. Leaving out one of these would lift the limits that it sets.
func salvage(k []byte) []byte {
	switch keyspace(k[0]) {
	case settingsKeys:
		lost, _ := json.Marshal(lostSettings().stored()) // Settings always encode.
		return lost
	case banKeys, exclusionKeys:
		return []byte{}
	}
	return nil
}

// ChangeSettings saves and returns what change makes of a server's settings, with
// all that follows from a new Zone or champion. change must be quick; if it returns
// an error, nothing is saved. An unknown Zone is ErrNotFound.
func (s *Store) ChangeSettings(ctx context.Context, guild ID, now time.Time, change func(*Settings) error) (Settings, error) {
	var settings Settings
	err := s.administer(ctx, guild, func(w kv.Writer) error {
		old, err := s.loadSettings(w, guild)
		if err != nil {
			return err
		}
		settings = old
		if err := change(&settings); err != nil {
			return err
		}
		zone := settings.Zone
		settings.Zone, settings.change = old.Zone, old.change
		if zone == old.Zone {
			err = save(w, settingsKeys.key(guild), settings.stored())
		} else {
			err = s.saveInZone(w, guild, &settings, zone, now)
		}
		if err != nil {
			return err
		}
		return s.followChampionSettings(w, guild, old, settings, now)
	})
	return settings, err
}
