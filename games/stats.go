package games

import (
	"fmt"
	"strconv"

	"parlor/games/internal/bagels"
	"parlor/games/internal/hangman"
	"parlor/games/internal/rps"
)

// A Record sums up a player's Results that had the same Result.Record.
type Record struct {
	Played, Won, Tied  int
	Streak, BestStreak int
	// Tags counts the results that carried each Result.Tag.
	Tags map[string]int
}

// Stats words the records of env.Player, which are keyed by Result.Record. It
// returns "" if there are none.
func Stats(records map[string]Record, env Env) string {
	c := &canvas{Scene: Scene{Look: env.Look}}
	for _, k := range kinds {
		record := records[k.name]
		if record.Played == 0 {
			continue
		}
		c.heading(k.title, fmt.Sprintf("won %d of %d", record.Won, record.Played))
		if k.stats == nil {
			drawStreak(c, record)
		} else {
			k.stats(c, record, env)
		}
	}
	return c.finish().Text
}

func drawStreak(c *canvas, record Record) {
	c.linef("Streak %d, best %d", record.Streak, record.BestStreak)
}

func hangmanStats(c *canvas, record Record, _ Env) {
	drawStreak(c, record)
	bars := make([]Bar, hangman.ClassicLives+1)
	best := -1
	for misses := range bars {
		bars[misses] = Bar{Label: strconv.Itoa(misses), Value: record.Tags[missesTag(misses)]}
		if best < 0 && bars[misses].Value > 0 {
			best = misses
		}
	}
	if best < 0 {
		return
	}
	// Only a head start has lives enough to win with so many misses.
	if bars[hangman.ClassicLives].Label += "+"; bars[hangman.ClassicLives].Value == 0 {
		bars = bars[:hangman.ClassicLives]
	}
	c.line("Best win: " + count(best, "miss", "misses") + ". Wins by misses:")
	c.line(Chart(bars, c.Look))
}

func bagelsStats(c *canvas, record Record, _ Env) {
	drawStreak(c, record)
	bars := make([]Bar, bagels.Unordered.Guesses())
	var bests []string
	for level := bagels.HighLow; level.Valid(); level++ {
		first := true
		for i := range bars {
			wins := record.Tags[guessesTag(level, i+1)]
			bars[i] = Bar{Label: strconv.Itoa(i + 1), Value: bars[i].Value + wins}
			if wins > 0 && first {
				bests, first = append(bests, fmt.Sprintf("level %d in %d", level, i+1)), false
			}
		}
	}
	if len(bests) == 0 {
		return
	}
	for len(bars) > bagels.InOrder.Guesses() && bars[len(bars)-1].Value == 0 {
		bars = bars[:len(bars)-1]
	}
	c.line("Best: " + list(bests, creditRoom) + ". Wins by guesses:")
	c.line(Chart(bars, c.Look))
}

func rpsStats(c *canvas, record Record, _ Env) {
	c.linef("Streak %d, best %d. %s. Throws:", record.Streak, record.BestStreak, count(record.Tied, "tie", "ties"))
	var bars []Bar
	for _, hand := range rps.Throws() {
		bars = append(bars, Bar{Label: string(hand), Value: record.Tags[string(hand)]})
	}
	c.line(Chart(bars, c.Look))
}

func dailyStats(c *canvas, _ Record, env Env) {
	for _, game := range []string{hangmanName, bagelsName} {
		if days := recallStreak(env, env.Player.ID, game); days.found() {
			c.linef("%s: streak %s, best %d", capital(game), count(days.value.current(dayOf(env.Now)), "day", "days"), days.value.Best)
		}
	}
}
