package hangman

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

const (
	// missRoom is how much of the block may go to wrong letters, and to wrong words.
	missRoom = 5 * layout.BlockWidth
	// wordRoom holds any word: a character can take two columns.
	wordRoom = 3 * pack.MaxWordLength
	// menuSize is the most entries that Discord allows a menu.
	menuSize = rules.MaxAlphabet / 2
)

func (s *state) Draw(c *engine.Canvas, status text.Message) []screen.Button {
	view := s.Game.View()
	if c.Discreet {
		view.WrongWords, view.Meaning, view.Hinted = nil, "", false
	}
	if s.Language != "" && s.Language != cmp.Or(c.Language, text.English) {
		c.Line(c.Marked("🌐", text.New("hangman.language").With("Language", s.Language.Name())))
	}
	if c.Look == layout.Text {
		drawSpoken(c, view)
	} else {
		drawBlock(c, view)
	}
	c.Line(status)
	meaning := layout.Escape(view.Meaning, 2*pack.MaxHintLength)
	if view.Over {
		drawEnd(c, view, meaning)
		return s.reviewButton(c, view)
	}
	c.Write(c.Say(text.New("hangman.lives").Count(view.Lives-view.Misses)) + hearts(c.Look, view))
	if view.Hinted {
		c.Line(c.Marked("💡", text.New("hangman.hint").With("Meaning", meaning)))
	}
	return drawControls(c, view)
}

// hearts returns nothing if they would not fit on the line.
func hearts(look layout.Look, view rules.View) string {
	const most = 8
	if look == layout.Text || view.Lives > most {
		return ""
	}
	return " " + strings.Repeat("❤️", view.Lives-view.Misses) + strings.Repeat("🖤", view.Misses)
}

func drawEnd(c *engine.Canvas, view rules.View, meaning string) {
	switch {
	case view.Misses >= view.Lives:
		c.Line(c.Marked("💔", text.New("hangman.out_of_lives")))
	case view.Won && view.Misses == 0 && !view.Hinted:
		c.Line(c.Marked("⭐", text.New("hangman.perfect")))
	case view.Won && view.Misses > 0 && view.Misses == view.Lives-1:
		c.Line(c.Marked("😅", text.New("hangman.last_life")))
	}
	if word := layout.Escape(spelling(view.Positions), wordRoom); meaning == "" {
		c.Line(text.New("hangman.answer").With("Word", word))
	} else {
		c.Line(text.New("hangman.answer_and_meaning").With("Word", word).With("Meaning", meaning))
	}
}

func drawBlock(c *engine.Canvas, view rules.View) {
	lines := slices.Concat(picture(c.Look, view), []string{""}, wordLines(view.Positions), []string{""})
	for _, line := range missLines(c, view, " ") {
		lines = append(lines, layout.Wrap(line)...)
	}
	c.Block(lines)
}

// missLines lists the wrong letters, then any wrong words, newest first.
func missLines(c *engine.Canvas, view rules.View, separator string) []string {
	missed := c.Say(text.New("hangman.missed_letters").With("Letters", strings.Join(view.MissedLetters, separator)))
	lines := []string{layout.Clip(strings.TrimSpace(missed), missRoom)}
	if len(view.WrongWords) == 0 {
		return lines
	}
	hidden := c.Say(text.New("hangman.hidden_word"))
	var words []string
	for _, word := range slices.Backward(view.WrongWords) {
		words = append(words, cmp.Or(layout.Clip(word, pack.MaxWordLength), hidden))
	}
	return append(lines, c.Say(text.New("hangman.wrong_words").Nest("Words", layout.List(words, missRoom))))
}

func spelling(positions []rules.Position) string {
	var word strings.Builder
	for _, position := range positions {
		word.WriteString(position.Text)
	}
	return word.String()
}

// drawControls adds the menus of letters, and returns the buttons.
func drawControls(c *engine.Canvas, view rules.View) []screen.Button {
	// The halves are fixed, so that a letter never moves to the other menu.
	middle := min((len(view.Offered)+1)/2, menuSize)
	for i, half := range [][]string{view.Offered[:middle], view.Offered[middle:]} {
		if untried := slices.DeleteFunc(half, func(letter string) bool { return letter == "" }); len(untried) > 0 {
			c.Menu(screen.Menu{
				Control:     c.Control(engine.Guess, strconv.Itoa(i+1)),
				Placeholder: c.Say(text.New("hangman.menu").With("First", untried[0]).With("Last", untried[len(untried)-1])),
				Choices:     screen.Choices(untried),
			})
		}
	}
	buttons := []screen.Button{c.Primary(text.New("hangman.solve_button"), c.Control(engine.Ask, name))}
	if view.HasHint {
		buttons = append(buttons, c.WithEmoji("💡", c.Button(text.New("hangman.hint_button"), engine.Hint)))
	}
	return buttons
}
