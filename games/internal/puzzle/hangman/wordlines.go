package hangman

import (
	"cmp"
	"strings"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
)

// The colours of an ansi code block.
const (
	blue   = "\x1b[34m"
	yellow = "\x1b[33m"
	plain  = "\x1b[0m"
)

// wordLines lays the positions out one space apart, breaking between words where
// it can.
func wordLines(positions []rules.Position, colour bool) []string {
	var lines []string
	for len(positions) > 0 {
		fit := fitting(positions)
		lines = append(lines, wordLine(positions[:fit], colour))
		if positions = positions[fit:]; len(positions) > 0 && positions[0].Text == " " {
			positions = positions[1:]
		}
	}
	return lines
}

// fitting returns how many positions go on the next line.
func fitting(positions []rules.Position) int {
	room, lastSpace := layout.BlockWidth+1, 0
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

func wordLine(positions []rules.Position, colour bool) string {
	var line strings.Builder
	ink := plain
	for i, position := range positions {
		next := plain
		switch {
		case colour && position.Face == rules.Found:
			next = blue
		case colour && position.Face == rules.Unfound:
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
