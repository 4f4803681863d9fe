package games

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"parlor/games/internal/hangman"
	"parlor/games/internal/pack"
)

const (
	blue   = "\x1b[34m"
	yellow = "\x1b[33m"
	plain  = "\x1b[0m"

	// missRoom is how much of the block may go to wrong letters, and to wrong words.
	missRoom = 5 * blockWidth
	// menuSize is the most entries that Discord allows a menu.
	menuSize = hangman.MaxAlphabet / 2
)

func (p *hangmanPuzzle) draw(c *canvas) []Button {
	view := p.Game.View()
	if c.Discreet {
		view.WrongWords, view.Meaning, view.Hinted = nil, "", false
	}
	misses := []string{clip(strings.Join(append([]string{"Missed letters:"}, view.MissedLetters...), " "), missRoom)}
	if len(view.WrongWords) > 0 {
		misses = append(misses, "Wrong words: "+wrongWords(view))
	}

	if c.Look == Text {
		c.line("Word: " + Escape(spell(view.Positions), 8*pack.MaxWordLength))
		for _, line := range misses {
			c.line(Escape(line, 2*missRoom))
		}
	} else {
		lines := slices.Concat(picture(c.Look, view), []string{""}, wordLines(view.Positions, c.Colour), []string{""})
		for _, line := range misses {
			lines = append(lines, wrap(line)...)
		}
		language := ""
		if c.Colour {
			language = "ansi"
		}
		c.block(language, lines)
	}

	// A character can take two columns.
	word, meaning := Escape(answer(view), 3*pack.MaxWordLength), Escape(view.Meaning, 2*pack.MaxHintLength)
	switch {
	case view.Over && meaning != "":
		c.line("The word was " + word + ": " + meaning)
	case view.Over:
		c.line("The word was " + word)
	default:
		c.line(count(view.Lives-view.Misses, "life", "lives") + " left")
		if view.Hinted {
			c.line("Hint: " + meaning)
		}
	}
	return hangmanControls(c, view)
}

func answer(view hangman.View) string {
	var word strings.Builder
	for _, position := range view.Positions {
		word.WriteString(position.Text)
	}
	return word.String()
}

// wrongWords lists the wrong attempts, newest first.
func wrongWords(view hangman.View) string {
	words := make([]string, len(view.WrongWords))
	for i, word := range view.WrongWords {
		words[len(words)-1-i] = cmp.Or(clip(word, pack.MaxWordLength), "(hidden)")
	}
	return list(words, missRoom)
}

// spell reads the word out, for a screen reader.
func spell(positions []hangman.Position) string {
	spoken := make([]string, len(positions))
	for i, position := range positions {
		switch position.Text {
		case "":
			spoken[i] = "blank"
		case " ":
			spoken[i] = "space"
		default:
			spoken[i] = position.Text
		}
	}
	return strings.Join(spoken, ", ") + " (" + strconv.Itoa(len(positions)) + " places)"
}

// wordLines lays the positions out one space apart, breaking between words where
// it can.
func wordLines(positions []hangman.Position, colour bool) []string {
	var lines []string
	for len(positions) > 0 {
		fit := fitting(positions)
		lines = append(lines, paintPositions(positions[:fit], colour))
		if positions = positions[fit:]; len(positions) > 0 && positions[0].Text == " " {
			positions = positions[1:]
		}
	}
	return lines
}

// fitting returns how many positions go on the next line.
func fitting(positions []hangman.Position) int {
	room, lastSpace := blockWidth+1, 0
	for i, position := range positions {
		if position.Text == " " {
			lastSpace = i
		}
		if room -= 1 + max(1, columns(position.Text)); room < 0 {
			return cmp.Or(lastSpace, i, 1)
		}
	}
	return len(positions)
}

func paintPositions(positions []hangman.Position, colour bool) string {
	var line strings.Builder
	ink := plain
	for i, position := range positions {
		next := plain
		switch {
		case colour && position.Face == hangman.Found:
			next = blue
		case colour && position.Face == hangman.Unfound:
			next = yellow
		}
		if i > 0 {
			line.WriteByte(' ')
		}
		if next != ink {
			ink = next
			line.WriteString(ink)
		}
		line.WriteString(cmp.Or(position.Text, "_"))
	}
	if ink != plain {
		line.WriteString(plain)
	}
	return line.String()
}

func hangmanControls(c *canvas, view hangman.View) []Button {
	if view.Over {
		return nil
	}
	// The halves are fixed, so that a letter never moves to the other menu.
	middle := min((len(view.Offered)+1)/2, menuSize)
	for i, half := range [][]string{view.Offered[:middle], view.Offered[middle:]} {
		if untried := slices.DeleteFunc(half, func(letter string) bool { return letter == "" }); len(untried) > 0 {
			c.rows = append(c.rows, Row{Menu: &Menu{
				Control:     c.control(Guess, strconv.Itoa(i+1)),
				Placeholder: "Letters " + untried[0] + " to " + untried[len(untried)-1],
				Choices:     untried,
			}})
		}
	}
	buttons := []Button{{Control: c.control(ask, hangmanName), Label: "Solve", Primary: true}}
	if view.HasHint {
		buttons = append(buttons, c.button("Hint", Hint))
	}
	return buttons
}
