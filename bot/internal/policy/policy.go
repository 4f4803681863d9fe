// Package policy applies a server's settings, and knows their defaults.
package policy

import (
	"cmp"
	"slices"
	"time"

	"parlor/games/pack"

	"parlor/bot/internal/format"
	"parlor/bot/internal/place"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/storage/servers"
)

const (
	defaultIdleMinutes = 30
	defaultDailyLimit  = 10
)

// IdleTime returns how long a game may be left alone.
func IdleTime(s servers.Settings) time.Duration {
	return time.Duration(cmp.Or(s.IdleMinutes, defaultIdleMinutes)) * time.Minute
}

// DailyLimit returns how many games of each kind earn a player points in a day.
func DailyLimit(s servers.Settings) int { return cmp.Or(s.DailyLimit, defaultDailyLimit) }

// Looks returns the looks that a server or a player can choose.
func Looks() []string {
	return []string{string(layout.Gallows), string(layout.Gentle), string(layout.Text)}
}

// AllowsGamesIn reports whether games may start in a place. Threads follow their parent.
func AllowsGamesIn(s servers.Settings, p place.Place) bool {
	return len(s.Channels) == 0 || slices.Contains(s.Channels, cmp.Or(p.Parent, p.Channel))
}

// Switches returns what a server can turn off: each game, and some of their modes.
func Switches() []string {
	switches := games.All.Names()
	for _, command := range commands {
		for _, option := range command.Options {
			for _, value := range option.Switchable {
				if !slices.Contains(switches, value) {
					switches = append(switches, value)
				}
			}
		}
	}
	return switches
}

var commands = games.All.Commands()

// Game returns the declaration of a game, which is zero for one that has no command.
func Game(name string) engine.Command {
	if i := slices.IndexFunc(commands, func(c engine.Command) bool { return c.Name == name }); i >= 0 {
		return commands[i]
	}
	return engine.Command{}
}

// ErrDamaged refuses a game in a server whose settings were lost, as they may have ruled it out.
var ErrDamaged = text.New("damage.paused").Err()

// CheckStart returns a refusal if the settings do not let a game start in a place.
func CheckStart(s servers.Settings, p place.Place, name string, options engine.Options) error {
	game := Game(name)
	switch {
	case s.Damaged:
		return ErrDamaged
	case slices.Contains(s.GamesOff, game.Name):
		return text.New("start.game_off").With("Game", game.Name).Err()
	case !AllowsGamesIn(s, p):
		return text.New("start.wrong_channel").With("Channels", format.Channels(s.Channels...)).Err()
	}
	for _, option := range game.Options {
		if value := options[option.Name]; slices.Contains(option.Switchable, value) && slices.Contains(s.GamesOff, value) {
			return text.New("start.option_off").With("Option", option.Name).Nest("Value", text.Choice(value)).Err()
		}
	}
	return nil
}

// Language returns that of a server's shared boards. It is English until an admin
// chooses, so that no server changes by itself.
func Language(s servers.Settings) text.Language {
	return cmp.Or(text.Language(s.Language), text.English)
}

// Scene returns how a server's shared screens are drawn.
func Scene(s servers.Settings) engine.Scene {
	return engine.Scene{Look: layout.Look(s.Look), Colour: !s.NoColour, Language: Language(s)}
}

// Screening returns the filter that a server's own words must pass. Their language may be unknown.
func Screening(s servers.Settings, language text.Language) pack.Screening {
	return pack.Screening{Blocked: s.Blocked, Allowed: s.Allowed, Language: language, BoardLanguage: Language(s)}
}
