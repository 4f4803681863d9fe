package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// A Bar is one row of a Chart. Its Label is not escaped.
type Bar struct {
	Label string
	Value int
	// Spoken replaces a Label that would mean nothing when read aloud.
	Spoken string
}

// Chart draws bars in a code block that fits a phone.
func Chart(bars []Bar) string {
	lines := make([]string, len(bars))
	labelWidth, figureWidth, most := 0, 0, 1
	for _, bar := range bars {
		labelWidth = max(labelWidth, Columns(bar.Label))
		figureWidth = max(figureWidth, len(strconv.Itoa(bar.Value)))
		most = max(most, bar.Value)
	}
	room := min(most, max(1, BlockWidth-labelWidth-figureWidth-len(" | ")))
	for i, bar := range bars {
		// Rounding up gives every value above zero a bar.
		length := (max(0, bar.Value)*room + most - 1) / most
		lines[i] = fmt.Sprintf("%*s |%s %d", labelWidth, bar.Label, strings.Repeat("#", length), bar.Value)
	}
	return CodeBlock(lines)
}
