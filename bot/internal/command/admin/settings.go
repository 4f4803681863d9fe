package admin

import (
	"cmp"
	"slices"
	"strconv"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/servers"
)

const (
	maxIdleMinutes  = 24 * 60
	maxDailyLimit   = 1000
	maxNewcomerDays = 365
	// maxChannels keeps the list of allowed channels within one message.
	maxChannels = 50
)

// The options that are named elsewhere too.
const (
	ZoneOption         = "timezone"
	LanguageOption     = "language"
	ChampionRoleOption = "champion_role"
	ChampionOption     = "champion"
	managerRoleOption  = "manager_role"
)

// Settings declares a server's settings, which change s. A channel is added before
// another is removed, and a role is set before what depends on it.
func (a *Admin) Settings(r *request.Request, s *servers.Settings) panel.Settings {
	return slices.Concat(channelSettings(s), gameSettings(r, s), a.boardSettings(s), panel.Settings{zoneSetting(r, s)}, roleSettings(s), panel.Settings{{
		Option: command.Option{Type: command.Text, Name: LanguageOption, About: text.New("about.settings_language"), Choices: text.Tags(text.Languages())},
		Label:  text.New("settings.language"), Values: []string{string(policy.Language(*s))},
		Set: func(given discord.Option) error { s.Language = given.Value; return nil },
	}})
}

func channelSettings(s *servers.Settings) panel.Settings {
	allowed := text.Verbatim(format.Channels(s.Channels...))
	if len(s.Channels) == 0 {
		allowed = text.New("settings.channels_all")
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Channel, Name: "add_channel", About: text.New("about.settings_add_channel")},
		Label:  text.New("settings.channels"), Says: allowed, Prompt: text.New("settings.add_channel"),
		Set: func(given discord.Option) error { return addChannel(s, gameChannel(given)) },
	}, {
		Option: command.Option{Type: command.Channel, Name: "remove_channel", About: text.New("about.settings_remove_channel")},
		Prompt: text.New("settings.remove_channel"), Hidden: len(s.Channels) < 2,
		Set: func(given discord.Option) error { return removeChannel(s, gameChannel(given)) },
	}, {
		Option: command.Option{Type: command.Bool, Name: "all_channels", About: text.New("about.settings_all_channels")},
		Prompt: text.New("settings.all_channels"), Hidden: len(s.Channels) == 0,
		Set: func(given discord.Option) error {
			if given.Value != "true" {
				return text.New("settings.use_add_channel").Err()
			}
			s.Channels = nil
			return nil
		},
	}}
}

