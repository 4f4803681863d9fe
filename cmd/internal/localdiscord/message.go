package localdiscord

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"time"
)

// A Message is one version of a message. An edit makes a new value, so two
// pointers are equal exactly when nothing happened in between.
type Message struct {
	ID          ID
	Number      int // counts the channel's messages from 1, private ones included
	Channel     *Channel
	Author      *User
	Content     string // empty with Components V2; see Text
	Embeds      []json.RawMessage
	Components  []Component
	Attachments []Attachment
	Pings       Pings
	Mentions    Pings   // whom this version is marked for; each edit works them out afresh
	PrivateTo   *User   // set on an ephemeral message
	Origin      *Origin // set on an interaction's answer or follow-up
	ReplyTo     ID
	Thinking    bool // a deferred answer that is not filled yet
	Sent        time.Time
	Edited      time.Time // zero until it is edited
	Shown       time.Time // when this version appeared, in real time

	noticeType int // set on a message that Discord wrote
	pinned     ID  // what such a notice says was pinned
	flags      int
	nonce      json.RawMessage
	referent   *Message // what it replied to, as it was then
}

// Origin tells which interaction a message answers.
type Origin struct {
	User    *User
	Command string // such as "parlor pack add"; empty for a control or a modal

	id     ID
	kind   interactionType
	owners owners
}

// Pings are those whom a message notified when it was sent. Edits never ping.
type Pings struct {
	Users    []*User
	Roles    []ID
	Everyone bool // @everyone or @here
}

// Any reports whether anybody was notified.
func (p Pings) Any() bool { return p.Everyone || len(p.Users)+len(p.Roles) > 0 }

// Message flags.
const (
	flagSuppressEmbeds = 1 << 2
	flagEphemeral      = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12
	flagV2             = 1 << 15
)

// IsV2 reports whether the message is made of components alone.
func (m *Message) IsV2() bool { return m.flags&flagV2 != 0 }

// Text returns the message's content, or its text displays with a line break between them.
func (m *Message) Text() string {
	if !m.IsV2() {
		return m.Content
	}
	var texts []string
	walk(m.Components, func(c *Component) bool {
		if c.Type == TextDisplay {
			texts = append(texts, c.Content)
		}
		return true
	})
	return strings.Join(texts, "\n")
}

// Controls yields the message's buttons and menus in reading order, however they are nested.
func (m *Message) Controls() iter.Seq[Component] {
	return func(yield func(Component) bool) {
		walk(m.Components, func(c *Component) bool { return c.Type != Button && !c.IsMenu() || yield(*c) })
	}
}

// HasControls reports whether the message has a button or a menu.
func (m *Message) HasControls() bool {
	for range m.Controls() {
		return true
	}
	return false
}

// Letters returns the letters that can be picked, as buttons or from menus.
func (m *Message) Letters() (letters []string) {
	for c := range m.Controls() {
		if c.Disabled {
			continue
		}
		if IsLetter(c.Label) {
			letters = append(letters, c.Label)
		}
		for _, o := range c.Options {
			if IsLetter(o.Label) {
				letters = append(letters, o.Label)
			}
		}
	}
	return letters
}

// Offers reports whether a letter can be picked, in any case.
func (m *Message) Offers(letter string) bool {
	return slices.ContainsFunc(m.Letters(), func(offered string) bool { return strings.EqualFold(offered, letter) })
}

// Button finds a button by its label, in any case.
func (m *Message) Button(label string) (Component, bool) {
	for c := range m.Controls() {
		if c.Type == Button && strings.EqualFold(c.Label, label) {
			return c, true
		}
	}
	return Component{}, false
}

// Menu finds the string menu that offers a choice, by its label or else its value, in
// any case.
func (m *Message) Menu(choice string) (menu Component, option MenuOption, found bool) {
	for c := range m.Controls() {
		for _, o := range c.Options {
			if strings.EqualFold(o.Label, choice) {
				return c, o, true
			}
			if !found && strings.EqualFold(o.Value, choice) {
				menu, option, found = c, o, true
			}
		}
	}
	return menu, option, found
}

func (m *Message) visibleTo(u *User) bool { return m.PrivateTo == nil || m.PrivateTo == u }

func (m *Message) empty() bool {
	return strings.TrimSpace(m.Content) == "" && len(m.Embeds)+len(m.Components)+len(m.Attachments) == 0
}

// readableWithoutIntent reports whether the bot gets the content of m when it
// lacks the Message Content intent.
func (m *Message) readableWithoutIntent() bool {
	bot := m.Channel.server.bot
	if m.Author == bot || m.Channel.Guild == nil {
		return true
	}
	if m.referent != nil && m.referent.Origin != nil {
		// The ping of a reply to an interaction's answer does not count.
		return strings.Contains(m.Content, bot.Mention())
	}
	return slices.Contains(m.Pings.Users, bot)
}
