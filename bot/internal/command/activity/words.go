package activity

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/activity"
)

func date(day activity.Day) text.Message { return format.Day(day.Date) }

// detailed returns the days since the last one that lacks detail.
func detailed(days []activity.Day) []activity.Day {
	for i, day := range slices.Backward(days) {
		if day.LacksDetail() {
			return days[i+1:]
		}
	}
	return days
}

// total sums up the detail of some days.
func total(days []activity.Day) activity.Detail {
	sum := activity.Detail{Games: map[string]int{}, Events: map[string]activity.Events{}}
	for _, day := range days {
		if day.Detail == nil {
			continue
		}
		sum.FirstOfMonth += day.Detail.FirstOfMonth
		sum.New += day.Detail.New
		for kind, played := range day.Detail.Games {
			sum.Games[kind] += played
		}
		for kind, events := range day.Detail.Events {
			sum.Events[kind] = sum.Events[kind].Plus(events)
		}
	}
	return sum
}

// inMonth returns those of the days that are in the month of t.
func inMonth(days []activity.Day, t time.Time) []activity.Day {
	return slices.DeleteFunc(slices.Clone(days), func(day activity.Day) bool { return day.Date.Year() != t.Year() || day.Date.Month() != t.Month() })
}

// writeMonths tells of the players of this month and last, as far as they were counted.
func writeMonths(s *screen.Screen, r *request.Request, days []activity.Day) {
	today := days[len(days)-1].Date
	thisMonth, lastMonth := inMonth(detailed(days), today), inMonth(detailed(days), today.AddDate(0, 0, -today.Day()))
	if len(thisMonth) == 0 {
		s.Write(r.Say(text.New("activity.from_tomorrow")))
		return
	}
	players := total(thisMonth).FirstOfMonth
	if thisMonth[0].Date.Day() == 1 {
		s.Subhead(r.Say(text.New("activity.this_month").Count(players)))
	} else {
		s.Subhead(r.Say(text.New("activity.since").Count(players).Nest("From", date(thisMonth[0]))))
	}
	if players > 0 {
		s.Write(r.Say(describeNew(thisMonth)))
	}
	if len(lastMonth) > 0 {
		s.Write(r.Say(describeLastMonth(lastMonth, today)...))
	}
}

func describeNew(month []activity.Day) text.Message {
	sum := total(month)
	return text.New("activity.new_and_returning").
		Nest("New", text.New("activity.new").Count(sum.New)).
		Nest("Returning", text.New("activity.returning").Count(sum.FirstOfMonth-sum.New))
}

func describeLastMonth(month []activity.Day, today time.Time) []text.Message {
	players := total(month).FirstOfMonth
	if month[0].Date.Day() != 1 {
		return []text.Message{text.New("activity.last_month_since").Count(players).Nest("From", date(month[0])).Nest("Split", describeNew(month))}
	}
	lines := []text.Message{text.New("activity.last_month").Count(players).Nest("Split", describeNew(month))}
	// A month that has only begun would look poor beside a whole one.
	if today.Day() < len(month) {
		lines = append(lines, text.New("activity.by_this_day").Int("Players", total(month[:today.Day()]).FirstOfMonth))
	}
	return lines
}

func describeSpan(days []activity.Day, shown span) text.Message {
	if len(days) < shown.days {
		return text.New("activity.days_since").Nest("From", date(days[0]))
	}
	return text.New("activity.days").Nest("Span", shown.label)
}

// describePlayers says in words what the chart shows.
func describePlayers(days []activity.Day) text.Message {
	busiest, visits, active := days[0], 0, 0
	for _, day := range days {
		if visits += day.Players; day.Players > 0 {
			active++
		}
		if day.Players >= busiest.Players {
			busiest = day
		}
	}
	if active == 0 {
		return text.New("activity.nobody")
	}
	return text.New("activity.players").Count(len(days)).Int("Active", active).Int("Average", average(visits, active)).
		Int("Most", busiest.Players).Nest("Day", date(busiest))
}

func average(sum, n int) int { return int(math.Round(float64(sum) / float64(n))) }

// describeGames counts the games, by kind where that is known, and the turnout at events.
func describeGames(days []activity.Day) (lines []text.Message) {
	played := 0
	for _, day := range days {
		played += day.Games
	}
	if played > 0 {
		lines = append(lines, text.New("activity.games").Count(played))
	}
	known := detailed(days)
	sum := total(known)
	if len(known) < len(days) && len(sum.Games)+len(sum.Events) > 0 {
		lines = append(lines, text.New("activity.kinds_since").Nest("From", date(known[0])))
	}
	kinds := slices.Sorted(maps.Keys(sum.Games))
	slices.SortStableFunc(kinds, func(a, b string) int { return cmp.Compare(sum.Games[b], sum.Games[a]) })
	for _, kind := range kinds {
		lines = append(lines, text.New("activity.kind").Nest("Kind", format.Title(kind)).Int("Games", sum.Games[kind]))
	}
	if len(sum.Events) > 0 {
		lines = append(lines, text.New("activity.turnout_title"))
	}
	for _, kind := range slices.Sorted(maps.Keys(sum.Events)) {
		lines = append(lines, describeEvents(format.Title(kind), sum.Events[kind])...)
	}
	return lines
}

func describeEvents(title text.Message, events activity.Events) (lines []text.Message) {
	if events.Held > 0 {
		lines = append(lines, text.New("activity.turnout").Nest("Kind", title).Count(events.Held).
			Int("Average", average(events.Players, events.Held)).Int("Most", events.Most))
	}
	if events.CalledOff > 0 {
		lines = append(lines, text.New("activity.called_off").Nest("Kind", title).Count(events.CalledOff))
	}
	return lines
}
