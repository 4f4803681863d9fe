package localdiscord

import (
	"slices"
	"time"
)

// A member is how a user differs from a plain member of a guild. Most have no such record.
type member struct {
	roles     []*Role
	overwrite overwrite
	left      bool
	// joined is zero for one who has been there from long ago.
	joined time.Time
}

func (m *member) setRole(r *Role, held bool) {
	m.roles = slices.DeleteFunc(m.roles, func(other *Role) bool { return other == r })
	if held {
		m.roles = append(m.roles, r)
	}
}

func (g *Guild) member(u *User) member {
	if m := g.members[u.ID]; m != nil {
		return *m
	}
	return member{}
}

// edit returns the user's record, to be changed.
func (g *Guild) edit(u *User) *member {
	if g.members[u.ID] == nil {
		g.members[u.ID] = &member{}
	}
	return g.members[u.ID]
}

// Has reports whether the user is a member.
func (g *Guild) Has(u *User) bool {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.has(u)
}

// has takes nil.
func (g *Guild) has(u *User) bool {
	if u == g.server.bot {
		return g.install == WithBot
	}
	return u != nil && !g.member(u).left
}

// Leave takes a person out of the guild, and their roles and permissions from them.
// The bot, which lacks the members intent, is not told.
func (g *Guild) Leave(u *User) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	*g.edit(u) = member{left: true}
}

// Join brings back a person who has left, as a member who joined at this moment.
func (g *Guild) Join(u *User) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if g.member(u).left {
		*g.edit(u) = member{joined: g.server.opts.Now()}
	}
}

// Owner has every permission. At first it is somebody who never plays.
func (g *Guild) Owner() *User {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.owner
}

// SetOwner hands the guild to a member.
func (g *Guild) SetOwner(u *User) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	g.owner = u
}

// outranks reports whether one of the user's roles is above r.
func (g *Guild) outranks(u *User, r *Role) bool {
	return slices.ContainsFunc(g.member(u).roles, func(held *Role) bool { return highestFirst(held, r) < 0 })
}
