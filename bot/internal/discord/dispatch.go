package discord

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/bwmarrin/discordgo"
)

// handle is the Session's one handler.
func (c *connection) handle(_ *discordgo.Session, event *discordgo.Event) {
	if event.Type == "" {
		return // the payload that primed the Session
	}
	c.handling.Lock()
	defer c.handling.Unlock()
	if c.over {
		return // a resume will replay it
	}
	s := c.shard
	event.Type = strings.ToUpper(event.Type) // See shield.
	s.session.sequence, s.session.fruitless = max(s.session.sequence, event.Sequence), 0

	switch event.Type {
	case "READY":
		s.begin(event.RawData)
		fallthrough
	case "RESUMED":
		c.up = true
		c.expectAck()
		s.markUp(event.Type == "RESUMED")
	default:
		s.dispatch(event)
	}
}

// A subject is the server, channel or message that an event is about.
type subject struct {
	ID          ID   `json:"id,string"`
	Guild       ID   `json:"guild_id,string"`
	Unavailable bool `json:"unavailable"`
}

// begin starts a session from READY.
func (s *shard) begin(raw []byte) {
	ready := lenient[struct {
		Session string    `json:"session_id"`
		URL     string    `json:"resume_gateway_url"`
		Guilds  []subject `json:"guilds"`
	}](raw)
	s.session.id, s.session.url = ready.Session, ready.URL
	guilds := make(map[ID]bool, len(ready.Guilds))
	for _, guild := range ready.Guilds {
		guilds[guild.ID] = true
	}
	s.change(func() { s.guilds = guilds })
}

// dispatch passes an event to the bot. discordgo would let a panic end the process.
func (s *shard) dispatch(event *discordgo.Event) {
	defer func() {
		if value := recover(); value != nil {
			s.log.Error("a handler panicked", "event", event.Type,
				"panic", fmt.Sprint(value), "stack", string(debug.Stack()))
		}
	}()
	on := s.gateway.handlers

	switch event.Type {
	case "INTERACTION_CREATE":
		if i := decodeInteraction(event.RawData); i == nil {
			s.log.Warn("dropped an interaction that cannot be read", "sequence", event.Sequence)
		} else if on.Interaction != nil {
			on.Interaction(i)
		}
	case "MESSAGE_CREATE":
		if chat := decodeChat(event.RawData); chat != nil && on.Chat != nil {
			on.Chat(chat)
		}
	case "CHANNEL_DELETE", "THREAD_DELETE":
		if channel := lenient[subject](event.RawData); channel.ID != 0 && on.ChannelGone != nil {
			on.ChannelGone(channel.Guild, channel.ID)
		}
	case "GUILD_CREATE":
		guild := lenient[subject](event.RawData)
		s.change(func() { s.guilds[guild.ID] = true })
	case "GUILD_DELETE":
		guild := lenient[subject](event.RawData)
		if guild.Unavailable {
			s.change(func() { s.guilds[guild.ID] = true })
			return
		}
		s.change(func() { delete(s.guilds, guild.ID) })
		if guild.ID != 0 && on.GuildGone != nil {
			on.GuildGone(guild.ID)
		}
	}
}
