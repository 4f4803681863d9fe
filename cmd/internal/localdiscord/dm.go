package localdiscord

import (
	"cmp"
	"fmt"
	"slices"
)

// DM returns the private channel between u and the bot.
func (s *Server) DM(u *User) *Channel { return s.addChannel(dmWith(u)) }

func dmWith(u *User) *Channel {
	return &Channel{ID: stableID("dm", u.ID, ""), Type: DirectChannel, Name: u.Name, People: []*User{u}}
}

// FriendDM returns the private channel between two people. The bot is not in it.
func (s *Server) FriendDM(a, b *User) *Channel { return s.otherDM(DirectChannel, a, b) }

// GroupDM returns the group DM of those people, in any order. The bot is not in it.
func (s *Server) GroupDM(people ...*User) *Channel { return s.otherDM(GroupChannel, people...) }

func (s *Server) otherDM(t ChannelType, people ...*User) *Channel {
	people = slices.Compact(slices.SortedFunc(slices.Values(people), func(a, b *User) int { return cmp.Compare(a.Name, b.Name) }))
	var ids []ID
	for _, u := range people {
		ids = append(ids, u.ID)
	}
	return s.addChannel(&Channel{ID: stableID("other dm", ID(t), fmt.Sprint(ids)), Type: t, People: people, withoutBot: true})
}

// Interaction contexts.
const (
	inGuild   = 0
	inBotDM   = 1
	inOtherDM = 2
)

func (c *Channel) context() int {
	switch {
	case c.Guild != nil:
		return inGuild
	case c.withoutBot:
		return inOtherDM
	}
	return inBotDM
}

// HasBot reports whether the bot user is in the channel's guild, or in the DM.
func (c *Channel) HasBot() bool {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return !c.withoutBot && (c.Guild == nil || c.Guild.install == WithBot)
}
