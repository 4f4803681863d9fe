package hangman

import (
	"slices"
	"strconv"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/text"
)

// marksPerRow keeps a row of a shared result on one line of a phone.
const marksPerRow = 8

func (s *state) Tag() string { return missesTag(min(s.Game.View().Misses, rules.ClassicLives)) }

// missesTag is a stored key, never shown.
func missesTag(misses int) string { return "misses " + strconv.Itoa(misses) }

func (s *state) Summary() round.Summary {
	view := s.Game.View()
	marks := make([]round.Mark, len(view.Hits))
	for i, hit := range view.Hits {
		if hit {
			marks[i] = round.Right
		}
	}
	return round.Summary{Won: s.Won(), Count: view.Misses, Rows: slices.Collect(slices.Chunk(marks, marksPerRow)), Hinted: view.Hinted}
}

func verdict(summary round.Summary) text.Message {
	if summary.Won {
		return text.New("hangman.solved_with").Count(summary.Count)
	}
	return text.New("hangman.not_solved").Count(summary.Count)
}

func drawStats(c *engine.Canvas, record model.Record, _ engine.Env) {
	engine.DrawStreak(c, record)
	bars := make([]layout.Bar, rules.ClassicLives+1)
	for misses := range bars {
		bars[misses] = layout.Bar{Label: strconv.Itoa(misses), Value: record.Tags[missesTag(misses)]}
		if misses < rules.ClassicLives {
			bars[misses].Spoken = c.Say(text.New("hangman.misses").Count(misses))
		}
	}
	best := slices.IndexFunc(bars, func(bar layout.Bar) bool { return bar.Value > 0 })
	if best < 0 {
		return
	}
	// Only a head start or a short themed word has lives enough to win with so many misses.
	if bars[rules.ClassicLives].Label += "+"; bars[rules.ClassicLives].Value == 0 {
		bars = bars[:rules.ClassicLives]
	}
	c.Line(text.New("hangman.stats").Count(best))
	c.Chart(bars)
}
