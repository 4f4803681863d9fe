package engine

import "time"

// Day is the length of a UTC day.
const Day = 24 * time.Hour

// DayOf returns the start of the UTC day that holds t.
func DayOf(t time.Time) time.Time { return t.UTC().Truncate(Day) }

// Date writes the UTC day that holds t, as memo labels and controls have it.
func Date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// CountTowardLimit counts one game toward a player's daily limit for games of
// that name, and reports whether it can earn points.
func (t *Turn) CountTowardLimit(player uint64, game string) bool {
	if !t.Ranked || player == 0 {
		return false
	}
	played := Recall(t.Env, Name{Player: player, Label: "games of " + game + " on " + Date(t.Now)}, 0)
	if played.Value >= t.DailyLimit {
		return false
	}
	played.Value++
	played.Keep(t, DayOf(t.Now).Add(Day))
	return true
}
