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

// The keypad is even in width, so that it stays tidy where a narrow screen wraps it.
const keypadRows, keysPerRow = 3, 4

func digitsAt(level rules.Level) int {
	if level == rules.HighLow {
		return 2
	}
	return 3
}

// Press makes state a round.Keypad.
func (s *state) Press(key string) (guess string, err error) {
	switch level := s.Game.View().Level; {
	case key == deleteKey:
		s.Draft = s.Draft[:max(0, len(s.Draft)-1)]
	case !s.canPress(level, key) && level == rules.HighLow:
		return "", wordings[level].goal.Err()
	case !s.canPress(level, key):
		return "", errRepeatedDigit
	case key == enterKey:
		return s.Draft, nil
	case len(s.Draft)+1 == digitsAt(level):
		return s.Draft + key, nil
	default:
		s.Draft += key
	}
	return "", nil
}

func (s *state) Pressed() []string { return strings.Split(s.Draft, "") }

func (s *state) canPress(level rules.Level, key string) bool {
	switch {
	case key == deleteKey, level == rules.HighLow && (key == enterKey || key == "0"):
		return s.Draft != ""
	case level == rules.HighLow:
		return slices.Contains(digitKeys, key)
	}
	return slices.Contains(digitKeys, key) && !strings.Contains(s.Draft, key)
}

// drawKeypad adds the guess so far and the keys, and returns the buttons that are left over.
func (s *state) drawKeypad(c *engine.Canvas, level rules.Level) []screen.Button {
	digits := strings.Split(s.Draft, "")
	if c.Look != layout.Text {
		blanks := slices.Repeat([]string{"_"}, digitsAt(level)-len(digits))
		c.Line(text.New("bagels.draft").With("Digits", "`"+strings.Join(append(digits, blanks...), " ")+"`"))
	} else if s.Draft != "" {
		c.Line(text.New("bagels.draft").With("Digits", strings.Join(digits, ", ")))
	}

	button := func(label text.Message, key string) screen.Button {
		return screen.Button{Control: c.Control(round.Press, key), Label: c.Say(label), Disabled: !s.canPress(level, key)}
	}
	var keys []screen.Button
	for _, key := range digitKeys {
		keys = append(keys, button(text.Verbatim(key), key))
	}
	keys = append(keys, button(text.New("bagels.delete_key"), deleteKey))
	if level == rules.HighLow {
		enter := button(text.New("bagels.enter_key"), enterKey)
		enter.Style = screen.Primary
		keys = append(keys, enter)
	}
	form := guessButton(c)
	form.Style = screen.Plain
	keys = append(keys, c.WithEmoji("⌨️", form))

	for row := range slices.Chunk(keys[:keypadRows*keysPerRow], keysPerRow) {
		c.Buttons(row...)
	}
	return keys[keypadRows*keysPerRow:]
}
