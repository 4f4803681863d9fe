package activity

import (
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

// A column counts something on one day.
type column struct {
	key   string
	title text.Message
	count int
}

// columnsOf returns a day's counts. All but the first two are its detail.
func columnsOf(day activity.Day) []column {
	detail := total([]activity.Day{day})
	var events activity.Events
	for _, ofKind := range detail.Events {
		events = events.Plus(ofKind)
	}
	columns := []column{
		{"players", text.New("column.players"), day.Players},
		{"games", text.New("column.games"), day.Games},
		{"new_players", text.New("column.new_players"), detail.New},
		{"first_of_month", text.New("column.first_of_month"), detail.FirstOfMonth},
		{"events", text.New("column.events"), events.Held},
		{"event_players", text.New("column.event_players"), events.Players},
		{"events_called_off", text.New("column.events_called_off"), events.CalledOff},
	}
	for _, game := range games.All.Commands() {
		columns = append(columns, column{"games_" + game.Name, text.New("column.games_of").Nest("Kind", game.Title), detail.Games[game.Name]})
	}
	return columns
}

func sendSheet(r *request.Request, days []activity.Day) error {
	sheet := format.Sheet{Name: name, Day: r.Settings.Today(r.Now).Day, Columns: []format.Column{{Key: "date", Title: r.Say(text.New("column.date"))}}}
	for _, c := range columnsOf(activity.Day{}) {
		sheet.Columns = append(sheet.Columns, format.Column{Key: c.key, Title: r.Say(c.title)})
	}
	export, err := sheet.Export(slices.Values(sheetRows(days)))
	if err == nil {
		r.Send(panel.Download(r, text.New("activity.sheet"), export))
	}
	return err
}

// sheetRows returns a row for each day, with empty cells for what was not counted.
func sheetRows(days []activity.Day) (rows [][]string) {
	const alwaysCounted = 2
	firstDetailed := len(days) - len(detailed(days))
	for i, day := range days {
		row := []string{day.Date.Format(time.DateOnly)}
		for n, c := range columnsOf(day) {
			if n < alwaysCounted || i >= firstDetailed {
				row = append(row, strconv.Itoa(c.count))
			} else {
				row = append(row, "")
			}
		}
		rows = append(rows, row)
	}
	return rows
}
