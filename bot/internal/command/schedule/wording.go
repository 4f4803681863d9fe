package schedule

import (
	"context"
	"slices"
	"strings"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/play"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage/schedules"
	"parlor/storage/servers"
)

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
func When(s schedules.Schedule) text.Message {
	switch {
	case s.Continuous:
		return text.New("schedule.always")
	case s.Weekday == nil:
		return text.New("schedule.every_day").With("Time", formatTime(s.Minute))
	}
	return text.New("schedule.every_week").Nest("Days", weekdays[*s.Weekday]).With("Time", formatTime(s.Minute))
}

// Status says when a schedule runs next, or why it does not.
func (s *Scheduler) Status(ctx context.Context, r *request.Request, schedule schedules.Schedule) text.Message {
	switch why := s.whyPaused(ctx, r, schedule); {
	case !why.IsZero():
		return pausedLine(why)
	case schedule.Continuous:
		return text.New("schedule.running")
	case schedule.Lead > 0:
		return text.New("schedule.next_with_lobby").With("Time", format.Time(schedule.Next)).Count(int(schedule.Lead.Minutes()))
	}
	return text.New("schedule.next").With("Time", format.Time(schedule.Next))
}

func pausedLine(why text.Message) text.Message {
	return text.New("schedule.paused").Nest("Reason", why)
}

func heading(s schedules.Schedule) text.Message {
	return text.New("schedule.heading").
		Int("Number", int(s.ID)).Nest("Title", kindOf(s.What).Title).Nest("When", When(s)).With("Channel", channelMention(s.Channel))
}

func (s *Scheduler) describe(ctx context.Context, r *request.Request, schedule schedules.Schedule) []text.Message {
	lines := []text.Message{heading(schedule)}
	if len(schedule.Options) > 0 {
		lines = append(lines, text.Verbatim("-# "+typedOptions(r.Language, schedule)))
	}
	if schedule.Ping != 0 {
		lines = append(lines, text.New("schedule.pings").With("Role", format.Role(schedule.Ping)))
	}
	return append(lines, s.Status(ctx, r, schedule), skippedLine(schedule.Skipped, r.Now))
}

// typedOptions writes a schedule's options as Discord's picker showed them.
func typedOptions(language text.Language, schedule schedules.Schedule) string {
	var typed []string
	for _, option := range kindOf(schedule.What).Options {
		switch value := schedule.Options[option.Name]; {
		case slices.Contains(option.Choices, value), slices.Contains(words.Themes(), value):
			typed = append(typed, option.Name+": "+language.Say(text.Choice(value)))
		case value != "":
			typed = append(typed, option.Name+": "+layout.Escape(value, play.ShownValueWidth))
		}
	}
	return strings.Join(typed, " · ")
}

func zoneNote(settings servers.Settings) text.Message {
	return text.New("schedule.zone").With("Zone", policy.ZoneName(settings))
}

func channelMention(channel discord.ID) string { return format.Channels([]discord.ID{channel}) }
