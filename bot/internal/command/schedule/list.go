package schedule

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/request"
	"parlor/bot/internal/timed/runs"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// pageSize leaves room in one message for every reason, and in one row for every Resume.
const pageSize = 5

func (s *Scheduler) list(ctx context.Context, r *request.Request) error {
	all, err := s.shown(ctx, r.Place.Guild)
	if err == nil {
		r.Send(s.listPage(ctx, r, all, 0))
	}
	return err
}

func (s *Scheduler) turnPage(ctx context.Context, r *request.Request) error {
	all, err := s.shown(ctx, r.Place.Guild)
	if err == nil {
		r.Replace(s.listPage(ctx, r, all, r.Control.Round))
	}
	return err
}

// listPage draws the page of that number, or the nearest that there is.
func (s *Scheduler) listPage(ctx context.Context, r *request.Request, all []schedules.Schedule, page int) screen.Screen {
	if len(all) == 0 {
		return screen.Private(r.Say(text.New("schedule.none")))
	}
	pages := slices.Collect(slices.Chunk(all, pageSize))
	page = min(max(page, 0), len(pages)-1)

	lines := []text.Message{text.New("schedule.title").Int("Used", len(all)).Int("Max", schedules.Max)}
	var resume, turn []screen.Button
	for _, schedule := range pages[page] {
		lines = append(lines, s.describe(ctx, r, schedule)...)
		if schedule.Paused != "" && !runs.ChannelIsGone(schedule) {
			id := screen.Control{Game: resumeControl, Round: page, Arg: strconv.FormatUint(schedule.ID, 10)}
			resume = append(resume, id.Button(r.Say(text.New("schedule.resume").Int("Number", int(schedule.ID))), screen.Primary))
		}
	}
	turnTo := func(page int, label text.Message) {
		if page >= 0 && page < len(pages) {
			turn = append(turn, screen.Control{Game: pageControl, Round: page}.Button(r.Say(label), screen.Plain))
		}
	}
	turnTo(page-1, text.New("schedule.previous_page"))
	turnTo(page+1, text.New("schedule.next_page"))
	list := screen.Private(r.Say(append(lines, zoneNote(r.Settings))...), resume...)
	list.Buttons(turn...)
	return list
}

// find returns the schedule that a number, or a suggestion's label, names.
func (s *Scheduler) find(ctx context.Context, r *request.Request, typed string) (schedules.Schedule, error) {
	all, err := s.shown(ctx, r.Place.Guild)
	if err != nil {
		return schedules.Schedule{}, err
	}
	typed = strings.TrimSpace(typed)
	for _, schedule := range all {
		if suggestion := suggestionOf(r, schedule); typed == suggestion.Value || typed == suggestion.Label {
			return schedule, nil
		}
	}
	return schedules.Schedule{}, text.New("schedule.unknown").Err()
}

func suggestionOf(r *request.Request, s schedules.Schedule) command.Suggestion {
	label := text.New("schedule.label").Int("Number", int(s.ID)).Nest("Title", kindOf(s.What).Title).Nest("When", When(s))
	return command.Suggestion{Label: r.Say(label), Value: strconv.FormatUint(s.ID, 10)}
}

func (s *Scheduler) suggest(ctx context.Context, r *request.Request, typed string) (suggestions []command.Suggestion, err error) {
	if !r.IsManager() {
		return nil, nil // Anybody can ask for suggestions, and a schedule may be in a hidden channel.
	}
	all, err := s.shown(ctx, r.Place.Guild)
	for _, schedule := range all {
		suggestions = append(suggestions, suggestionOf(r, schedule))
	}
	return command.Matching(suggestions, typed), err
}

func (s *Scheduler) remove(ctx context.Context, r *request.Request) error {
	removed, err := s.find(ctx, r, r.Option("schedule"))
	if err != nil {
		return err
	}
	r.LogOption("what", removed.What) // Its number means nothing from now on.
	_, err = s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		return slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.ID == removed.ID }), nil
	})
	if err == nil {
		r.Tell(text.New("schedule.removed"), heading(removed))
	}
	return err
}

// resume refuses if the bot is seen still to lack a permission.
func (s *Scheduler) resume(ctx context.Context, r *request.Request) error {
	paused, err := s.find(ctx, r, r.Control.Arg)
	if err != nil {
		return err
	}
	if missing := Missing(Here(r)); paused.Channel == r.Place.Channel && missing != 0 {
		return text.Verbatim(r.Say(s.Warnings(r, paused.Channel, missing)...)).Err()
	}
	r.Action.Command = "parlor schedule resume"
	r.LogOption("schedule", r.Control.Arg)
	_, err = s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		if i := indexOf(all, paused.ID); i >= 0 {
			all[i].Paused = ""
		}
		return all, nil
	})
	if err != nil {
		return err
	}
	return s.turnPage(ctx, r)
}
