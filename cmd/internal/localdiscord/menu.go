package localdiscord

import (
	"errors"
	"fmt"
	"slices"
)

// IsMenu reports whether c is a menu of any kind.
func (c Component) IsMenu() bool {
	return c.Type == Menu || c.Type == RoleMenu || c.Type == ChannelMenu
}

// A DefaultValue is a role or a channel that a menu shows as picked.
type DefaultValue struct {
	ID   ID     `json:"id"`
	Type string `json:"type"`
}

// Picked returns the values that a menu shows as picked.
func (c Component) Picked() (values []string) {
	for _, o := range c.Options {
		if o.Default {
			values = append(values, o.Value)
		}
	}
	for _, v := range c.DefaultValues {
		values = append(values, v.ID.String())
	}
	return values
}

// bounds are the fewest and the most picks that a menu takes.
func (c Component) bounds() (least, most int) {
	least, most = 1, 1
	if c.MinValues != nil {
		least = *c.MinValues
	}
	if c.MaxValues != nil {
		most = *c.MaxValues
	}
	return least, most
}

func (c *Component) checkMenu(f *form) {
	f.length("placeholder", c.Placeholder, 0, 150)
	offered := 25
	if c.Type == Menu {
		offered = len(c.Options)
		c.checkMenuOptions(f)
	}
	least, most := c.bounds()
	f.require(least >= 0 && least <= min(most, offered), "min_values", "is out of range")
	f.require(most >= 1 && most <= offered, "max_values", "is out of range")
	f.require(c.Type == Menu || len(c.Options) == 0, "options", "belong only to a string menu")
	f.require(c.Type == ChannelMenu || len(c.ChannelTypes) == 0, "channel_types", "belong only to a channel menu")
	if len(c.DefaultValues) > 0 {
		f.count("default_values", len(c.DefaultValues), least, most)
	}
	each(f, "default_values", c.DefaultValues, func(v *DefaultValue) {
		f.require(c.Type == RoleMenu && v.Type == "role" || c.Type == ChannelMenu && v.Type == "channel", "type", "is not what the menu offers")
		f.require(v.ID != 0, "id", "is required")
	})
}

func (c *Component) checkMenuOptions(f *form) {
	f.count("options", len(c.Options), 1, 25)
	taken, defaults := make(map[string]bool, len(c.Options)), 0
	each(f, "options", c.Options, func(o *MenuOption) {
		f.length("label", o.Label, 1, 100)
		f.length("value", o.Value, 1, 100)
		f.length("description", o.Description, 0, 100)
		o.Emoji.check(f)
		f.require(!taken[o.Value], "value", "is already used")
		taken[o.Value] = true
		if o.Default {
			defaults++
		}
	})
	_, most := c.bounds()
	f.require(defaults <= most, "options", "have more defaults than can be picked")
}

// Pick picks a choice, by label or value, from whichever of a message's string menus has it.
// A letter may be a button instead.
func (p Seat) Pick(m *Message, choice string) (*Interaction, error) {
	if _, ok := m.Button(choice); ok && IsLetter(choice) {
		return p.Press(m, choice)
	}
	menu, option, ok := m.Menu(choice)
	if !ok {
		return nil, fmt.Errorf("no menu on that message offers %q", choice)
	}
	return p.Select(m, menu, option.Value)
}

// Select picks from one of a message's menus. The values are those of its options,
// or the ids of roles or channels.
func (p Seat) Select(m *Message, menu Component, values ...string) (*Interaction, error) {
	s := p.Channel.server
	s.mu.Lock()
	defer s.mu.Unlock()
	data := wireControlUse{CustomID: menu.CustomID, Type: menu.Type, Values: append([]string{}, values...)}
	if err := p.checkPicks(menu, values, &data.Resolved); err != nil {
		return nil, err
	}
	return p.use(m, data)
}

// checkPicks checks that the client would send the values, and resolves them.
func (p Seat) checkPicks(menu Component, values []string, r *wireResolved) error {
	switch least, most := menu.bounds(); {
	case menu.Disabled:
		return errors.New("that menu is disabled")
	case len(values) < least || len(values) > most:
		return fmt.Errorf("that menu takes %d to %d picks, not %d", least, most, len(values))
	}
	for i, value := range values {
		if slices.Contains(values[:i], value) {
			return errors.New("a menu takes each pick once")
		}
		if !p.offers(menu, value, r) {
			return errors.New("that menu does not offer that")
		}
	}
	return nil
}

// offers reports whether the client would list a value in a menu, and resolves it if so.
func (p Seat) offers(menu Component, value string, r *wireResolved) bool {
	switch s := p.Channel.server; menu.Type {
	case RoleMenu:
		role := s.roles[parseID(value)]
		return role != nil && p.resolveRole(role, r)
	case ChannelMenu:
		channel := s.channels[parseID(value)]
		return channel != nil && p.resolveChannel(channel, menu.ChannelTypes, r)
	}
	return slices.ContainsFunc(menu.Options, func(o MenuOption) bool { return o.Value == value })
}
