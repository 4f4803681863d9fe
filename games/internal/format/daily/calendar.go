package daily

import (
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	daysInWeek    = 7
	calendarWeeks = 4
	calendarDays  = calendarWeeks * daysInWeek
)

// A dayMark tells how a player did on one day. It is stored.
type dayMark byte

const (
	notPlayed dayMark = '-'
	dayLost   dayMark = 'l'
	daySolved dayMark = 's'
	// dayFrozen is only drawn. A calendar has such a day as notPlayed.
	dayFrozen dayMark = 'f'
)

// A calendar holds a player's last weeks at one puzzle. Its JSON is a stored format.
type calendar struct {
	Last time.Time `json:"last"`
	// Marks has a dayMark for each day, from Last backwards.
	Marks string `json:"marks"`
}

func (c calendar) on(day time.Time) dayMark {
	if ago := int(c.Last.Sub(day) / engine.Day); ago >= 0 && ago < len(c.Marks) {
		return dayMark(c.Marks[ago])
	}
	return notPlayed
}

// change alters the mark of a day that the calendar holds.
func (c *calendar) change(day time.Time, mark dayMark) {
	if ago := int(c.Last.Sub(day) / engine.Day); ago >= 0 && ago < len(c.Marks) {
		c.Marks = c.Marks[:ago] + string(mark) + c.Marks[ago+1:]
	}
}

// markOn returns how a player did on a day. A streak that an earlier release saved has
// no calendar, and knows only its runs and its last loss.
func (s *streak) markOn(day time.Time, excused excuses) dayMark {
	holds := func(r run) bool {
		return r.Days > 0 && !day.Before(r.first()) && !day.After(r.Last) && (r.Skipped == 0 || !excused.cover(day))
	}
	switch {
	case s.Calendar.Marks != "":
		return s.Calendar.on(day)
	case slices.ContainsFunc(s.runs(), holds):
		return daySolved
	case s.Failed.Equal(day):
		return dayLost
	}
	return notPlayed
}

// mark notes how a day went, and drops the days that have grown too old.
func (s *streak) mark(day time.Time, won bool, excused excuses) {
	last := slices.MaxFunc([]time.Time{day, s.Calendar.Last, s.Latest.Last, s.Failed}, time.Time.Compare)
	marks := make([]byte, calendarDays)
	for ago := range marks {
		switch date := last.AddDate(0, 0, -ago); {
		case !date.Equal(day):
			marks[ago] = byte(s.markOn(date, excused))
		case won:
			marks[ago] = byte(daySolved)
		default:
			marks[ago] = byte(dayLost)
		}
	}
	s.Calendar = calendar{Last: last, Marks: string(marks)}
}

// Progress returns a player's present and best streaks at a puzzle, and whether they solved it on a recent day.
func Progress(env engine.Env, player uint64, puzzle string, day time.Time) (current, best int, isSolved bool) {
	s := recallStreak(env, player, puzzle).Value
	return s.current(env.Today, env.Stored.Excused()), s.Best, s.Calendar.on(day) == daySolved
}

// DrawProfile adds env.Player's streaks and their last weeks, if they have played a daily.
func (all Streaks) DrawProfile(c *engine.Canvas, env engine.Env) {
	var streaks []streak
	for _, puzzle := range all.Puzzles {
		if memo := recallStreak(env, env.Player.ID, puzzle.Name); memo.Found() {
			streaks = append(streaks, memo.Value)
		}
	}
	if len(streaks) == 0 {
		return
	}
	c.Add(screen.Divider{})
	c.Heading(text.New("daily.title"), text.New("profile.calendar").Int("Weeks", calendarWeeks))
	drawCalendar(c, lastWeeks(streaks, env.Today, env.Stored.Excused()))
	drawStreaks(c, env, all.Puzzles)
}

// drawStreaks adds env.Player's streak in each puzzle that they have played, and the
// freezes that they hold. Earning or using one is news for the board alone.
func drawStreaks(c *engine.Canvas, env engine.Env, puzzles round.Puzzles) {
	excused := env.Stored.Excused()
	for _, puzzle := range puzzles {
		if memo := recallStreak(env, env.Player.ID, puzzle.Name); memo.Found() {
			c.Line(text.New("daily.stats").Nest("Puzzle", puzzle.Title).Count(memo.Value.current(env.Today, excused)).Int("Best", memo.Value.Best))
			freezeNews{Held: memo.Value.asOf(env.Today, excused).Freezes}.draw(c)
		}
	}
}

// lastWeeks returns the best mark of each day, from a Monday until today.
func lastWeeks(streaks []streak, today time.Time, excused excuses) []dayMark {
	untilSunday := (daysInWeek - int(today.Weekday())) % daysInWeek
	marks := make([]dayMark, calendarDays-untilSunday)
	for i := range marks {
		marks[i] = notPlayed
		day := today.AddDate(0, 0, i+1-len(marks))
		for _, s := range streaks {
			switch mark := s.markOn(day, excused); {
			case mark != notPlayed && marks[i] != daySolved:
				marks[i] = mark
			case marks[i] == notPlayed && s.asOf(today, excused).Frozen.cover(day):
				marks[i] = dayFrozen
			}
		}
	}
	return marks
}

// drawCalendar adds a row for each week, and a sum that is also the key to the tiles.
func drawCalendar(c *engine.Canvas, marks []dayMark) {
	tiles := map[dayMark]string{daySolved: "✅", dayLost: "❌", dayFrozen: "🧊", notPlayed: "⬛"}
	if !c.Colour {
		tiles[daySolved], tiles[dayLost] = "☑️", "🔸"
	}
	counts := map[dayMark]int{}
	for week := range slices.Chunk(marks, daysInWeek) {
		var row strings.Builder
		for _, mark := range week {
			row.WriteString(tiles[mark])
			counts[mark]++
		}
		if c.Look != layout.Text {
			c.Write(row.String())
		}
	}
	solved := c.Marked(tiles[daySolved], text.New("profile.days_solved").Count(counts[daySolved]))
	lost := c.Marked(tiles[dayLost], text.New("profile.days_lost").Count(counts[dayLost]))
	sum := c.Say(solved) + ", " + c.Say(lost)
	if counts[dayFrozen] > 0 {
		sum += ", " + c.Say(c.Marked(tiles[dayFrozen], text.New("freeze.days").Count(counts[dayFrozen])))
	}
	c.SmallPrint(sum)
}
