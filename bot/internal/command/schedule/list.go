package schedule

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// pageSize leaves room in one message for every reason and every button.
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
	card := panel.New(r, text.New("schedule.title").Int("Used", len(all)).Int("Max", schedules.Max))
	button := func(control screen.Control, label text.Message) screen.Button {
		return control.Button(r.Say(label), screen.Plain)
	}
	actions := []screen.Button{screen.Control{Game: addControl}.Button(r.Say(text.New("schedule.add")), screen.Primary)}
	if len(all) == 0 {
		card.Write(r.Say(text.New("schedule.none")))
		card.Buttons(actions...)
		return card
	}
	pages := slices.Collect(slices.Chunk(all, pageSize))
	page = min(max(page, 0), len(pages)-1)

	for _, schedule := range pages[page] {
		own := []screen.Button{button(controlOf(editControl, schedule), text.New("schedule.edit").Int("Number", int(schedule.ID)))}
		if resume := controlOf(resumeControl, schedule); canResume(r, schedule) {
			resume.Round = page
			own = append(own, button(resume, text.New("schedule.resume").Int("Number", int(schedule.ID))))
		}
		card.Add(screen.Divider{}, screen.Text(r.Say(s.describe(ctx, r, schedule)...)), screen.Row{Buttons: own})
	}
	var turn []screen.Button
	card.Write(r.Say(zoneNote(r, schedules.Schedule{})))
	if page > 0 {
		turn = append(turn, button(screen.Control{Game: pageControl, Round: page - 1}, text.New("schedule.previous_page")))
	}
	if page < len(pages)-1 {
		turn = append(turn, button(screen.Control{Game: pageControl, Round: page + 1}, text.New("schedule.next_page")))
	}
	actions = append(actions, button(screen.Control{Game: pauseControl, Arg: everySchedule}, text.New("schedule.pause_all")))
	if slices.ContainsFunc(all, func(schedule schedules.Schedule) bool { return onHoliday(r, schedule) }) {
		actions = append(actions, button(screen.Control{Game: resumeControl, Round: page, Arg: everySchedule}, text.New("schedule.resume_all")))
	}
	card.Buttons(turn...)
	card.Buttons(actions...)
	return card
}

func listButton(r *request.Request, label text.Message) screen.Button {
	return screen.Control{Game: pageControl}.Button(r.Say(label), screen.Plain)
}

var errUnknown = text.New("schedule.unknown").Err()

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
	return schedules.Schedule{}, errUnknown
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
