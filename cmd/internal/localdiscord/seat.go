package localdiscord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Seat is a user in a channel: what they see there, and what they can do.
//
// An action returns an error where Discord's client would not let it through.
// The error is a sentence for the player.
type Seat struct {
	Channel *Channel
	User    *User
}

// As seats u in the channel.
func (c *Channel) As(u *User) Seat { return Seat{c, u} }

var errMessageGone = errors.New("that message is gone")

// Messages returns what the user sees in the channel, oldest first.
func (p Seat) Messages() []*Message {
	var seen []*Message
	p.Channel.server.mu.Lock()
	for _, m := range p.Channel.messages.Values() {
		if m.visibleTo(p.User) {
			seen = append(seen, m)
		}
	}
	p.Channel.server.mu.Unlock()
	slices.SortFunc(seen, func(a, b *Message) int { return cmp.Compare(a.ID, b.ID) })
	return seen
}

// Wait returns once done accepts what the user sees. It asks at once and after
// every change in the channel.
func (p Seat) Wait(ctx context.Context, done func([]*Message) bool) error {
	return p.Channel.server.await(ctx, &p.Channel.changed, func() bool { return done(p.Messages()) })
}

// Say posts a message.
func (p Seat) Say(text string) (*Message, error) { return p.Reply(nil, text, false) }

// Reply posts a reply to a message, with or without pinging its author.
func (p Seat) Reply(to *Message, text string, ping bool) (*Message, error) {
	c := p.Channel
	m := &Message{Author: p.User, Content: strings.TrimSpace(text)}
	if n := utf8.RuneCountInString(m.Content); n == 0 || n > 2000 {
		return nil, fmt.Errorf("a message takes 1 to 2000 characters, and this one has %d", n)
	}
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if err := p.present(); err != nil {
		return nil, err
	}
	if c.locked {
		return nil, errors.New("this thread is locked")
	}
	if to != nil {
		if to = c.messages.get(to.ID); to == nil {
			return nil, errMessageGone
		}
		if to.PrivateTo != nil {
			return nil, errors.New("a private message cannot be replied to")
		}
		m.replyTo(to)
	}
	m.Pings = c.pings(m, &allowedMentions{Parse: channelMentions.Parse, RepliedUser: ping})
	return c.post(m), nil
}

// present checks that the user can act in the channel.
func (p Seat) present() error {
	switch c := p.Channel; {
	case c.deleted:
		return errors.New("this channel has been deleted")
	case !c.Type.holdsMessages():
		return errors.New("this channel holds only threads")
	case c.Guild == nil && !slices.Contains(c.People, p.User):
		return errors.New("this is somebody else's DM")
	case c.Guild != nil && !c.Guild.has(p.User):
		return errors.New("you have left this server")
	case c.Guild != nil && c.Guild.unavailable:
		return errors.New("this server is having an outage")
	}
	return nil
}

// Press presses a button, found by its label on the given version of a message.
// That may be an old version, as on a screen that lags.
func (p Seat) Press(m *Message, label string) (*Interaction, error) {
	button, ok := m.Button(label)
	switch {
	case !ok:
		return nil, fmt.Errorf("that message has no %q button", label)
	case button.Disabled:
		return nil, fmt.Errorf("the %q button is disabled", button.Label)
	case button.URL != "":
		return nil, fmt.Errorf("the %q button is a link to %s", button.Label, button.URL)
	}
	return p.Use(m, button.CustomID)
}

type wireControlUse struct {
	ID       int32         `json:"id,omitempty"`
	CustomID string        `json:"custom_id"`
	Type     ComponentType `json:"component_type"`
	Values   []string      `json:"values,omitzero"`
	Resolved wireResolved  `json:"resolved,omitzero"`
}

// Use sends any custom id from one of the bot's messages, whether or not it has
// such a control: as a menu with values, and as a button without.
func (p Seat) Use(m *Message, customID string, values ...string) (*Interaction, error) {
	data := wireControlUse{CustomID: customID, Type: Button}
	if len(values) > 0 {
		data.Type, data.Values = Menu, slices.Clone(values)
	}
	p.Channel.server.mu.Lock()
	defer p.Channel.server.mu.Unlock()
	return p.use(m, data)
}

func (p Seat) use(m *Message, data wireControlUse) (*Interaction, error) {
	if err := p.present(); err != nil {
		return nil, err
	}
	if m = p.Channel.messages.get(m.ID); m == nil || !m.visibleTo(p.User) {
		return nil, errMessageGone
	}
	if m.Author != p.Channel.server.bot {
		return nil, errors.New("that message is not the bot's")
	}
	for c := range m.Controls() {
		if c.CustomID == data.CustomID {
			data.ID = c.ID
			break
		}
	}
	return p.interact(Origin{kind: componentInteraction, owners: p.owners().after(m.Origin)}, m, data)
}

func fits(name, text string, least, most int) error {
	switch n := utf8.RuneCountInString(text); {
	case n >= least && n <= most:
		return nil
	case least == most:
		return fmt.Errorf("%q takes %d characters, not %d", name, most, n)
	default:
		return fmt.Errorf("%q takes %d to %d characters, not %d", name, least, most, n)
	}
}
