package hangman

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/games/words"
)

const (
	// missRoom is how many columns may go to wrong letters.
	missRoom = 150
	// wrongWordRoom holds the longest word, or a few of the usual length.
	wrongWordRoom = pack.MaxWordLength + len(", ")
	// spareLines is how many lines of a hint and wrong words fit a phone beside a card and a keyboard.
	spareLines = 2
	// linesWithCard and linesWithPicture are how many fit when the canvas's ExtraLines count too.
	linesWithCard, linesWithPicture = 3, 4
	// wordRoom holds any word: a character can take two columns.
	wordRoom = 3 * pack.MaxWordLength
)

func (s *state) Draw(c *engine.Canvas, status text.Message) []screen.Button {
	view := s.Game.View()
	if c.Discreet {
		view.WrongWords, view.Meaning, view.Hinted = nil, "", false
	}
	c.Accent = round.Accent(view.Over, view.Won, view.Misses >= view.Lives)
	c.Detail(words.ThemeLabel(s.Theme))
	if s.Language != "" && s.Language != cmp.Or(c.Language, text.English) {
		c.Detail(text.New("hangman.language").With("Language", s.Language.Name()))
	}
	meaning := layout.EscapeAsTyped(view.Meaning, 2*pack.MaxHintLength)
	wrong, hint := wrongWords(c, view), hintLine(c, meaning)
	extra := layout.PhoneLines(wrong) + layout.PhoneLines(hint) + c.ExtraLines()
	switch {
	case c.Look == layout.Text:
		drawSpoken(c, view)
	case !view.Over && extra > linesWithPicture:
		drawWord(c, view) // The picture only repeats the lives, so it makes way for the keyboard.
	default:
		c.Block(picture(c.Look, view))
		drawWord(c, view)
	}
	drawMissedLetters(c, view)
	c.Write(wrong)
	c.Line(status)
	if view.Over {
		drawEnd(c, view, meaning)
		return s.reviewButton(c, view)
	}
	c.Write(c.Say(text.New("hangman.lives").Count(view.Lives-view.Misses)) + hearts(c.Look, view))
	c.Write(hint)
	if layout.CardLines(wrong)+layout.CardLines(hint) > spareLines || extra > linesWithCard {
		c.Accent = screen.NoAccent // Without its card the board is wider, and the keyboard stays on the screen.
	}
	return drawControls(c, view)
}

// hintLine returns "" if there is no meaning to show.
func hintLine(c *engine.Canvas, meaning string) string {
	if meaning == "" {
		return ""
	}
	return c.Say(c.Marked("💡", text.New("hangman.hint").With("Meaning", meaning)))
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

func drawMissedLetters(c *engine.Canvas, view rules.View) {
	// Letters form no markup, and escaping would respell Korean ones.
	missed := layout.Clip(c.Spaced(view.MissedLetters), missRoom)
	if missed != "" || c.Look != layout.Text {
		if missed == "" && view.Over {
			missed = c.Say(text.New("hangman.no_misses"))
		}
		c.Write(strings.TrimSpace(c.Say(text.New("hangman.missed_letters").With("Letters", missed))))
	}
}

// wrongWords lists them, newest first, or returns "" if there are none.
func wrongWords(c *engine.Canvas, view rules.View) string {
	if len(view.WrongWords) == 0 {
		return ""
	}
	var wrong []string
	for _, word := range slices.Backward(view.WrongWords) {
		wrong = append(wrong, cmp.Or(layout.Clip(word, pack.MaxWordLength), c.Say(text.New("hangman.hidden_word"))))
	}
	return c.Say(text.New("hangman.wrong_words").With("Words", layout.Escape(c.Say(layout.List(wrong, wrongWordRoom)), wordRoom)))
}

func spelling(positions []rules.Position) string {
	var word strings.Builder
	for _, position := range positions {
		word.WriteString(position.Text)
	}
	return word.String()
}
