package hangman

import (
	"cmp"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
	"parlor/games/screen"
)

// The columns that a phone shows on one line: of a headline and of a subhead in a
// card, and of a subhead with no card around it.
const headlineWidth, subheadWidth, fullWidth = 23, 29, 33

// drawWord makes the word as large as it can be. One that needs several lines takes
// the room of the card and of the headings' margins, to keep the keyboard on the screen.
func drawWord(c *engine.Canvas, view rules.View) {
	const mostSubheads = 2
	fits := func(width int) bool { return fitting(view.Positions, width) == len(view.Positions) }
	width, add := subheadWidth, c.Subhead
	if fits(headlineWidth) {
		add = c.Headline
	} else if !fits(subheadWidth) && !view.Over {
		width, c.Accent = fullWidth, screen.NoAccent
	}
	lines := wordLines(view.Positions, width)
	if len(lines) > mostSubheads {
		add = func(line string) { c.Write("**" + line + "**") }
	}
	for _, line := range lines {
		add("`" + line + "`")
	}
}

// wordLines lays the positions out one space apart, breaking between words where it can.
func wordLines(positions []rules.Position, width int) []string {
	var lines []string
	for len(positions) > 0 {
		fit := fitting(positions, width)
		lines = append(lines, wordLine(positions[:fit]))
		if positions = positions[fit:]; len(positions) > 0 && positions[0].Text == " " {
			positions = positions[1:]
		}
	}
	return lines
}

// fitting returns how many positions go on the next line.
func fitting(positions []rules.Position, width int) int {
	room, lastSpace := width+1, 0
	for i, position := range positions {
		if position.Text == " " {
			lastSpace = i
		}
		if room -= 1 + max(1, layout.Columns(position.Text)); room < 0 {
			return cmp.Or(lastSpace, i, 1)
		}
	}
	return len(positions)
}

func wordLine(positions []rules.Position) string {
	letters := make([]string, len(positions))
	for i, position := range positions {
		letters[i] = cmp.Or(position.Text, "_")
	}
	return strings.Join(letters, " ")
}
