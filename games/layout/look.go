package layout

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
