package admin

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/servers"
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
	apply func(s *servers.Settings, given discord.Option) error
}

// settings are applied in this order, so that a channel is added before another
// is removed.
func (a *Admin) settings() []setting {
	return []setting{
		{command.Option{Type: command.Channel, Name: "add_channel", About: text.New("about.settings_add_channel")}, addChannel},
		{command.Option{Type: command.Channel, Name: "remove_channel", About: text.New("about.settings_remove_channel")}, removeChannel},
		{command.Option{Type: command.Bool, Name: "all_channels", About: text.New("about.settings_all_channels")}, allowAllChannels},
		{
			command.Option{Type: command.Text, Name: "turn_on", About: text.New("about.settings_turn_on"), Choices: policy.Switches()},
			func(s *servers.Settings, given discord.Option) error {
				s.GamesOff = without(s.GamesOff, given.Value)
				return nil
			},
		},
		{
			command.Option{Type: command.Text, Name: "turn_off", About: text.New("about.settings_turn_off"), Choices: policy.Switches()},
			func(s *servers.Settings, given discord.Option) error {
				s.GamesOff = append(without(s.GamesOff, given.Value), given.Value)
				return nil
			},
		},
		{
			command.Option{Type: command.Number, Name: "idle_minutes", About: text.New("about.settings_idle_minutes"), Min: 1, Max: maxIdleMinutes},
			func(s *servers.Settings, given discord.Option) (err error) {
				s.IdleMinutes, err = strconv.Atoi(given.Value)
				return err
			},
		},
		{
			command.Option{Type: command.Number, Name: "daily_limit", About: text.New("about.settings_daily_limit"), Min: 1, Max: maxDailyLimit},
			func(s *servers.Settings, given discord.Option) (err error) {
				s.DailyLimit, err = strconv.Atoi(given.Value)
				return err
			},
		},
		{
			command.Option{Type: command.Text, Name: "leaderboards", About: text.New("about.settings_leaderboards"), Choices: []string{"everyone", "admins"}},
			func(s *servers.Settings, given discord.Option) error {
				s.AdminStandings = given.Value == "admins"
				return nil
			},
		},
		{
			command.Option{Type: command.Text, Name: "look", About: text.New("about.settings_look"), Choices: policy.Looks()},
			func(s *servers.Settings, given discord.Option) error { s.Look = given.Value; return nil },
		},
		{
			command.Option{Type: command.Bool, Name: "colour", About: text.New("about.settings_colour")},
			func(s *servers.Settings, given discord.Option) error { s.NoColour = given.Value != "true"; return nil },
		},
		{command.Option{Type: command.Bool, Name: "chat_guesses", About: text.New("about.settings_chat_guesses")}, a.setChatGuesses},
		{command.Option{Type: command.Text, Name: "timezone", About: text.New("about.settings_timezone"), Suggest: command.SuggestZones}, setZone},
		{command.Option{Type: command.Role, Name: championRoleOption, About: text.New("about.settings_champion_role")}, setChampionRole},
		{command.Option{Type: command.Text, Name: championOption, About: text.New("about.settings_champion"), Choices: []string{byWeek, bySeason, off}}, setChampion},
		{command.Option{Type: command.Bool, Name: "clear_manager_role", About: text.New("about.settings_clear_manager_role")}, clearManagerRole},
		{command.Option{Type: command.Role, Name: "manager_role", About: text.New("about.settings_manager_role")}, setManagerRole},
		{
			command.Option{Type: command.Text, Name: "language", About: text.New("about.settings_language"), Choices: text.Tags(text.Languages())},
			func(s *servers.Settings, given discord.Option) error { s.Language = given.Value; return nil },
		},
	}
}

func (a *Admin) settingsCommand() command.Command {
	c := command.Command{Name: "settings", About: text.New("about.settings"), Route: request.Logged(request.ForAdmin(a.changeSettings))}
	for _, s := range a.settings() {
		c.Options = append(c.Options, s.Option)
	}
	return c
}

func (a *Admin) changeSettings(ctx context.Context, r *request.Request) error {
	if len(r.Interaction.Options) == 0 {
		r.Tell(append(a.describe(text.New("settings.title"), r.Settings, r.Now), text.New("settings.how"))...)
		return nil
	}
	if err := a.checkRoles(ctx, r); err != nil {
		return err
	}
	saved, err := a.Store.ChangeSettings(ctx, r.Place.Guild, r.Now, func(s *servers.Settings) error {
		for _, setting := range a.settings() {
			if given := r.Interaction.Option(setting.Name); given.Value != "" {
				if err := setting.apply(s, given); err != nil {
					return err
				}
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	a.OnSettings(r.Place.Guild, saved)
	r.Settings = saved
	paused, _, _ := a.Problems(ctx, r) // The settings are saved, with or without this note.
	r.Tell(append(a.describe(text.New("settings.saved"), saved, r.Now), paused)...)
	return nil
}

// reopen takes an admin's word that damaged settings have been set again.
func (a *Admin) reopen(ctx context.Context, r *request.Request) error {
	r.Action.Command = "parlor settings"
	r.LogOption("reopen", "")
	saved, err := a.Store.ChangeSettings(ctx, r.Place.Guild, r.Now, func(s *servers.Settings) error {
		s.Damaged = false
		return nil
	})
	if err == nil {
		r.Replace(screen.New(r.Say(a.describe(text.New("damage.reopened"), saved, r.Now)...)))
	}
	return err
}

func setZone(s *servers.Settings, given discord.Option) error {
	const mostOffered = 5
	meant := policy.ZonesMeant(given.Value)
	switch len(meant) {
	case 0:
		return text.New("settings.unknown_zone").Err()
	case 1:
		s.Zone, _ = policy.Zone(given.Value)
		return nil
	}
	var names []string
	for _, zone := range meant[:min(len(meant), mostOffered)] {
		names = append(names, "`"+zone.Name+"`")
	}
	return text.New("clock.which_zone").With("Zones", strings.Join(names, ", ")).Err()
}

// gameChannel takes a thread for its parent, which it follows.
func gameChannel(given discord.Option) discord.ID {
	return cmp.Or(given.Channel.Parent, given.Channel.ID)
}

func addChannel(s *servers.Settings, given discord.Option) error {
	channel := gameChannel(given)
	if s.Channels = append(without(s.Channels, channel), channel); len(s.Channels) > maxChannels {
		return text.New("settings.too_many_channels").Int("Max", maxChannels).Err()
	}
	return nil
}

func removeChannel(s *servers.Settings, given discord.Option) error {
	channel := gameChannel(given)
	if !slices.Contains(s.Channels, channel) {
		return text.New("settings.channel_not_listed").Err()
	}
	if s.Channels = without(s.Channels, channel); len(s.Channels) == 0 {
		return text.New("settings.last_channel").Err()
	}
	return nil
}

func allowAllChannels(s *servers.Settings, given discord.Option) error {
	if given.Value != "true" {
		return text.New("settings.use_add_channel").Err()
	}
	s.Channels = nil
	return nil
}

func (a *Admin) setChatGuesses(s *servers.Settings, given discord.Option) error {
	if s.ChatGuesses = given.Value == "true"; s.ChatGuesses && !a.App.MessageContent {
		return text.New("settings.no_intent").Err()
	}
	return nil
}

func without[T comparable](list []T, items ...T) []T {
	return slices.DeleteFunc(list, func(item T) bool { return slices.Contains(items, item) })
}
