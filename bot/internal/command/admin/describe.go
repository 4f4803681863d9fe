package admin

import (
	"cmp"
	"time"

	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/storage/servers"
)

// describe words a server's settings, one to a line.
func (a *Admin) describe(title text.Message, s servers.Settings, now time.Time) []text.Message {
	channels, switches := text.New("settings.channels_all"), text.New("settings.games_all")
	viewers, chat := text.New("settings.leaderboards_everyone"), text.New("settings.chat_off")
	lookName := text.Choice(cmp.Or(s.Look, string(layout.Gallows)))
	look := text.New("settings.look_colour").Nest("Look", lookName)
	if len(s.Channels) > 0 {
		channels = text.New("settings.channels").With("Channels", format.Channels(s.Channels))
	}
	if len(s.GamesOff) > 0 {
		switches = text.New("settings.games_off").Nest("Games", text.Choices(s.GamesOff))
	}
	if s.AdminStandings {
		viewers = text.New("settings.leaderboards_admins")
	}
	if s.NoColour {
		look = text.New("settings.look_plain").Nest("Look", lookName)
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
		viewers, look, chat, text.New("settings.language").With("Language", policy.Language(s).Name()),
		text.New("settings.zone").With("Zone", policy.ZoneName(s)).With("Next", format.Time(s.Today(now).End)),
		describeChampion(s), describeManagers(s),
	}
}

func describeChampion(s servers.Settings) text.Message {
	switch {
	case s.ChampionRole == 0:
		return text.New("settings.champion_none")
	case s.ChampionWeekly:
		return text.New("settings.champion_week").With("Role", format.Role(s.ChampionRole))
	}
	return text.New("settings.champion_season").With("Role", format.Role(s.ChampionRole))
}

func describeManagers(s servers.Settings) text.Message {
	if s.ManagerRole == 0 {
		return text.New("settings.managers_none")
	}
	return text.New("settings.managers").With("Role", format.Role(s.ManagerRole))
}
