package schedule

import (
	"context"
	"strings"
	"time"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

const (
	// Every stands for a schedule's number in a control that is about them all.
	Every = "all"
	// fromSummary marks a Resume that is on a schedule's own panel, and not in the list.
	fromSummary screen.Verb = "summary"

	skipOption, untilOption = "skip", "until"
	// UntilResumed is the value of untilOption that names no date.
	UntilResumed = "resumed"
	dateFormat   = time.DateOnly
	pauseCommand = "parlor schedule pause"
)

// today returns the label of the date on the server's clocks.
func today(r *request.Request) time.Time {
	return r.Settings.WallClock(r.Now).Truncate(24 * time.Hour)
}

// onHoliday reports whether an admin has paused a schedule, or skipped a run that is still to come.
func onHoliday(r *request.Request, s schedules.Schedule) bool {
	return runs.IsOnHold(s) || s.Resumes.After(today(r))
}

func canResume(r *request.Request, s schedules.Schedule) bool {
	return (s.Paused != "" || onHoliday(r, s)) && !runs.ChannelIsGone(s)
}

// holidaySettings declares the two ways to leave out runs, which change s.
func holidaySettings(r *request.Request, s *schedules.Schedule) panel.Settings {
	return panel.Settings{{
		Option: command.Option{Type: command.Text, Name: untilOption, About: text.Verbatim(today(r).AddDate(0, 0, daysPerWeek).Format(dateFormat))},
		Label:  text.New("schedule.until"), Says: text.New("schedule.until_which"), Prompt: text.New("schedule.pick_date"),
		Offers: func() []screen.Choice { return holidayEnds(r) },
		Set: func(given discord.Option) (err error) {
			if s.Resumes = (time.Time{}); runs.IsOnHold(*s) {
				s.Paused = ""
			}
			if given.Value != UntilResumed {
				s.Resumes, err = parseDate(r, given.Value)
			} else if s.Paused == "" {
				s.Paused = string(runs.OnHold)
			}
			return err
		},
	}, {
		Option: command.Option{Type: command.Text, Name: skipOption},
		Set: func(given discord.Option) error {
			skipped, err := time.Parse(dateFormat, given.Value)
			if err != nil {
				return panel.ErrUnknown
			}
			if next := skipped.AddDate(0, 0, 1); next.After(s.Resumes) {
				s.Resumes = next
			}
			return nil
		},
	}}
}

// parseDate reads a date within the next year. It takes the year first, which nobody can misread.
func parseDate(r *request.Request, typed string) (time.Time, error) {
	date, err := time.Parse("2006-1-2", strings.NewReplacer("/", "-", ".", "-").Replace(typed))
	if err != nil || !date.After(today(r)) || date.After(today(r).AddDate(1, 0, 0)) {
		return date, text.New("schedule.bad_date").With("Example", today(r).AddDate(0, 0, daysPerWeek).Format(dateFormat)).Err()
	}
	return date, nil
}

// holidayEnds offers each day for two weeks, and then each week.
func holidayEnds(r *request.Request) []screen.Choice {
	choices := []screen.Choice{panel.Choice(r, UntilResumed, text.New("schedule.until_resumed"))}
	for days := 1; len(choices) < screen.MaxChoices; days++ {
		if date := today(r).AddDate(0, 0, days); days < 2*daysPerWeek || days%daysPerWeek == 0 {
			label := text.New("schedule.date").Nest("Weekday", text.Choice(dayName(date.Weekday()))).Nest("Date", format.Day(date))
			choices = append(choices, panel.Choice(r, date.Format(dateFormat), label))
		}
	}
	return choices
}

// pause asks how long a schedule is to be paused, or takes the answer.
func (s *Scheduler) pause(ctx context.Context, r *request.Request) error {
	settings := holidaySettings(r, new(schedules.Schedule))
	if r.Control.Verb != "" {
		return settings.Use(r, pauseCommand, func(given discord.Option) error {
			if date, err := parseDate(r, given.Value); err == nil {
				r.LogAs(pauseCommand, discord.Option{Name: given.Name, Value: date.Format(dateFormat)}) // It may have been typed in another way.
			}
			saved, err := s.changePicked(ctx, r, func(_ []schedules.Schedule, picked *schedules.Schedule) error {
				return holidaySettings(r, picked).Apply(given)
			})
			switch {
			case err != nil:
				return err
			case r.Control.Arg == Every:
				return s.list(ctx, r)
			}
			return s.showPage(ctx, r, saved)
		})
	}
	title, back := text.New("schedule.pause_all_title"), toList
	if r.Control.Arg != Every {
		schedule, err := s.find(ctx, r, r.Control.Arg)
		if err != nil {
			return err
		}
		title, back = heading(schedule), controlOf(editControl, schedule)
	}
	card := panel.New(r, title, text.New("schedule.pause_help"))
	settings.Named(untilOption).Draw(r, &card, r.Control)
	card.Buttons(panel.Back(r, back))
	r.Replace(card)
	return nil
}

// resume refuses if the bot is seen still to lack a permission. When all are resumed,
// a pause that Discord caused stays.
func (s *Scheduler) resume(ctx context.Context, r *request.Request) error {
	r.LogAs("parlor schedule resume")
	saved, err := s.changePicked(ctx, r, func(_ []schedules.Schedule, schedule *schedules.Schedule) error {
		switch missing := Missing(Here(r)); {
		case schedule.Paused == "" || runs.IsOnHold(*schedule):
			schedule.Paused, schedule.Resumes = "", time.Time{}
		case r.Control.Arg == Every:
			schedule.Resumes = time.Time{}
		case schedule.Channel == r.Place.Channel && missing != 0:
			return text.Verbatim(r.Say(s.Warnings(r, schedule.Channel, missing)...)).Err()
		default:
			schedule.Paused = ""
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case r.Control.Verb == fromSummary:
		return s.showPage(ctx, r, saved)
	}
	return s.list(ctx, r)
}
