package schedule

import (
	"context"
	"slices"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// confirmed marks the button that removes a schedule, and not the one that asks first.
const confirmed screen.Verb = "yes"

func (s *Scheduler) removeTyped(ctx context.Context, r *request.Request) error {
	return s.remove(ctx, r, r.Option("schedule"), r.Send)
}

func (s *Scheduler) removeByPanel(ctx context.Context, r *request.Request) error {
	if r.Control.Verb == confirmed {
		r.LogAs("parlor schedule remove", discord.Option{Name: "schedule", Value: r.Control.Arg})
		return s.remove(ctx, r, r.Control.Arg, r.Replace)
	}
	schedule, err := s.find(ctx, r, r.Control.Arg)
	if err != nil {
		return err
	}
	card, yes := panel.New(r, heading(schedule), text.New("schedule.remove_question")), r.Control
	yes.Verb = confirmed
	card.Buttons(
		yes.Button(r.Say(text.New("schedule.remove")), screen.Red),
		controlOf(editControl, schedule).Button(r.Say(text.New("confirm.cancel")), screen.Plain))
	r.Replace(card)
	return nil
}

func (s *Scheduler) remove(ctx context.Context, r *request.Request, named string, show func(screen.Screen)) error {
	removed, err := s.find(ctx, r, named)
	if err != nil {
		return err
	}
	r.LogOption(whatOption, removed.What) // Its number means nothing from now on.
	_, err = s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		return slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.ID == removed.ID }), nil
	})
	if err == nil {
		card := panel.New(r, text.New("schedule.removed"), heading(removed))
		card.Buttons(listButton(r, text.New("schedule.to_list")))
		show(card)
	}
	return err
}
