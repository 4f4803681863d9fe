package schedule

import (
	"maps"
	"slices"
	"strings"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// valueWidth keeps a page of the list within one message.
const valueWidth = 32

var weekdays = [...]text.Message{
	time.Sunday:    text.New("schedule.sundays"),
	time.Monday:    text.New("schedule.mondays"),
	time.Tuesday:   text.New("schedule.tuesdays"),
	time.Wednesday: text.New("schedule.wednesdays"),
	time.Thursday:  text.New("schedule.thursdays"),
	time.Friday:    text.New("schedule.fridays"),
	time.Saturday:  text.New("schedule.saturdays"),
}

// When says at what times a schedule runs, in the server's zone.
func When(s storage.Schedule) text.Message {
	switch {
	case s.Continuous:
		return text.New("schedule.always")
	case s.Weekday == nil:
		return text.New("schedule.every_day").With("Time", formatTime(s.Minute))
	}
	return text.New("schedule.every_week").Nest("Days", weekdays[*s.Weekday]).With("Time", formatTime(s.Minute))
}

// Status says when a schedule runs next, or why it does not.
func Status(s storage.Schedule) text.Message {
	switch {
	case ChannelIsGone(s) && s.FromSetup:
		return text.New("schedule.paused").Nest("Reason", text.New("paused.setup_channel_gone"))
	case s.Paused != "":
		return text.New("schedule.paused").Nest("Reason", reason(s.Paused).explain())
	case s.Continuous:
		return text.New("schedule.running")
	case s.Lead > 0:
		return text.New("schedule.next_with_lobby").With("Time", format.Time(s.Next)).Count(int(s.Lead.Minutes()))
	}
	return text.New("schedule.next").With("Time", format.Time(s.Next))
}

func heading(s storage.Schedule) text.Message {
	return text.New("schedule.heading").
		Int("Number", int(s.ID)).Nest("Title", kindOf(s.What).Title).Nest("When", When(s)).With("Channel", channelMention(s.Channel))
}

func describe(s storage.Schedule) []text.Message {
	lines := []text.Message{heading(s)}
	var options []string
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		options = append(options, name+": "+games.Escape(s.Options[name], valueWidth))
	}
	if len(options) > 0 {
		lines = append(lines, text.Verbatim("-# "+strings.Join(options, " · ")))
	}
	if s.Ping != 0 {
		lines = append(lines, text.New("schedule.pings").With("Role", format.Role(s.Ping)))
	}
	return append(lines, Status(s))
}

func zoneNote(settings storage.Settings) text.Message {
	return text.New("schedule.zone").With("Zone", settings.Location().String())
}

func channelMention(channel discord.ID) string { return format.Channels([]discord.ID{channel}) }
