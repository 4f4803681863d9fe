package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// A pick is a menu, with the text that says what to pick from it.
type pick struct {
	menu localdiscord.Component
	text string
}

func (c *Console) pick(argument string) (outcome, error) {
	m, text, err := c.target(argument, func(m *localdiscord.Message, text string) bool {
		return len(picksOn(m, text)) > 0 || m.Offers(text)
	})
	if err != nil {
		return outcome{}, err
	}
	var picks []pick
	if m != nil {
		picks = picksOn(m, text)
	}
	if len(picks) == 0 && m != nil && m.Offers(text) {
		return interacted(c.seat.Pick(m, text))
	}
	if len(picks) == 0 {
		return outcome{}, fmt.Errorf("nothing here offers %q", shorten(text))
	}
	if len(picks) > 1 {
		return outcome{}, fmt.Errorf("several menus would do, so name one: :pick %s: %s", menuName(picks[0].menu), shorten(picks[0].text))
	}
	values, err := c.values(picks[0])
	if err != nil {
		return outcome{}, err
	}
	return interacted(c.seat.Select(m, picks[0].menu, values...))
}

func menuName(menu localdiscord.Component) string {
	return cmp.Or(menu.Label, menu.Placeholder, "Pick")
}

// picksOn returns the menus that text could be meant for, by the first of these
// readings that fits any: a label, a menu's name and a colon, the start of such a
// name, and a list of choices.
func picksOn(m *localdiscord.Message, text string) []pick {
	var labelled, named, begun, listed []pick
	start, rest, hasColon := strings.Cut(text, ":")
	for menu := range m.Controls() {
		if !menu.IsMenu() {
			continue
		}
		if slices.ContainsFunc(menu.Options, func(o localdiscord.MenuOption) bool { return strings.EqualFold(o.Label, text) }) {
			labelled = append(labelled, pick{menu, text})
		}
		if after, ok := cutPrefixFold(text, menuName(menu)+":"); ok {
			named = append(named, pick{menu, strings.TrimSpace(after)})
		}
		if _, ok := cutPrefixFold(menuName(menu), start); ok && hasColon && start != "" {
			begun = append(begun, pick{menu, strings.TrimSpace(rest)})
		}
		if offers(menu, text) {
			listed = append(listed, pick{menu, text})
		}
	}
	for _, picks := range [][]pick{labelled, named, begun} {
		if len(picks) > 0 {
			return picks
		}
	}
	return listed
}

func cutPrefixFold(text, prefix string) (after string, ok bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

func offers(menu localdiscord.Component, text string) bool {
	switch menu.Type {
	case localdiscord.RoleMenu:
		return strings.HasPrefix(text, "@")
	case localdiscord.ChannelMenu:
		return strings.HasPrefix(text, "#")
	}
	return !slices.ContainsFunc(pick{menu, text}.choices(), func(choice string) bool {
		_, ok := optionValue(menu, choice)
		return !ok
	})
}

// choices splits the text at its commas, unless the whole of it is a choice.
func (p pick) choices() (choices []string) {
	if _, whole := optionValue(p.menu, p.text); whole {
		return []string{p.text}
	}
	if p.text != "" {
		for choice := range strings.SplitSeq(p.text, ",") {
			choices = append(choices, strings.TrimSpace(choice))
		}
	}
	return choices
}

func optionValue(menu localdiscord.Component, choice string) (string, bool) {
	alone := localdiscord.Message{Components: []localdiscord.Component{menu}}
	_, option, ok := alone.Menu(choice)
	return option.Value, ok
}

func (c *Console) values(p pick) (values []string, err error) {
	for _, choice := range p.choices() {
		value, err := c.value(p.menu, choice)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func (c *Console) value(menu localdiscord.Component, choice string) (string, error) {
	switch menu.Type {
	case localdiscord.RoleMenu:
		role, err := c.findRole(choice)
		if err != nil {
			return "", err
		}
		return role.ID.String(), nil
	case localdiscord.ChannelMenu:
		channel, err := c.pickChannel(choice)
		if err != nil {
			return "", err
		}
		return channel.ID.String(), nil
	}
	value, ok := optionValue(menu, choice)
	if !ok {
		return "", fmt.Errorf("%s does not offer %q", menuName(menu), shorten(choice))
	}
	return value, nil
}
