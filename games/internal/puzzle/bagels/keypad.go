package bagels

import (
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/internal/puzzle/bagels/rules"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// The keys that are not digits.
const (
	deleteKey = "delete"
	// enterKey sends a number of one digit. A guess of full length goes by itself.
	enterKey = "enter"
)

var digitKeys = strings.Split("1234567890", "")

// Only the drafts of those who pressed a key last are kept, and fewer are shown.
const mostDraftsKept, mostDraftsShown = 50, 3

// A draft is the digits that a seat has pressed toward its next guess. Each has its
// own, so that people who share a keypad do not type into each other's guesses.
type draft struct {
	Seat   int    `json:"seat"`
	Digits string `json:"digits"`
}

func digitsAt(level rules.Level) int {
	if level == rules.HighLow {
		return 2
	}
	return 3
}

// drafts returns them in the order of their last keys.
func (s *state) drafts() []draft {
	if s.HostsDraft != "" {
		return []draft{{engine.HostSeat, s.HostsDraft}}
	}
	return s.Drafts
}

func (s *state) draftOf(seat int) string {
	for _, d := range s.drafts() {
		if d.Seat == seat {
			return d.Digits
		}
	}
	return ""
}

func (s *state) setDraft(seat int, digits string) {
	drafts := slices.DeleteFunc(s.drafts(), func(d draft) bool { return d.Seat == seat })
	if digits != "" {
		drafts = append(drafts, draft{seat, digits})
	}
	s.Drafts, s.HostsDraft = drafts[max(0, len(drafts)-mostDraftsKept):], ""
}

// Press makes state a round.Keypad.
func (s *state) Press(seat int, key string) (guess string, err error) {
	switch level, digits := s.Game.View().Level, s.draftOf(seat); {
	case key == deleteKey:
		s.setDraft(seat, digits[:max(0, len(digits)-1)])
	case !canPress(level, digits, key) && level == rules.HighLow:
		return "", wordings[level].goal.Err()
	case !canPress(level, digits, key):
		return "", errRepeatedDigit
	case key == enterKey:
		return digits, nil
	case len(digits)+1 == digitsAt(level):
		return digits + key, nil
	default:
		s.setDraft(seat, digits+key)
	}
	return "", nil
}

func (s *state) Pressed(seat int) []string { return strings.Split(s.draftOf(seat), "") }

func canPress(level rules.Level, digits, key string) bool {
	switch {
	case key == deleteKey, level == rules.HighLow && (key == enterKey || key == "0"):
		return digits != ""
	case level == rules.HighLow:
		return slices.Contains(digitKeys, key)
	}
	return slices.Contains(digitKeys, key) && !strings.Contains(digits, key)
}

// drawDrafts adds the guesses that are being put together. The blanks show even if there
// is none, so that the first key does not move the keypad.
func (s *state) drawDrafts(c *engine.Canvas, level rules.Level) {
	drafts := s.drafts()
	shown := slices.SortedFunc(slices.Values(drafts[max(0, len(drafts)-mostDraftsShown):]), func(a, b draft) int { return a.Seat - b.Seat })
	slots := func(digits string) string {
		return "`" + c.Spaced(strings.Split(digits+strings.Repeat("_", digitsAt(level)-len(digits)), "")) + "`"
	}
	add := c.Headline
	if len(shown) > 1 {
		add = c.Subhead
	}
	if len(shown) == 0 && c.Look != layout.Text {
		add(slots(""))
	}
	for _, d := range shown {
		switch spoken, digits := c.Look == layout.Text, c.Spaced(strings.Split(d.Digits, "")); {
		case spoken && (c.Private() || c.IsReader(d.Seat)):
			c.Line(text.New("bagels.draft").With("Digits", digits))
		case spoken:
			c.Line(text.New("bagels.draft_of").Nest("Name", c.NameAt(d.Seat)).With("Digits", digits))
		case c.Private():
			add(slots(d.Digits))
		default:
			add(slots(d.Digits) + " " + c.Say(c.NameAt(d.Seat)))
		}
	}
}

// drawKeypad adds the digits, and returns the other buttons. A digit that is ruled out
// can still be played, to test the others.
func (s *state) drawKeypad(c *engine.Canvas, level rules.Level, ruledOut []string) []screen.Button {
	var own string
	if drafts := s.drafts(); len(drafts) > 0 {
		own = drafts[0].Digits
	}
	button := func(label text.Message, key string) screen.Button {
		// On a shared keypad, the key that one player cannot use may be what another needs.
		return screen.Button{Control: c.Control(round.Press, key), Label: c.Say(label), Disabled: c.Private() && !canPress(level, own, key)}
	}
	digits := make([]screen.Button, len(digitKeys))
	for i, key := range digitKeys {
		if digits[i] = button(text.Verbatim(key), key); slices.Contains(ruledOut, key) {
			digits[i].Style = c.Coloured(screen.Red)
		}
	}
	c.Buttons(digits...)

	buttons := []screen.Button{button(text.New("bagels.delete_key"), deleteKey)}
	if level == rules.HighLow {
		enter := button(text.New("bagels.enter_key"), enterKey)
		enter.Style = screen.Primary
		buttons = append(buttons, enter)
	}
	form := c.Control(engine.Ask, name).Button(c.Say(text.New("bagels.guess_button")), screen.Plain)
	return append(buttons, c.WithEmoji("⌨️", form))
}
