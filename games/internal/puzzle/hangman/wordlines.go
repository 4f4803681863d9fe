package hangman

import (
	"cmp"
	"strings"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/layout"
)

// wordLines lays the positions out one space apart, breaking between words where
// it can.
func wordLines(positions []rules.Position) []string {
	var lines []string
	for len(positions) > 0 {
		fit := fitting(positions)
		lines = append(lines, wordLine(positions[:fit]))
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

func wordLine(positions []rules.Position) string {
	letters := make([]string, len(positions))
	for i, position := range positions {
		letters[i] = cmp.Or(position.Text, "_")
	}
	return strings.Join(letters, " ")
}
