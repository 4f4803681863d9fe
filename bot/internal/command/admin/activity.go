package admin

import (
	"context"
	"fmt"

	"parlor/games/layout"

	"parlor/bot/internal/format"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
)

const activityDays = 14

func (a *Admin) activity(ctx context.Context, r *request.Request) error {
	days, err := a.Store.Scores.Activity(ctx, r.Place.Guild, r.Now, activityDays)
	if err != nil {
		return err
	}
	bars := make([]layout.Bar, len(days))
	total := 0
	for i, day := range days {
		bars[i] = layout.Bar{Label: r.Say(format.Day(day.Start)), Value: day.Games, Note: fmt.Sprintf(" (%d)", day.Players)}
		total += day.Games
	}
	r.Tell(text.New("activity.title").Count(total), text.New("activity.legend").With("Zone", policy.ZoneName(r.Settings)), text.Verbatim(layout.Chart(bars, r.OwnScene().Look)))
	return nil
}
