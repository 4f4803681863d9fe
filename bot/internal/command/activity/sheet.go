package activity

import (
	"cmp"
	"strconv"
	"time"

	"parlor/bot/internal/format"
	"parlor/games"
	"parlor/games/screen"
	"parlor/storage/activity"
)

// sheet returns a row for each day, with empty cells for what was not counted. Its column
// names are for programs, so they stay English.
func sheet(days []activity.Day) screen.File {
	var kinds []string
	for _, game := range games.All {
		if game.Blank != nil {
			kinds = append(kinds, game.Name)
		}
	}
	columns := []string{"date", "players", "games", "new_players", "first_of_month", "events", "event_players", "events_called_off"}
	for _, kind := range kinds {
		columns = append(columns, "games_"+kind)
	}
	file, w := format.NewCSV()
	_ = w.Write(columns) // Writing to memory cannot fail.
	firstDetailed := len(days) - len(detailed(days))
	for i, day := range days {
		counts := []int{day.Players, day.Games}
		if i >= firstDetailed {
			counts = append(counts, detailCounts(cmp.Or(day.Detail, &activity.Detail{}), kinds)...)
		}
		row := make([]string, len(columns))
		row[0] = day.Date.Format(time.DateOnly)
		for n, count := range counts {
			row[1+n] = strconv.Itoa(count)
		}
		_ = w.Write(row)
	}
	w.Flush()
	return format.CSVFile(name, file.Bytes())
}

func detailCounts(detail *activity.Detail, kinds []string) []int {
	var all activity.Events
	for _, events := range detail.Events {
		all = all.Plus(events)
	}
	counts := []int{detail.New, detail.FirstOfMonth, all.Held, all.Players, all.CalledOff}
	for _, kind := range kinds {
		counts = append(counts, detail.Games[kind])
	}
	return counts
}
