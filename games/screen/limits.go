package screen

import (
	"slices"
	"strings"
	"unicode/utf16"

	"parlor/games/layout"
)

// Discord's limits.
const (
	MaxComponents   = 40
	MaxCharacters   = 4000
	MaxButtonsInRow = 5
	MaxChoices      = 25
)

// Characters counts the screen's text, for comparing with MaxCharacters.
func (s Screen) Characters() int { return layout.Length(s.Text()) }

// Components counts what Discord counts toward MaxComponents. Each button, menu, row,
// divider, file and picture is one, and so is each unbroken run of Text. A Section is
// three. The Accent is left out, because it gives way where there is no room for it.
func (s Screen) Components() (n int) {
	for i, part := range s.Body {
		switch part := part.(type) {
		case Section:
			n += 3
		case Row:
			n += part.components()
		default:
			if i == 0 || !isText(part) || !isText(s.Body[i-1]) {
				n++
			}
		}
	}
	for _, row := range s.Rows {
		n += row.components()
	}
	return n
}

func (r Row) components() int { return 1 + max(len(r.Buttons), 1) }

func isText(part Part) bool {
	_, is := part.(Text)
	return is
}

// Fits reports whether the screen can be shown with no text or control lost.
func (s Screen) Fits() bool {
	return s.Components() <= MaxComponents && s.Characters() <= MaxCharacters
}

// Fitted returns the screen as Discord will take it, with each run of Text made
// one. It is the last guard against a refusal: a screen that is too large loses
// its accent first, and then whatever comes last.
func (s Screen) Fitted() Screen {
	s.Body = clipped(joined(s.Body))
	if s.Components() >= MaxComponents {
		s.Accent = NoAccent
	}
	for s.Components() > MaxComponents {
		if len(s.Rows) > 0 {
			s.Rows = s.Rows[:len(s.Rows)-1]
		} else {
			s.Body = s.Body[:len(s.Body)-1]
		}
	}
	return s
}

// joined returns the parts with each run of Text made one.
func joined(parts []Part) (result []Part) {
	start := 0
	for i, part := range parts {
		if !isText(part) {
			result, start = append(result, part), i+1
		} else if i+1 == len(parts) || !isText(parts[i+1]) {
			result = append(result, Text(textOf(parts[start:i+1])))
		}
	}
	return result
}

// clipped leaves out the text beyond MaxCharacters. Discord refuses a blank text or an
// empty row, so those go too.
func clipped(parts []Part) []Part {
	room := MaxCharacters
	body := Screen{Body: parts}.Reworded(func(worded string) string {
		for i, r := range worded {
			if room -= utf16.RuneLen(r); room < 0 {
				return worded[:i]
			}
		}
		room-- // Text puts a line break between parts.
		return worded
	}).Body
	return slices.DeleteFunc(body, func(part Part) bool {
		switch part := part.(type) {
		case Text:
			return strings.TrimSpace(string(part)) == ""
		case Section:
			return strings.TrimSpace(part.Text) == ""
		case Row:
			return part.Menu == nil && len(part.Buttons) == 0
		}
		return false
	})
}
