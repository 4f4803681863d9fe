package localdiscord

import (
	"context"
	"slices"
	"time"
)

// ChannelType tells what a [Channel] is.
type ChannelType int

// The types of channel. Voice and stage channels have a chat. Forum and media
// channels hold only threads.
const (
	TextChannel   ChannelType = 0
	DirectChannel ChannelType = 1
	VoiceChannel  ChannelType = 2
	GroupChannel  ChannelType = 3
	PublicThread  ChannelType = 11
	StageChannel  ChannelType = 13
	ForumChannel  ChannelType = 15
	MediaChannel  ChannelType = 16
)

func (t ChannelType) holdsMessages() bool { return t != ForumChannel && t != MediaChannel }

// A Channel is a guild's channel, a thread, or a DM.
type Channel struct {
	ID     ID
	Type   ChannelType
	Name   string
	Guild  *Guild   // nil in a DM
	Parent *Channel // set in a thread
	People []*User  // those in a DM, the bot apart

	server       *Server
	messages     recent[ID, *Message]
	deletions    recent[ID, bool]
	posted       int
	changed      signal
	botOverwrite overwrite
	withoutBot   bool               // a DM between people
	buckets      map[string]*window // by HTTP method
	followUps    window
	lastMessage  *ID  // the newest that was ever public, even if it is deleted
	closed       bool // a DM whose user takes none from the bot
	archived     bool
	locked       bool
	deleted      bool
}

// Channel returns the text channel with that name, which is created on first use.
func (g *Guild) Channel(name string) *Channel { return g.ChannelOfType(name, TextChannel) }

// ChannelOfType is Channel for the other types that a guild holds directly. A channel
// that exists keeps its type.
func (g *Guild) ChannelOfType(name string, t ChannelType) *Channel {
	return g.server.addChannel(&Channel{ID: stableID("channel", g.ID, name), Type: t, Name: name, Guild: g})
}

// Thread returns the public thread with that name under a guild's channel, or
// beside a thread. It is created on first use.
func (c *Channel) Thread(name string) *Channel {
	c = c.root()
	return c.server.addChannel(&Channel{ID: stableID("thread", c.ID, name), Type: PublicThread, Name: name, Guild: c.Guild, Parent: c})
}

func (s *Server) addChannel(c *Channel) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.findOrAdd(c)
}

func (s *Server) findOrAdd(c *Channel) *Channel {
	// The id of a deleted channel is never used again.
	for ; s.channels[c.ID] != nil; c.ID++ {
		if old := s.channels[c.ID]; !old.deleted {
			return old
		}
	}
	c.server = s
	c.messages = newRecent[ID, *Message](s.opts.History)
	c.deletions = newRecent[ID, bool](s.opts.History)
	s.channels[c.ID] = c
	if c.Guild != nil {
		c.Guild.channels = append(c.Guild.channels, c)
	}
	c.announce(c.eventPrefix() + "_CREATE")
	return c
}

// ChannelByID returns a channel, even a deleted one, or nil if there never was one.
func (s *Server) ChannelByID(id ID) *Channel {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.channels[id]
}

// Channels returns the guild's channels and threads, oldest first.
func (g *Guild) Channels() []*Channel {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return slices.Clone(g.channels)
}

// Delete deletes a guild's channel or thread. A channel's threads go with it,
// and get no event of their own.
func (c *Channel) Delete() {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if c.deleted || c.Guild == nil {
		return
	}
	c.announce(c.eventPrefix() + "_DELETE")
	for _, other := range c.Guild.channels {
		if other == c || other.Parent == c {
			other.deleted = true
			other.messages.Purge()
			other.touch()
		}
	}
	c.Guild.channels = slices.DeleteFunc(c.Guild.channels, func(c *Channel) bool { return c.deleted })
}

// Archive archives a thread. A new message reopens it.
func (c *Channel) Archive() { c.moderate(true, false) }

// Lock archives a thread so that no message reopens it.
func (c *Channel) Lock() { c.moderate(true, true) }

