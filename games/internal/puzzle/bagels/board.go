package bagels

import (
	"fmt"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

func (s *state) Draw(c *engine.Canvas, status text.Message) []screen.Button {
	view := s.Game.View()
	switch {
	case len(view.Rows) > 0:
		drawRows(c, view)
	case view.Over:
	case c.Look == layout.Text:
		c.Line(wordings[view.Level].goal)
	default:
		c.Block(layout.Wrap(c.Say(wordings[view.Level].goal)))
	}
	if view.Over {
		c.Line(status)
		return drawEnd(c, view)
	}

	// Level 1's clues explain themselves.
	if view.Level != rules.HighLow {
		c.Small(wordings[view.Level].legend)
	}
	c.Line(status)
	c.Line(tried(c, view))
	c.Line(text.New("bagels.guesses_left").Count(view.Level.Guesses() - len(view.Rows)))
	if c.Private() {
		return s.drawKeypad(c, view.Level)
	}
	return []screen.Button{guessButton(c)}
}

func guessButton(c *engine.Canvas) screen.Button {
	return c.Primary(text.New("bagels.guess_button"), c.Control(engine.Ask, name))
}

// tried sums up the guesses: their digits, or at level 1 the range that they leave.
func tried(c *engine.Canvas, view rules.View) text.Message {
	if len(view.Rows) == 0 {
		return text.Message{}
	}
	if view.Level == rules.HighLow {
		least, most := view.Range()
		return text.New("bagels.range").Int("Least", least).Int("Most", most)
	}
	var digits []string
	for _, row := range view.Rows {
		digits = append(digits, strings.Split(view.Level.Format(row.Guess), "")...)
	}
	slices.Sort(digits)
	separator := " "
	if c.Look == layout.Text {
		separator = ", "
	}
	return text.New("bagels.digits_tried").With("Digits", strings.Join(slices.Compact(digits), separator))
}

func drawRows(c *engine.Canvas, view rules.View) {
	var block []string
	for _, row := range view.Rows {
		guess, clue := view.Level.Format(row.Guess), sayClue(c.Language, view.Level, row.Clue)
		if c.Look == layout.Text {
			c.Line(text.New("bagels.spoken_row").With("Guess", guess).With("Clue", clue))
		} else {
			block = append(block, fmt.Sprintf("%-3s  %s", guess, clue))
		}
	}
	if block != nil {
		c.Block(block)
	}
}

func drawEnd(c *engine.Canvas, view rules.View) []screen.Button {
	if !view.Won {
		if len(view.Rows) == view.Level.Guesses() {
			c.Line(c.Marked("💔", text.New("bagels.out_of_guesses")))
		}
		c.Line(text.New("bagels.answer").With("Answer", view.Answer))
	}
	return reviewButton(c, view)
}
