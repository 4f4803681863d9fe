package gateway

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/tidwall/gjson"

	"parlor/bot/internal/discord"
)

func (c *connection) addHandlers(s *discordgo.Session) {
	s.AddHandler(guarded(c, c.onReady))
	s.AddHandler(guarded(c, c.onResumed))
	s.AddHandler(guarded(c, c.onInteraction))
	s.AddHandler(guarded(c, c.onMessage))
	s.AddHandler(guarded(c, c.onGuildCreate))
	s.AddHandler(guarded(c, c.onGuildDelete))
	s.AddHandler(guarded(c, func(e *discordgo.ChannelDelete) { c.onChannelGone(e.Channel) }))
	s.AddHandler(guarded(c, func(e *discordgo.ThreadDelete) { c.onChannelGone(e.Channel) }))
	// An unwanted event counts as handled too, so that a resume does not replay it.
	s.AddHandler(guarded(c, func(*discordgo.Event) {}))
}

// guarded makes a discordgo handler that records its event as handled, survives a
// panic, and does not run once the connection is over.
func guarded[E any](c *connection, handle func(*E)) func(*discordgo.Session, *E) {
	return func(_ *discordgo.Session, e *E) {
		c.handling.Lock()
		defer c.handling.Unlock()
		if c.over || c.current.name == "" {
			return
		}
		session := &c.shard.session
		session.sequence, session.fruitless = max(session.sequence, c.current.sequence), 0
		defer func() {
			if value := recover(); value != nil {
				c.shard.log.Error("a handler panicked", "event", c.current.name,
					"panic", fmt.Sprint(value), "stack", string(debug.Stack()))
			}
		}()
		handle(e)
	}
}

func (c *connection) onReady(e *discordgo.Ready) {
	s := c.shard
	s.session.id = e.SessionID
	s.session.url = strings.Clone(gjson.Get(c.current.data, "resume_gateway_url").Str) // discordgo lacks it
	guilds := make(map[discord.ID]bool, len(e.Guilds))
	for _, guild := range e.Guilds {
		guilds[discord.ParseID(guild.ID)] = true
	}
	s.change(func() { s.guilds = guilds })
	c.markUp(false)
}

func (c *connection) onResumed(*discordgo.Resumed) { c.markUp(true) }

func (c *connection) markUp(resumed bool) {
	c.up = true
	c.expectAck()
	c.shard.markUp(resumed)
}

func (c *connection) onInteraction(e *discordgo.InteractionCreate) {
	if in := discord.ReadInteraction(e, c.current.data); in != nil {
		c.shard.gateway.handlers.Interaction(in)
	} else {
		c.shard.log.Warn("dropped an interaction that cannot be read")
	}
}

func (c *connection) onMessage(e *discordgo.MessageCreate) {
	if chat := discord.ReadChat(e, c.current.data); chat != nil {
		c.shard.gateway.handlers.Message(chat)
	}
}

func (c *connection) onChannelGone(channel *discordgo.Channel) {
	if id := discord.ParseID(channel.ID); id != 0 {
		c.shard.gateway.handlers.ChannelGone(discord.ParseID(channel.GuildID), id)
	}
}

func (c *connection) onGuildCreate(e *discordgo.GuildCreate) {
	c.shard.change(func() { c.shard.guilds[discord.ParseID(e.ID)] = true })
}

func (c *connection) onGuildDelete(e *discordgo.GuildDelete) {
	s, id := c.shard, discord.ParseID(e.ID)
	if e.Unavailable { // An outage: the bot is still a member.
		s.change(func() { s.guilds[id] = true })
		return
	}
	s.change(func() { delete(s.guilds, id) })
	if id != 0 {
		s.gateway.handlers.GuildGone(id)
	}
}
