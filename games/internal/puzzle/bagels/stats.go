package bagels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/text"
)

func (s *state) Tag() string {
	view := s.Game.View()
	return guessesTag(view.Level, len(view.Rows))
}

// guessesTag is a stored key, never shown.
func guessesTag(level rules.Level, guesses int) string {
	return fmt.Sprintf("level %d in %d", level, guesses)
}

// summaryMarks holds the marks that are not round.Wrong.
var summaryMarks = map[rules.Mark]round.Mark{rules.Fermi: round.Right, rules.Correct: round.Right, rules.Pico: round.Near}

// Summary sorts each row's marks, so that it says nothing of which digit was right.
func (s *state) Summary() round.Summary {
	view := s.Game.View()
	summary := round.Summary{Won: view.Won, Count: len(view.Rows)}
	for _, row := range view.Rows {
		var marks []round.Mark
		for _, mark := range slices.Backward(slices.Sorted(slices.Values(view.Level.Marks(row.Clue)))) {
			marks = append(marks, summaryMarks[mark])
		}
		summary.Rows = append(summary.Rows, marks)
	}
	return summary
}

func verdict(summary round.Summary) text.Message {
	if summary.Won {
		return text.New("bagels.solved_with").Count(summary.Count)
	}
	return text.New("bagels.not_solved").Count(summary.Count)
}

func drawStats(c *engine.Canvas, record model.Record, _ engine.Env) {
	engine.DrawStreak(c, record)
	bars := make([]layout.Bar, rules.Unordered.Guesses())
	var bests []string
	for level := rules.HighLow; level.Valid(); level++ {
		first := true
		for i := range bars {
			wins := record.Tags[guessesTag(level, i+1)]
			bars[i] = layout.Bar{Label: strconv.Itoa(i + 1), Value: bars[i].Value + wins, Spoken: c.Say(text.New("bagels.guesses").Count(i + 1))}
			if wins > 0 && first {
				bests, first = append(bests, c.Say(text.New("bagels.best_at_level").Int("Level", int(level)).Count(i+1))), false
			}
		}
	}
	if len(bests) == 0 {
		return
	}
	for len(bars) > rules.InOrder.Guesses() && bars[len(bars)-1].Value == 0 {
		bars = bars[:len(bars)-1]
	}
	c.Line(text.New("bagels.stats").With("Bests", strings.Join(bests, ", ")))
	c.Chart(bars)
}
