package schedule

import (
	"cmp"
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

// remove answers the command, and the button, which asks first.
func (s *Scheduler) remove(ctx context.Context, r *request.Request) error {
	removed, err := s.find(ctx, r, cmp.Or(r.Control.Arg, r.Option("schedule")))
	if err != nil {
		return err
	}
	yes := controlOf(removeControl, removed)
	if yes.Verb = confirmed; r.Control.Game == removeControl && r.Control.Verb != confirmed {
		panel.Confirm(r, text.New("schedule.remove"), yes, controlOf(editControl, removed), heading(removed), text.New("schedule.remove_question"))
		return nil
	}
	r.LogAs("parlor schedule remove", discord.Option{Name: "schedule", Value: yes.Arg})
	r.LogOption(whatOption, removed.What) // Its number means nothing from now on.
	_, err = s.Change(ctx, r, func(all []schedules.Schedule) ([]schedules.Schedule, error) {
		return slices.DeleteFunc(all, func(schedule schedules.Schedule) bool { return schedule.ID == removed.ID }), nil
	})
	if err == nil {
		card := panel.New(r, text.New("schedule.removed"), heading(removed))
		card.Buttons(panel.Button(r, text.New("schedule.to_list"), toList))
		panel.Show(r, card)
	}
	return err
}
