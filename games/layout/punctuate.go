package layout

import "strings"

// spoken has commas, as a screen reader would say "middle dot", and drops the marks
// that only repeat the words after them.
var spoken = strings.NewReplacer(" · ", ", ", "✅ ", "", "❌ ", "", "⬜ ", "", "⏸️ ", "", "⚠️ ", "")

// Punctuate suits text to the look.
func (l Look) Punctuate(worded string) string {
	if l == Text {
		return spoken.Replace(worded)
	}
	return worded
}
