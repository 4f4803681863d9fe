package discord

import (
	"context"
	"math"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

var (
	giveRole   = route{name: "give a role", method: http.MethodPut}
	takeRole   = route{name: "take a role away", method: http.MethodDelete}
	readMember = route{name: "read a member", method: http.MethodGet}
	readServer = route{name: "read a server's roles", method: http.MethodGet}
)

// A Role is one of a server's roles. That of @everyone has the server's id.
type Role struct {
	ID          ID    `json:"id,string"`
	Position    int   `json:"position"`
	Permissions int64 `json:"permissions,string"`
	// Managed marks the role of a bot, a booster or an integration, which nobody can give.
	Managed     bool `json:"managed"`
	Mentionable bool `json:"mentionable"`
}

// above follows Discord's order, in which the older role wins a tie.
func (r Role) above(other Role) bool {
	return r.Position > other.Position || r.Position == other.Position && r.ID < other.ID
}

// A Hierarchy is a server's roles. Its methods know nothing of the owner, who
// outranks every role and has every permission.
type Hierarchy struct {
	Guild ID     `json:"id,string"`
	Owner ID     `json:"owner_id,string"`
	Roles []Role `json:"roles"`
}

// Role finds a role by its id.
func (h Hierarchy) Role(id ID) (Role, bool) {
	if n := slices.IndexFunc(h.Roles, func(r Role) bool { return r.ID == id }); n >= 0 {
		return h.Roles[n], true
	}
	return Role{}, false
}

// Outranks reports whether one of a member's roles lies above a role. It is false
// for a role that the server lacks.
func (h Hierarchy) Outranks(held []ID, role ID) bool {
	target, ok := h.Role(role)
	return ok && slices.ContainsFunc(h.Roles, func(r Role) bool { return slices.Contains(held, r.ID) && r.above(target) })
}

// Permissions sums those of a member's roles and of @everyone, before any
// channel's overwrites. Administrator brings all the others.
func (h Hierarchy) Permissions(held []ID) (sum int64) {
	for _, r := range h.Roles {
		if r.ID == h.Guild || slices.Contains(held, r.ID) {
			sum |= r.Permissions
		}
	}
	if sum&discordgo.PermissionAdministrator != 0 {
		return math.MaxInt64
	}
	return sum
}

// Hierarchy reads a server's roles and its owner.
func (c *Client) Hierarchy(ctx context.Context, guild ID, p Priority) (Hierarchy, error) {
	return call[Hierarchy](ctx, c, request{route: readServer, resource: guild, priority: p, path: "/guilds/" + formatID(guild)})
}

// Member returns the roles of a server's member, or [ErrMemberGone]. It needs no intent.
func (c *Client) Member(ctx context.Context, guild, user ID, p Priority) (roles []ID, err error) {
	member, err := call[struct {
		Roles []string `json:"roles"`
	}](ctx, c, request{route: readMember, resource: guild, priority: p, path: memberPath(guild, user)})
	return parseIDs(member.Roles), err
}

// GiveRole gives a member a role, which they may have already. The error is
// [ErrForbidden] unless the bot has Manage Roles and outranks the role.
func (c *Client) GiveRole(ctx context.Context, guild, user, role ID) error {
	return c.changeRole(ctx, giveRole, guild, user, role)
}

// TakeRole undoes GiveRole, on the same terms.
func (c *Client) TakeRole(ctx context.Context, guild, user, role ID) error {
	return c.changeRole(ctx, takeRole, guild, user, role)
}

func (c *Client) changeRole(ctx context.Context, r route, guild, user, role ID) error {
	_, err := c.do(ctx, request{route: r, resource: guild, priority: Background, path: memberPath(guild, user) + "/roles/" + formatID(role)})
	return err
}

func memberPath(guild, user ID) string {
	return "/guilds/" + formatID(guild) + "/members/" + formatID(user)
}
