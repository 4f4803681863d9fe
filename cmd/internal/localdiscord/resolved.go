package localdiscord

import "slices"

// wireResolved describes what the ids in an option or a menu stand for.
type wireResolved struct {
	Users       map[ID]*wireUser      `json:"users,omitempty"`
	Members     map[ID]*wireMember    `json:"members,omitempty"`
	Roles       map[ID]wireRole       `json:"roles,omitempty"`
	Channels    map[ID]wireChannel    `json:"channels,omitempty"`
	Attachments map[ID]wireAttachment `json:"attachments,omitempty"`
}

// resolve adds to one of the maps of wireResolved.
func resolve[V any](into *map[ID]V, id ID, v V) {
	if *into == nil {
		*into = map[ID]V{}
	}
	(*into)[id] = v
}

func (p Seat) resolveUser(u *User, r *wireResolved) {
	if g := p.Channel.Guild; g != nil && g.has(u) {
		resolve(&r.Members, u.ID, g.wireMember(u).withPermissions(g.permissionsOf(u)))
	}
	resolve(&r.Users, u.ID, u.wire())
}

// resolveRole reports false for a role that cannot be picked here.
func (p Seat) resolveRole(role *Role, r *wireResolved) bool {
	if g := p.Channel.Guild; g == nil || g.role(role.ID) == nil {
		return false
	}
	resolve(&r.Roles, role.ID, role.wire())
	return true
}

// resolveChannel is like resolveRole. Any type will do if none is given.
func (p Seat) resolveChannel(c *Channel, types []ChannelType, r *wireResolved) bool {
	g := p.Channel.Guild
	if g == nil || c.Guild != g || c.deleted || len(types) > 0 && !slices.Contains(types, c.Type) {
		return false
	}
	w := c.wire()
	w.Permissions = new(g.permissionsOf(p.User))
	if g.install == WithBot {
		w.AppPermissions = new(c.botPermissions())
	}
	resolve(&r.Channels, c.ID, w)
	return true
}