func gameSettings(r *request.Request, s *servers.Settings) panel.Settings {
	on, idle, limit := without(policy.Switches(), s.GamesOff...), int(policy.IdleTime(*s).Minutes()), policy.DailyLimit(*s)
	games, viewers := text.New("settings.games_all"), "everyone"
	if len(s.GamesOff) > 0 {
		games = text.New("settings.games_off").Nest("Games", text.Choices(s.GamesOff))
	}
	if s.AdminStandings {
		viewers = "admins"
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Text, Name: "turn_on", About: text.New("about.settings_turn_on"), Choices: policy.Switches()},
		Prompt: text.New("settings.turn_on"), Several: true, Hidden: len(s.GamesOff) == 0,
		Offers: func() []screen.Choice { return panel.Choices(r, s.GamesOff) },
		Set:    func(given discord.Option) error { s.GamesOff = without(s.GamesOff, panel.Values(given)...); return nil },
	}, {
		Option: command.Option{Type: command.Text, Name: "turn_off", About: text.New("about.settings_turn_off"), Choices: policy.Switches()},
		Label:  text.New("settings.games"), Says: games, Prompt: text.New("settings.turn_off"), Several: true, Hidden: len(on) == 0,
		Offers: func() []screen.Choice { return panel.Choices(r, on) },
		Set: func(given discord.Option) error {
			s.GamesOff = append(without(s.GamesOff, panel.Values(given)...), panel.Values(given)...)
			return nil
		},
	}, {
		Option: command.Option{Type: command.Number, Name: "idle_minutes", About: text.New("about.settings_idle_minutes"), Min: 1, Max: maxIdleMinutes},
		Label:  text.New("settings.idle"), Values: []string{strconv.Itoa(idle)}, Says: text.New("settings.minutes").Count(idle), Explained: true,
		Set: func(given discord.Option) (err error) { s.IdleMinutes, err = strconv.Atoi(given.Value); return err },
	}, {
		Option: command.Option{Type: command.Number, Name: "daily_limit", About: text.New("about.settings_daily_limit"), Min: 1, Max: maxDailyLimit},
		Label:  text.New("settings.daily_limit"), Values: []string{strconv.Itoa(limit)}, Says: text.New("settings.of_each").Count(limit), Explained: true,
		Set: func(given discord.Option) (err error) { s.DailyLimit, err = strconv.Atoi(given.Value); return err },
	}, {
		Option: command.Option{Type: command.Number, Name: "newcomer_days", About: text.New("about.settings_newcomer_days"), Max: maxNewcomerDays},
		Label:  text.New("newcomer.setting"), Values: []string{strconv.Itoa(s.NewcomerDays)}, Says: newcomersWait(s.NewcomerDays), Explained: true,
		Set: func(given discord.Option) (err error) { s.NewcomerDays, err = strconv.Atoi(given.Value); return err },
	}, {
		Option: command.Option{Type: command.Text, Name: "leaderboards", About: text.New("about.settings_leaderboards"), Choices: []string{"everyone", "admins"}},
		Label:  text.New("settings.leaderboards"), Values: []string{viewers}, Explained: true,
		Set: func(given discord.Option) error { s.AdminStandings = given.Value == "admins"; return nil },
	}}
}

func newcomersWait(days int) text.Message {
	if days == 0 {
		return text.New("newcomer.at_once")
	}
	return text.New("newcomer.after").Count(days)
}

func (a *Admin) boardSettings(s *servers.Settings) panel.Settings {
	var broken text.Message
	if s.ChatGuesses && !a.App.MessageContent {
		broken = text.New("settings.chat_broken")
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Text, Name: "look", About: text.New("about.settings_look"), Choices: policy.Looks()},
		Label:  text.New("settings.look"), Values: []string{cmp.Or(s.Look, string(layout.Gallows))}, Explained: true,
		Set: func(given discord.Option) error { s.Look = given.Value; return nil },
	}, {
		Option: command.Option{Type: command.Bool, Name: "colour", About: text.New("about.settings_colour")},
		Label:  text.New("settings.colour"), Values: panel.Flag(!s.NoColour), Explained: true,
		Set: func(given discord.Option) error { s.NoColour = given.Value != "true"; return nil },
	}, {
		Option: command.Option{Type: command.Bool, Name: "chat_guesses", About: text.New("about.settings_chat_guesses")},
		Label:  text.New("settings.chat"), Values: panel.Flag(s.ChatGuesses), Says: broken, Explained: true,
		Set: func(given discord.Option) error {
			if s.ChatGuesses = given.Value == "true"; s.ChatGuesses && !a.App.MessageContent {
				return text.New("settings.no_intent").Err()
			}
			return nil
		},
	}}
}

// gameChannel takes a thread for its parent, which it follows.
func gameChannel(given discord.Option) discord.ID {
	return cmp.Or(given.Channel.Parent, given.Channel.ID)
}

func addChannel(s *servers.Settings, channel discord.ID) error {
	if s.Channels = append(without(s.Channels, channel), channel); len(s.Channels) > maxChannels {
		return text.New("settings.too_many_channels").Int("Max", maxChannels).Err()
	}
	return nil
}

func removeChannel(s *servers.Settings, channel discord.ID) error {
	if !slices.Contains(s.Channels, channel) {
		return text.New("settings.channel_not_listed").Err()
	}
	if s.Channels = without(s.Channels, channel); len(s.Channels) == 0 {
		return text.New("settings.last_channel").Err()
	}
	return nil
}

func without[T comparable](list []T, items ...T) []T {
	return slices.DeleteFunc(list, func(item T) bool { return slices.Contains(items, item) })
}
