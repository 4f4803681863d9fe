package format

import (
	"fmt"
	"time"

	"parlor/games/text"
)

var months = [...]struct{ full, short text.Message }{
	time.January:   {text.New("month.january"), text.New("month_short.january")},
	time.February:  {text.New("month.february"), text.New("month_short.february")},
	time.March:     {text.New("month.march"), text.New("month_short.march")},
	time.April:     {text.New("month.april"), text.New("month_short.april")},
	time.May:       {text.New("month.may"), text.New("month_short.may")},
	time.June:      {text.New("month.june"), text.New("month_short.june")},
	time.July:      {text.New("month.july"), text.New("month_short.july")},
	time.August:    {text.New("month.august"), text.New("month_short.august")},
	time.September: {text.New("month.september"), text.New("month_short.september")},
	time.October:   {text.New("month.october"), text.New("month_short.october")},
	time.November:  {text.New("month.november"), text.New("month_short.november")},
	time.December:  {text.New("month.december"), text.New("month_short.december")},
}

// Month returns the month and year of t, as in "March 2030".
func Month(t time.Time) text.Message {
	return text.New("date.month").Nest("Month", months[t.Month()].full).Int("Year", t.Year())
}

// Day returns a date that is short enough to label a chart, as in "Mar 6".
func Day(t time.Time) text.Message {
	return text.New("date.day").Nest("Month", months[t.Month()].short).Int("Day", t.Day())
}

// TimeOfDay returns a time without its date, which Discord shows on each reader's own clock.
func TimeOfDay(t time.Time) string { return fmt.Sprintf("<t:%d:t>", t.Unix()) }
