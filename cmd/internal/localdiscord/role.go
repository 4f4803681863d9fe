package localdiscord

import (
	"cmp"
	"slices"
)

// A Role is one of a guild's roles.
type Role struct {
	ID    ID
	Name  string
	Guild *Guild

	settings RoleSettings
}

// RoleSettings are what can change about a [Role].
type RoleSettings struct {
	Position    int // 0 for @everyone; of two roles that tie, the lower id is above
	Permissions Permissions
	Managed     bool // it belongs to a bot or an integration, so nobody can give it
	Mentionable bool
}

// Mention is the text that mentions r in a message.
func (r *Role) Mention() string { return "<@&" + r.ID.String() + ">" }

// Role returns the role with that name. On first use it is created as Discord
// creates one: below all others, and with no permissions.
func (g *Guild) Role(name string) *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.addRole(stableID("role", g.ID, name), name, RoleSettings{Position: 1})
}

func (g *Guild) addRole(id ID, name string, settings RoleSettings) *Role {
	s := g.server
	// The id of a deleted role is never used again.
	for ; s.roles[id] != nil; id++ {
		if old := s.roles[id]; slices.Contains(g.roles, old) {
			return old
		}
	}
	for _, r := range g.roles {
		if r.ID != g.ID {
			r.settings.Position++
		}
	}
	r := &Role{ID: id, Name: name, Guild: g, settings: settings}
	s.roles[id], g.roles = r, append(g.roles, r)
	return r
}

// Everyone is the role that every member has. Its id is the guild's.
func (g *Guild) Everyone() *Role { return g.everyone }

// BotRole is the managed role that came with the bot user, or nil if that never joined.
func (g *Guild) BotRole() *Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return g.botRole
}

// Roles returns the guild's roles from the highest down.
func (g *Guild) Roles() []*Role {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	return slices.SortedFunc(slices.Values(g.roles), highestFirst)
}

func highestFirst(a, b *Role) int {
	return cmp.Or(cmp.Compare(b.settings.Position, a.settings.Position), cmp.Compare(a.ID, b.ID))
}

// RoleByID returns a role, or nil if there is none or it has been deleted.
func (s *Server) RoleByID(id ID) *Role {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.roles[id]; r != nil {
		return r.Guild.role(id)
	}
	return nil
}

func (g *Guild) role(id ID) *Role {
	if r := g.server.roles[id]; slices.Contains(g.roles, r) {
		return r
	}
	return nil
}

// Settings returns the role's settings as they are now.
func (r *Role) Settings() RoleSettings {
	r.Guild.server.mu.Lock()
	defer r.Guild.server.mu.Unlock()
	return r.settings
}

// Set replaces the role's settings.
func (r *Role) Set(settings RoleSettings) {
	r.Guild.server.mu.Lock()
	defer r.Guild.server.mu.Unlock()
	r.settings = settings
}

// Raise puts the role above all others, unless it is @everyone.
func (r *Role) Raise() {
	g := r.Guild
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if r != g.everyone {
		r.settings.Position = slices.MinFunc(g.roles, highestFirst).settings.Position + 1
	}
}

// Delete deletes the role, unless it is @everyone or the bot's.
func (r *Role) Delete() {
	g := r.Guild
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if r == g.everyone || r == g.botRole {
		return
	}
	g.roles = slices.DeleteFunc(g.roles, func(other *Role) bool { return other == r })
	for _, m := range g.members {
		m.setRole(r, false)
	}
}

// Give gives a member the role, as the guild's owner would. It does nothing for a
// user who has left.
func (r *Role) Give(u *User) { r.setHeld(u, true) }

// Take undoes Give.
func (r *Role) Take(u *User) { r.setHeld(u, false) }

func (r *Role) setHeld(u *User, held bool) {
	g := r.Guild
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	if r != g.everyone && g.role(r.ID) != nil && g.has(u) {
		g.edit(u).setRole(r, held)
	}
}

// Holders returns those who were given the role, by name.
func (r *Role) Holders() (holders []*User) {
	g := r.Guild
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	for id, m := range g.members {
		if slices.Contains(m.roles, r) {
			holders = append(holders, g.server.users[id])
		}
	}
	slices.SortFunc(holders, func(a, b *User) int { return cmp.Compare(a.Name, b.Name) })
	return holders
}
