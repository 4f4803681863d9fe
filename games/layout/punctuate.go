package layout

import "strings"

// Punctuate suits text to the look. Text gets commas, as a screen reader would say "middle dot".
func (l Look) Punctuate(worded string) string {
	if l == Text {
		return strings.ReplaceAll(worded, " · ", ", ")
	}
	return worded
}
