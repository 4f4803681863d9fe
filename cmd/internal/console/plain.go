package console

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"parlor/cmd/internal/localdiscord"
)

// Board is the newest public message of the bot in the current channel that
// still has controls, or nil. Ordinary messages come before the answers to
// interactions, to which a reply would arrive blank.
func (c *Console) Board() *localdiscord.Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return preferOrdinary(c.boards())
}

// boards are the bot's public messages that have controls, newest first.
func (c *Console) boards() []*localdiscord.Message {
	boards := slices.DeleteFunc(c.seat.Messages(), func(m *localdiscord.Message) bool {
		return m.Author != c.discord.Bot() || m.PrivateTo != nil || !m.HasControls()
	})
	slices.Reverse(boards)
	return boards
}

func preferOrdinary(boards []*localdiscord.Message) *localdiscord.Message {
	if len(boards) == 0 {
		return nil
	}
	return boards[max(slices.IndexFunc(boards, func(m *localdiscord.Message) bool { return m.Origin == nil }), 0)]
}

// boardFor is the newest board, unless the text is clearly a guess in a running game.
func (c *Console) boardFor(text string) *localdiscord.Message {
	boards := c.boards()
	if len(boards) == 0 {
		return nil
	}
	newest := boards[0]
	running := slices.DeleteFunc(boards, func(m *localdiscord.Message) bool { return !takes(m, text) })
	if len(running) == 0 || namesButton(newest, text) {
		return newest
	}
	return preferOrdinary(running)
}

// takes tells running games apart by their controls: one of words offers letters, and
// one of numbers has only digits or the form.
func takes(board *localdiscord.Message, guess string) bool {
	hasLetters := len(board.Letters()) > 0
	if strings.ContainsFunc(guess, unicode.IsLetter) {
		return hasLetters
	}
	_, hasForm := formButton(board)
	_, hasDigits := board.Button("0")
	return (hasForm || hasDigits) && !hasLetters && strings.ContainsFunc(guess, unicode.IsDigit)
}

// formButton returns the label of the button that opens a board's form for a guess.
// It goes by the verb in the id, which is the same in every language.
func formButton(board *localdiscord.Message) (label string, found bool) {
	for control := range board.Controls() {
		if strings.Contains(control.CustomID, ":ask:") && !control.Disabled {
			return control.Label, true
		}
	}
	return "", false
}

// namesButton reports whether text is the label of a button, or one word of it.
// The keys of a keyboard do not count.
func namesButton(m *localdiscord.Message, text string) bool {
	return slices.ContainsFunc(slices.Collect(m.Controls()), func(c localdiscord.Component) bool {
		return !isKey(c) && slices.ContainsFunc(append(strings.Fields(c.Label), c.Label), func(word string) bool { return strings.EqualFold(word, text) })
	})
}

// plain replies to a board. The answer to a command can take no replies, so there
// the text stands for one of its controls, or goes in its form, if it can.
func (c *Console) plain(text string) (outcome, error) {
	if !c.seat.Channel.HasBot() {
		return c.say(text)
	}
	board := c.boardFor(text)
	latest, _, _ := c.target("", func(m *localdiscord.Message, _ string) bool { return m.HasControls() })
	if latest == nil || latest.Origin == nil {
		return c.post(board, text)
	}
	if _, ok := latest.Button(text); ok && !localdiscord.IsLetter(text) {
		return interacted(c.seat.Press(latest, text))
	}
	if _, _, ok := latest.Menu(text); (ok || latest.Offers(text)) && latest.PrivateTo != nil {
		return interacted(c.seat.Pick(latest, text))
	}
	if label, ok := formButton(latest); ok && latest.PrivateTo != nil && takes(latest, text) {
		in, err := c.seat.Press(latest, label)
		return outcome{interaction: in, forForm: text}, err
	}
	if board == nil {
		return outcome{}, errors.New("a private message takes no replies; use its controls, with :press or :pick")
	}
	return c.post(board, text)
}