// Reopen undoes Archive and Lock.
func (c *Channel) Reopen() { c.moderate(false, false) }

func (c *Channel) moderate(archived, locked bool) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.setThreadState(archived, locked)
}

func (c *Channel) setThreadState(archived, locked bool) {
	if c.Parent != nil && (c.archived != archived || c.locked != locked) {
		c.archived, c.locked = archived, locked
		c.announce("THREAD_UPDATE")
	}
}

// Message returns a message as it is now, or nil if it is gone.
func (c *Channel) Message(id ID) *Message {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.messages.get(id)
}

// WasDeleted tells a message that was deleted lately from one that merely fell
// out of the history.
func (c *Channel) WasDeleted(id ID) bool {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.deletions.get(id)
}

// WaitMessage returns a message once done accepts it. Done gets nil if the
// message is gone. The cost does not depend on the channel's history.
func (c *Channel) WaitMessage(ctx context.Context, id ID, done func(*Message) bool) (*Message, error) {
	var m *Message
	err := c.server.await(ctx, &c.changed, func() bool {
		m = c.Message(id)
		return done(m)
	})
	return m, err
}

// DeleteMessage deletes a message as a moderator would, or dismisses a private one.
func (c *Channel) DeleteMessage(id ID) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if m := c.messages.get(id); m != nil {
		c.remove(m)
	}
}

func (c *Channel) remove(m *Message) {
	c.messages.Remove(m.ID)
	c.deletions.Add(m.ID, true)
	c.touch()
	if c.botHears(m) {
		c.server.dispatch(c.guildID(), c.messageIntent(), "MESSAGE_DELETE", wireDeletion{ID: m.ID, ChannelID: c.ID, GuildID: c.guildID()})
	}
}

// post gives m its place in the channel. From then on it must not change.
func (c *Channel) post(m *Message) *Message {
	c.posted++
	m.ID, m.Channel, m.Number, m.Sent = c.server.nextID(), c, c.posted, c.server.opts.Now()
	m.Mentions = m.Pings
	if m.PrivateTo == nil {
		c.lastMessage = new(m.ID)
	}
	if m.PrivateTo == nil && !c.locked {
		c.setThreadState(false, false)
	}
	c.store(m)
	c.echo("MESSAGE_CREATE", m)
	return m
}

// replace stores the next version of a message.
func (c *Channel) replace(m *Message) *Message {
	c.store(m)
	c.echo("MESSAGE_UPDATE", m)
	return m
}

func (c *Channel) store(m *Message) {
	m.Shown = time.Now()
	c.messages.Add(m.ID, m)
	c.touch()
}

func (c *Channel) touch() {
	c.changed.fire()
	c.server.changed.fire()
}

// echo tells the bot of a message, with as much of it as each session may read.
func (c *Channel) echo(event string, m *Message) {
	if !c.botHears(m) {
		return
	}
	for sess := range c.server.audience(c.guildID(), c.messageIntent()) {
		sess.send(event, m.wireEvent(sess.readsContent))
	}
}

func (c *Channel) botHears(m *Message) bool {
	return m.PrivateTo == nil && !c.withoutBot && (c.Guild == nil || c.Guild.live() && c.botPermissions().Has(ViewChannel))
}

func (c *Channel) announce(event string) {
	if c.Guild != nil && c.Guild.live() {
		c.server.dispatch(c.Guild.ID, intentGuilds, event, c.wire())
	}
}

func (c *Channel) eventPrefix() string {
	if c.Parent != nil {
		return "THREAD"
	}
	return "CHANNEL"
}

func (c *Channel) messageIntent() intents {
	if c.Guild == nil {
		return intentDirectMessages
	}
	return intentGuildMessages
}

// guildID is 0 in a DM, which also puts DMs on shard 0.
func (c *Channel) guildID() ID {
	if c.Guild == nil {
		return 0
	}
	return c.Guild.ID
}
