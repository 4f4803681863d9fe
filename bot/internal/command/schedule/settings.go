package schedule

import (
	"maps"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/game"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage/schedules"
)

// The options that every schedule has.
const (
	whatOption    = "what"
	timeOption    = "time"
	dayOption     = "day"
	ChannelOption = "channel"
	PingOption    = "ping"
)

// Settings declares what every schedule has. They change s.
func Settings(r *request.Request, s *schedules.Schedule) panel.Settings {
	refuseTime := func() error { return text.New("schedule.has_no_time").Nest("What", text.Choice(s.What)).Err() }
	var kinds, days []string
	for _, kind := range Kinds() {
		kinds = append(kinds, kind.Name)
	}
	for _, day := range s.Days {
		days = append(days, dayName(day))
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Text, Name: whatOption, About: text.New("about.schedule_what"), Required: true, Choices: kinds},
		Label:  text.New("schedule.what"), Values: []string{s.What}, Says: KindOf(s.What).Title,
		Offers: func() (choices []screen.Choice) {
			for _, kind := range Kinds() {
				// One that runs all the time has no time or ping to hand over.
				if kind.Continuous == s.Continuous {
					choices = append(choices, panel.Choice(r, kind.Name, kind.Title))
				}
			}
			return choices
		},
		Hidden: s.Continuous,
		Set: func(given discord.Option) error {
			if kind := KindOf(given.Value); kind.Name != s.What {
				s.What, s.Lead, s.Continuous, s.Options, s.FromSetup = kind.Name, kind.Lead, kind.Continuous, nil, false
			}
			return nil
		},
	}, {
		Option: command.Option{Type: command.Text, Name: timeOption, About: text.New("about.schedule_time")},
		Label:  text.New("schedule.time"), Values: []string{formatTime(s.Minute)}, Hidden: s.Continuous,
		Offers: func() []screen.Choice { return screen.Choices(timeChoices(s.Minute)) },
		Set: func(given discord.Option) (err error) {
			if s.Continuous {
				return refuseTime()
			}
			s.Minute, err = parseTime(given.Value)
			return err
		},
	}, {
		Option: command.Option{Type: command.Text, Name: dayOption, About: text.New("about.schedule_day"), Choices: dayChoices()},
		Label:  text.New("schedule.days"), Values: days, Says: whichDays(*s), Prompt: text.New("schedule.pick_days"),
		Several: true, Optional: true, Hidden: s.Continuous,
		Set: func(given discord.Option) error {
			if s.Continuous {
				return refuseTime()
			}
			s.SetDays(parseDays(panel.Values(given)))
			return nil
		},
	}, {
		// No channel shows as picked, so that the same one can be picked to resume.
		Option: command.Option{Type: command.Channel, Name: ChannelOption, About: text.New("about.schedule_channel")},
		Label:  text.New("schedule.channel"), Says: text.Verbatim(format.Channels(s.Channel)), Prompt: text.New("schedule.pick_channel"),
		Set: func(given discord.Option) error {
			if given.Channel.HoldsOnlyThreads {
				return text.New("schedule.forum").Err()
			}
			s.FromSetup = s.FromSetup && s.Channel == given.Channel.ID
			Move(s, given.Channel)
			return nil
		},
	}, {
		Option: command.Option{Type: command.Role, Name: PingOption, About: text.New("about.schedule_ping")},
		Label:  text.New("schedule.ping"), Values: panel.ID(s.Ping), Says: panel.Role(s.Ping), Optional: true, Hidden: s.Continuous,
		Set: func(given discord.Option) error {
			switch s.Ping = given.Role.ID; {
			case s.Ping == r.Place.Guild:
				return text.New("schedule.no_everyone").Err()
			case s.Ping != 0 && s.Continuous:
				return text.New("schedule.has_no_ping").Nest("What", text.Choice(s.What)).Err()
			}
			return nil
		},
	}}
}

// Move takes a schedule to a channel, which ends any pause that its last one caused.
func Move(s *schedules.Schedule, to discord.Channel) {
	if s.Channel, s.Parent = to.ID, to.Parent; !runs.IsOnHold(*s) {
		s.Paused = ""
	}
}

// gameSettings declares some of the games' own options. A theme's menu offers packs first.
func (s *Scheduler) gameSettings(r *request.Request, schedule *schedules.Schedule, options []engine.Option, packs []string) (settings panel.Settings) {
	for _, option := range options {
		value := schedule.Options[option.Name]
		setting := panel.Setting{
			Option: game.Option(option, s.Store), Label: option.Label, Values: []string{value}, Optional: true,
			Set: func(given discord.Option) error { return setOption(schedule, option.Name, given.Value) },
		}
		if setting.Label.IsZero() {
			setting.Label = text.Verbatim(option.Name)
		}
		switch {
		case value == "" && option.Default != "":
			setting.Values = []string{option.Default}
		case value == "":
			setting.Says = text.New("schedule.usual")
		case option.Type == engine.ThemeOption && !words.IsTheme(value):
			setting.Says = text.Verbatim(layout.Escape(value, runs.ShownValueWidth))
		}
		if option.Type == engine.ThemeOption {
			themes := slices.DeleteFunc(words.Themes(), func(theme string) bool { return slices.Contains(packs, theme) })
			setting.Offers = func() []screen.Choice { return append(screen.Choices(packs), panel.Choices(r, themes)...) }
		}
		settings = append(settings, setting)
	}
	return settings
}

// setOption takes an empty value for the game's own default.
func setOption(s *schedules.Schedule, name, value string) error {
	if !engine.HasOption(KindOf(s.What).Options, name) {
		return text.New("schedule.wrong_option").Nest("What", text.Choice(s.What)).With("Option", name).Err()
	}
	options := engine.Options{} // Copies of the schedule share its map.
	maps.Copy(options, s.Options)
	if options[name] = value; value == "" {
		delete(options, name)
	}
	s.Options = options
	return nil
}
