package hangman

import (
	"cmp"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
)

// The columns that a phone shows on one line of a headline, and of a subhead.
const headlineWidth, subheadWidth = 25, 31

// drawWord makes the word the headline. A long word or phrase is set a size smaller,
// so that it stays whole and the keyboard stays on the screen.
func drawWord(c *engine.Canvas, positions []rules.Position) {
	const mostHeadlines = 2
	lines, add := wordLines(positions, headlineWidth), c.Headline
	isLong := func(word []rules.Position) bool { return fitting(word, headlineWidth) < len(word) }
	if len(lines) > mostHeadlines || len(lines) > 1 && slices.ContainsFunc(splitWords(positions), isLong) {
		lines, add = wordLines(positions, subheadWidth), c.Subhead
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
