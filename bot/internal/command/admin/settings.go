package admin

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

const (
	maxIdleMinutes = 24 * 60
	maxDailyLimit  = 1000
	// maxChannels keeps the list of allowed channels within one message.
	maxChannels = 50
)

// A setting is an option of /parlor settings, and what it does. Its value has
// passed the option's checks.
type setting struct {
	command.Option
	apply func(s *storage.Settings, value string) error
}

// settings are applied in this order, so that a channel is added before another
// is removed.
func (a *Admin) settings() []setting {
	looks := []string{string(games.Gallows), string(games.Gentle), string(games.Text)}
	return []setting{
		{command.Option{Type: command.Channel, Name: "add_channel", About: text.New("about.settings_add_channel")}, addChannel},
		{command.Option{Type: command.Channel, Name: "remove_channel", About: text.New("about.settings_remove_channel")}, removeChannel},
		{command.Option{Type: command.Bool, Name: "all_channels", About: text.New("about.settings_all_channels")}, allowAllChannels},
		{
			command.Option{Type: command.Text, Name: "turn_on", About: text.New("about.settings_turn_on"), Choices: policy.Switches()},
			func(s *storage.Settings, game string) error { s.GamesOff = without(s.GamesOff, game); return nil },
		},
		{
			command.Option{Type: command.Text, Name: "turn_off", About: text.New("about.settings_turn_off"), Choices: policy.Switches()},
			func(s *storage.Settings, game string) error {
				s.GamesOff = append(without(s.GamesOff, game), game)
				return nil
			},
		},
		{
			command.Option{Type: command.Number, Name: "idle_minutes", About: text.New("about.settings_idle_minutes"), Min: 1, Max: maxIdleMinutes},
			func(s *storage.Settings, n string) (err error) { s.IdleMinutes, err = strconv.Atoi(n); return err },
		},
		{
			command.Option{Type: command.Number, Name: "daily_limit", About: text.New("about.settings_daily_limit"), Min: 1, Max: maxDailyLimit},
			func(s *storage.Settings, n string) (err error) { s.DailyLimit, err = strconv.Atoi(n); return err },
		},
		{
			command.Option{Type: command.Text, Name: "leaderboards", About: text.New("about.settings_leaderboards"), Choices: []string{"everyone", "admins"}},
			func(s *storage.Settings, who string) error { s.AdminStandings = who == "admins"; return nil },
		},
		{
			command.Option{Type: command.Text, Name: "look", About: text.New("about.settings_look"), Choices: looks},
			func(s *storage.Settings, look string) error { s.Look = look; return nil },
		},
		{
			command.Option{Type: command.Bool, Name: "colour", About: text.New("about.settings_colour")},
			func(s *storage.Settings, on string) error { s.NoColour = on != "true"; return nil },
		},
		{command.Option{Type: command.Bool, Name: "chat_guesses", About: text.New("about.settings_chat_guesses")}, a.setChatGuesses},
	}
}

func (a *Admin) settingsCommand() command.Command {
	c := command.Command{Name: "settings", About: text.New("about.settings"), Route: request.ForAdmin(a.changeSettings)}
	for _, s := range a.settings() {
		c.Options = append(c.Options, s.Option)
	}
	return c
}

func (a *Admin) changeSettings(ctx context.Context, r *request.Request) error {
	if len(r.Interaction.Options) == 0 {
		r.Tell(a.describe(text.New("settings.title"), r.Settings)...)
		return nil
	}
	saved, err := a.Store.ChangeSettings(ctx, r.Place.Guild, func(s *storage.Settings) error {
		for _, setting := range a.settings() {
			if value := r.Option(setting.Name); value != "" {
				if err := setting.apply(s, value); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err == nil {
		a.OnSettings(r.Place.Guild, saved)
		r.Tell(a.describe(text.New("settings.saved"), saved)...)
	}
	return err
}

func channelID(value string) discord.ID {
	id, _ := strconv.ParseUint(value, 10, 64) // Discord has checked it.
	return id
}

func addChannel(s *storage.Settings, value string) error {
	channel := channelID(value)
	if s.Channels = append(without(s.Channels, channel), channel); len(s.Channels) > maxChannels {
		return text.New("settings.too_many_channels").Int("Max", maxChannels).Err()
	}
	return nil
}

func removeChannel(s *storage.Settings, value string) error {
	channel := channelID(value)
	if !slices.Contains(s.Channels, channel) {
		return text.New("settings.channel_not_listed").Err()
	}
	if s.Channels = without(s.Channels, channel); len(s.Channels) == 0 {
		return text.New("settings.last_channel").Err()
	}
	return nil
}

func allowAllChannels(s *storage.Settings, on string) error {
	if on != "true" {
		return text.New("settings.use_add_channel").Err()
	}
	s.Channels = nil
	return nil
}

func (a *Admin) setChatGuesses(s *storage.Settings, on string) error {
	if s.ChatGuesses = on == "true"; s.ChatGuesses && !a.App.MessageContent {
		return text.New("settings.no_intent").Err()
	}
	return nil
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func (a *Admin) describe(title text.Message, s storage.Settings) []text.Message {
	channels, switches := text.New("settings.channels_all"), text.New("settings.games_all")
	viewers, chat := text.New("settings.leaderboards_everyone"), text.New("settings.chat_off")
	lookName := cmp.Or(s.Look, string(games.Gallows))
	look := text.New("settings.look_colour").With("Look", lookName)
	if len(s.Channels) > 0 {
		channels = text.New("settings.channels").With("Channels", format.Channels(s.Channels))
	}
	if len(s.GamesOff) > 0 {
		switches = text.New("settings.games_off").With("Games", strings.Join(s.GamesOff, ", "))
	}
	if s.AdminStandings {
		viewers = text.New("settings.leaderboards_admins")
	}
	if s.NoColour {
		look = text.New("settings.look_plain").With("Look", lookName)
	}
	switch {
	case s.ChatGuesses && a.App.MessageContent:
		chat = text.New("settings.chat_on")
	case s.ChatGuesses:
		chat = text.New("settings.chat_broken")
	}
	return []text.Message{
		title, channels, switches,
		text.New("settings.idle").Count(int(policy.IdleTime(s).Minutes())),
		text.New("settings.daily_limit").Count(policy.DailyLimit(s)),
		viewers, look, chat, text.New("settings.how"),
	}
}
