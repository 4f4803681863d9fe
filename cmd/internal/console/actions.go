package console

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// post sends a reply with its ping on, or plain chat if to is nil.
func (c *Console) post(to *localdiscord.Message, text string) (outcome, error) {
	if first, rest := cutWord(text); strings.EqualFold(first, "@"+c.discord.Bot().Name) {
		text = c.discord.Bot().Mention() + " " + rest
	}
	m, err := c.seat.Reply(to, text, true)
	if err == nil {
		c.shownHere()[m.ID] = m // the player has just typed it
	}
	return outcome{}, err
}

func (c *Console) say(text string) (outcome, error) { return c.post(nil, text) }

func (c *Console) reply(argument string) (outcome, error) {
	number, text := cutWord(argument)
	to, err := c.numbered(number)
	if err != nil {
		return outcome{}, err
	}
	return c.post(to, text)
}

// numbered finds the message that "#3" means.
func (c *Console) numbered(number string) (*localdiscord.Message, error) {
	n, err := strconv.Atoi(strings.TrimPrefix(number, "#"))
	if err != nil {
		return nil, errors.New("name a message by its number, such as #3")
	}
	for _, m := range c.seat.Messages() {
		if m.Number == n {
			return m, nil
		}
	}
	return nil, fmt.Errorf("you see no message #%d here", n)
}

var targetPattern = regexp.MustCompile(`^(.+?)\s+(#\d+)$`)

// target reads "LABEL #N" or "LABEL". Without a number it finds the newest
// message that has the label, or nil.
func (c *Console) target(argument string, has func(*localdiscord.Message, string) bool) (*localdiscord.Message, string, error) {
	if match := targetPattern.FindStringSubmatch(argument); match != nil {
		m, err := c.numbered(match[2])
		return m, match[1], err
	}
	for _, m := range slices.Backward(c.seat.Messages()) {
		if has(m, argument) {
			return m, argument, nil
		}
	}
	return nil, argument, nil
}

func (c *Console) press(argument string) (outcome, error) {
	m, label, err := c.target(strings.Trim(argument, "[]"), func(m *localdiscord.Message, label string) bool {
		_, ok := m.Button(label)
		return ok
	})
	if err != nil {
		return outcome{}, err
	}
	if m == nil {
		return outcome{}, fmt.Errorf("no message here has a %q button", shorten(label))
	}
	return interacted(c.seat.Press(m, label))
}

func (c *Console) fill(text string) (outcome, error) {
	modal := c.modals[c.seat]
	if modal == nil {
		return outcome{}, errors.New("no form is open")
	}
	fields := modal.Fields()
	values := strings.SplitN(text, "|", len(fields))
	for i := range values {
		values[i] = strings.TrimSpace(values[i])
		if fields[i].IsMenu() {
			picks, err := c.values(pick{fields[i], values[i]})
			if err != nil {
				return outcome{}, err
			}
			values[i] = strings.Join(picks, "\n")
		} else if fields[i].Style == localdiscord.Paragraph {
			values[i] = strings.ReplaceAll(values[i], `\n`, "\n")
		}
	}
	return interacted(c.seat.Submit(modal, values...))
}

func interacted(in *localdiscord.Interaction, err error) (outcome, error) {
	return outcome{interaction: in}, err
}
