package schedule

import (
	"context"
	"slices"
	"strings"
	"time"

	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/engine"
	"parlor/games/text"
	"parlor/storage/schedules"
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
	if s.Continuous {
		return text.New("schedule.always")
	}
	return text.New("schedule.at").Nest("Days", whichDays(s)).With("Time", formatTime(s.Minute))
}

// whichDays names the days that are left out, if that is much shorter.
func whichDays(s schedules.Schedule) text.Message {
	const mostNamed = 4
	switch days := s.Days; {
	case len(days) == 0:
		return text.New("schedule.every_day")
	case slices.Equal(days, week[:5]):
		return text.New("schedule.weekdays")
	case len(days) > mostNamed:
		return text.New("schedule.all_but").Nest("Days", listDays(slices.DeleteFunc(slices.Clone(week), s.RunsOn)))
	default:
		return listDays(days)
	}
}

func listDays(days []time.Weekday) (list text.Message) {
	for i, day := range days {
		switch i {
		case 0:
			list = weekdays[day]
		case len(days) - 1:
			list = text.New("schedule.last_day").Nest("Days", list).Nest("Day", weekdays[day])
		default:
			list = text.New("schedule.another_day").Nest("Days", list).Nest("Day", weekdays[day])
		}
	}
	return list
}

func whatItDoes(kind engine.Schedulable) text.Message {
	switch {
	case kind.Name == runs.Podium:
		return text.New("schedule.does_podium")
	case kind.Continuous:
		return text.New("schedule.does_nonstop")
	case kind.Lead > 0:
		return text.New("schedule.does_event").Nest("About", policy.Game(kind.Name).About)
	}
	return text.New("schedule.does_daily")
}

// Status says when a schedule runs next, or why it does not.
func (s *Scheduler) Status(ctx context.Context, r *request.Request, schedule schedules.Schedule) text.Message {
	switch why := s.whyPaused(ctx, r, schedule); {
	case !why.IsZero():
		return pausedLine(why)
	case runs.IsOnHold(schedule):
		return pausedLine(text.New("paused.on_hold"))
	case skipsSeveral(schedule, r.Now), schedule.Continuous && onHoliday(r, schedule):
		return text.New("schedule.paused_until").With("Time", format.Time(schedule.Next))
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
		Int("Number", int(s.ID)).Nest("Title", KindOf(s.What).Title).Nest("When", When(s)).With("Channel", format.Channels(s.Channel))
}

func (s *Scheduler) describe(ctx context.Context, r *request.Request, schedule schedules.Schedule) []text.Message {
	lines := []text.Message{heading(schedule)}
	var options []string
	for _, option := range s.gameSettings(r, &schedule, KindOf(schedule.What).Options, nil) {
		if schedule.Options[option.Name] != "" {
			options = append(options, r.Say(option.Line()))
		}
	}
	if len(options) > 0 {
		lines = append(lines, text.Verbatim("-# "+strings.Join(options, " · ")))
	}
	if schedule.Ping != 0 {
		lines = append(lines, text.New("schedule.pings").With("Role", format.Role(schedule.Ping)))
	}
	return append(lines, s.Status(ctx, r, schedule), skippedLine(schedule, r.Now))
}

// zoneNote says which zone a schedule's time is in, if it has a time.
func zoneNote(r *request.Request, s schedules.Schedule) text.Message {
	if s.Continuous {
		return text.Message{}
	}
	return text.New("schedule.zone").With("Zone", policy.ZoneName(r.Language, r.Settings))
}

// skipsListedFor lets an admin who looks once a month learn of a weekly run.
const skipsListedFor = 35 * 24 * time.Hour

var skipWordings = map[runs.SkipReason]text.Message{
	schedules.OnPurpose: text.New("skipped.on_purpose"),
	runs.TooLate:        text.New("skipped.too_late"),
	runs.NotAMember:     text.New("skipped.not_a_member"),
	runs.RuledOut:       text.New("skipped.ruled_out"),
	runs.NobodyScored:   text.New("skipped.nobody_scored"),
}

// skipsSeveral reports whether more than one run to come is skipped, which is shown as a pause.
func skipsSeveral(s schedules.Schedule, now time.Time) bool {
	i := slices.IndexFunc(s.Skipped.Runs, now.Before)
	return i >= 0 && i < len(s.Skipped.Runs)-1
}

// skippedLine lists the runs that were skipped lately, and the next if it will be.
func skippedLine(s schedules.Schedule, now time.Time) text.Message {
	skipped := s.Skipped
	var times []string
	for _, run := range skipped.Runs {
		if now.Sub(run) < skipsListedFor && (!run.After(now) || !skipsSeveral(s, now)) {
			times = append(times, format.Time(run))
		}
	}
	if len(times) == 0 {
		return text.Message{}
	}
	return text.New("skipped.runs").With("Times", strings.Join(times, ", ")).Nest("Reason", skipWordings[runs.SkipReason(skipped.Reason)])
}
