package bagels

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// rowsWithLegend is how many clues are explained before the rows need the room.
const rowsWithLegend = 3

func (s *state) Draw(c *engine.Canvas, status text.Message) []screen.Button {
	view := s.Game.View()
	left := view.Level.Guesses() - len(view.Rows)
	c.Accent = round.Accent(view.Over, view.Won, left == 0)
	if c.Brief() && !view.Over && slices.ContainsFunc(s.drafts(), func(d draft) bool { return c.IsReader(d.Seat) }) {
		s.drawDrafts(c, view.Level) // Nobody wants to hear every clue again after each digit.
		return nil
	}
	for _, row := range view.Rows {
		drawRow(c, view.Level, row)
	}
	if view.Over {
		drawEnd(c, view, status)
		return reviewButton(c, view)
	}

	if len(view.Rows) == 0 {
		c.Line(wordings[view.Level].goal)
	}
	if view.Level != rules.HighLow && len(view.Rows) <= rowsWithLegend {
		c.Small(wordings[view.Level].legend)
	}
	c.Line(status)
	ruledOut := view.RuledOut()
	if len(ruledOut) > 0 {
		c.Line(text.New("bagels.ruled_out").With("Digits", c.Spaced(ruledOut)))
	} else if view.Level == rules.HighLow && len(view.Rows) > 0 {
		least, most := view.Range()
		c.Line(text.New("bagels.range").Int("Least", least).Int("Most", most))
	}
	c.Line(text.New("bagels.guesses_left").Count(left))
	s.drawDrafts(c, view.Level)
	return s.drawKeypad(c, view.Level, ruledOut)
}

func drawRow(c *engine.Canvas, level rules.Level, row rules.Row) {
	guess, clue := level.Format(row.Guess), sayClue(c.Language, level, row.Clue)
	if c.Look == layout.Text {
		if level != rules.HighLow { // Each digit has its clue, so 541 must not be read as one number.
			guess = strings.Join(strings.Split(guess, ""), " ")
		}
		c.Line(text.New("bagels.spoken_row").With("Guess", guess).With("Clue", clue))
	} else {
		c.Write(tiles(c, level, row.Clue) + " `" + guess + "` " + clue)
	}
}

// An arrow points the way to the secret.
var arrows = map[rules.Mark]string{rules.TooLow: "🔼", rules.TooHigh: "🔽", rules.Correct: "🎯"}

// Level 3's tiles are round, so that nobody reads them as the places of level 2.
var rounded = strings.NewReplacer("🟩", "🟢", "🟨", "🟡", "⬛", "⚫\ufe0f")

// tiles says the same as the clue's words, and no more.
func tiles(c *engine.Canvas, level rules.Level, clue rules.Clue) string {
	if level == rules.HighLow {
		return arrows[level.Marks(clue)[0]]
	}
	marks := make([]round.Mark, digitsAt(level))
	for i, mark := range level.Marks(clue) {
		marks[i] = summaryMarks[mark]
	}
	if level == rules.Unordered {
		return rounded.Replace(round.Tiles(c, marks))
	}
	return round.Tiles(c, marks)
}

func drawEnd(c *engine.Canvas, view rules.View, status text.Message) {
	if view.Won {
		c.Verdict(text.New("bagels.got_it"))
		c.Line(status)
		return
	}
	c.Line(status)
	if len(view.Rows) == view.Level.Guesses() {
		c.Line(c.Marked("💔", text.New("bagels.out_of_guesses")))
	}
	c.Verdict(text.New("bagels.answer").With("Answer", view.Answer))
}
