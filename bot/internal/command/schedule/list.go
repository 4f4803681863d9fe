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

// toList leads to the first page of the list.
var toList = screen.Control{Game: pageControl}

// list shows the page that the control's Round names.
func (s *Scheduler) list(ctx context.Context, r *request.Request) error {
	all, err := s.shown(ctx, r.Place.Guild)
	if err != nil {
		return err
	}
	pages := panel.Paged(all, pageSize)
	page, turn := panel.Turn(r, screen.Control{Game: pageControl, Round: r.Control.Round}, len(pages))
	card := panel.New(r, text.New("schedule.title").Int("Used", len(all)).Int("Max", schedules.Max))
	for _, schedule := range pages[page] {
		own := []screen.Button{panel.Button(r, text.New("schedule.edit").Int("Number", int(schedule.ID)), controlOf(editControl, schedule))}
		if resume := controlOf(resumeControl, schedule); canResume(r, schedule) {
			resume.Round = page
			own = append(own, panel.Button(r, text.New("schedule.resume").Int("Number", int(schedule.ID)), resume))
		}
		card.Add(screen.Divider{}, screen.Text(r.Say(s.describe(ctx, r, schedule)...)), screen.Row{Buttons: own})
	}
	actions := []screen.Button{screen.Control{Game: addControl}.Button(r.Say(text.New("schedule.add")), screen.Primary)}
	if len(all) == 0 {
		card.Write(r.Say(text.New("schedule.none")))
	} else {
		card.Write(r.Say(zoneNote(r, schedules.Schedule{})))
		actions = append(actions, panel.Button(r, text.New("schedule.pause_all"), screen.Control{Game: pauseControl, Arg: Every}))
	}
	if slices.ContainsFunc(all, func(schedule schedules.Schedule) bool { return onHoliday(r, schedule) }) {
		actions = append(actions, panel.Button(r, text.New("schedule.resume_all"), screen.Control{Game: resumeControl, Round: page, Arg: Every}))
	}
	card.Buttons(turn...)
	card.Buttons(actions...)
	panel.Show(r, card)
	return nil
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
	label := text.New("schedule.label").Int("Number", int(s.ID)).Nest("Title", KindOf(s.What).Title).Nest("When", When(s))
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
