package activity

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage/activity"
)

func sendSheet(r *request.Request, days []activity.Day) error {
	columns := []format.Column{
		{Key: "date", Title: r.Say(text.New("column.date"))},
		{Key: "players", Title: r.Say(text.New("column.players"))},
		{Key: "games", Title: r.Say(text.New("column.games"))},
		{Key: "new_players", Title: r.Say(text.New("column.new_players"))},
		{Key: "first_of_month", Title: r.Say(text.New("column.first_of_month"))},
		{Key: "events", Title: r.Say(text.New("column.events"))},
		{Key: "event_players", Title: r.Say(text.New("column.event_players"))},
		{Key: "events_called_off", Title: r.Say(text.New("column.events_called_off"))},
	}
	var kinds []string
	for _, game := range games.All {
		if game.Blank != nil {
			kinds = append(kinds, game.Name)
			columns = append(columns, format.Column{Key: "games_" + game.Name, Title: r.Say(text.New("column.games_of").Nest("Kind", game.Title))})
		}
	}
	rows := sheetRows(days, kinds, len(columns))
	export, err := format.Sheet{Name: name, Day: r.Settings.Today(r.Now).Day, Columns: columns}.Export(slices.Values(rows))
	if err == nil {
		r.Send(panel.Download(r, text.New("activity.sheet"), export))
	}
	return err
}

// sheetRows returns a row for each day, with empty cells for what was not counted.
func sheetRows(days []activity.Day, kinds []string, width int) [][]string {
	rows, firstDetailed := make([][]string, len(days)), len(days)-len(detailed(days))
	for i, day := range days {
		counts := []int{day.Players, day.Games}
		if i >= firstDetailed {
			counts = append(counts, detailCounts(cmp.Or(day.Detail, &activity.Detail{}), kinds)...)
		}
		rows[i] = make([]string, width)
		rows[i][0] = day.Date.Format(time.DateOnly)
		for n, count := range counts {
			rows[i][1+n] = strconv.Itoa(count)
		}
	}
	return rows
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
