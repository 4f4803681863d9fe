package schedule

import (
	"slices"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/text"
	"parlor/storage/schedules"
)

// Same reports whether two schedules do one thing at one time in one channel.
func Same(a, b schedules.Schedule) bool {
	return a.What == b.What && a.Channel == b.Channel && a.Minute == b.Minute && slices.Equal(a.Days, b.Days) &&
		slices.Equal(slots(a), slots(b))
}

// Clash refuses a schedule that would double another.
func Clash(all []schedules.Schedule, schedule schedules.Schedule) error {
	for _, other := range all {
		if !other.Hidden && other.ID != schedule.ID && Same(other, schedule) {
			return text.New("schedule.exists").Int("Number", int(other.ID)).Err()
		}
	}
	return nil
}

// slots returns what a schedule's game holds alone while it runs.
func slots(schedule schedules.Schedule) []model.Name {
	return games.All.Slots(engine.Setup{Game: schedule.What, Options: schedule.Options}, engine.Env{Place: engine.Place{Channel: schedule.Channel}})
}
