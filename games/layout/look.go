package layout

import "strings"

// A Look is a way of drawing boards.
type Look string

// The looks. Any other is drawn as Gallows.
const (
	Gallows Look = "gallows"
	// Gentle has balloons in place of a hanging.
	Gentle Look = "gentle"
	// Text has no art and no code blocks, for screen readers.
	Text Look = "text"
)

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

// Emoji returns "" for the Text look, which has none.
func (l Look) Emoji(emoji string) string {
	if l == Text {
		return ""
	}
	return emoji
}
