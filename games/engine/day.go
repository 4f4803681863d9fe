package engine

import (
	"time"

	"parlor/games/model"
)

// Day is the step from one date to the next. A date is written as midnight UTC,
// whatever the server's zone.
const Day = 24 * time.Hour

// SurelyOver returns a time by which a date has ended in any server. A change of
// zone can stretch a date to 50 hours, but not past its end in the westmost zone.
func SurelyOver(date time.Time) time.Time { return date.Add(2 * Day) }

// Date writes a date as memo labels and controls have it.
func Date(date time.Time) string { return date.UTC().Format(time.DateOnly) }

// CountTowardLimit counts one game toward a player's daily limit for games of
// that name, and reports whether it can earn points. A newcomer's cannot.
func (t *Turn) CountTowardLimit(player uint64, game string) bool {
	if !t.Ranked || player == 0 || !t.NewUntil(player).IsZero() {
		return false
	}
	today := t.Today
	played := Recall(t.Env, model.Name{Player: player, Label: "games of " + game + " on " + Date(today)}, 0)
	if played.Value >= t.DailyLimit {
		return false
	}
	played.Value++
	played.Keep(t, SurelyOver(today))
	return true
}
