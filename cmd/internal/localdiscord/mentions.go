package localdiscord

import (
	"regexp"
	"slices"
	"strings"
)

// allowedMentions is the field of that name.
type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []ID     `json:"users"`
	Roles       []ID     `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

// What applies when the field is left out.
var (
	channelMentions     = &allowedMentions{Parse: []string{"users", "roles", "everyone"}, RepliedUser: true}
	interactionMentions = &allowedMentions{Parse: []string{"users"}}
)

var mentionPattern = regexp.MustCompile(`<@([!&]?)(\d+)>`)

func (a *allowedMentions) check(f *form) {
	for _, kind := range a.Parse {
		f.require(slices.Contains(channelMentions.Parse, kind), "allowed_mentions.parse", "holds an unknown kind")
	}
	f.require(len(a.Users) == 0 || !a.parses("users"), "allowed_mentions", `parse:["users"] and users: [ids...] are mutually exclusive`)
	f.require(len(a.Roles) == 0 || !a.parses("roles"), "allowed_mentions", `parse:["roles"] and roles: [ids...] are mutually exclusive`)
	f.count("allowed_mentions.users", len(a.Users), 0, 100)
	f.count("allowed_mentions.roles", len(a.Roles), 0, 100)
}

func (a *allowedMentions) parses(kind string) bool { return slices.Contains(a.Parse, kind) }

// pings works out whom m notifies. It errs toward too many: a mention counts
// even inside a code block, and so does one of a role that does not exist.
func (c *Channel) pings(m *Message, allowed *allowedMentions) Pings {
	var p Pings
	addUser := func(u *User) {
		if u != nil && m.visibleTo(u) && (c.Guild == nil || c.Guild.has(u)) && !slices.Contains(p.Users, u) {
			p.Users = append(p.Users, u)
		}
	}
	if m.referent != nil && allowed.RepliedUser {
		addUser(m.referent.Author)
	}
	text := m.Text()
	if !strings.Contains(text, "@") {
		return p
	}
	crowd := c.Guild != nil && m.PrivateTo == nil
	for _, match := range mentionPattern.FindAllStringSubmatch(text, -1) {
		id, role := parseID(match[2]), match[1] == "&"
		switch {
		case !role && (allowed.parses("users") || slices.Contains(allowed.Users, id)):
			addUser(c.server.users[id])
		case role && crowd && (allowed.parses("roles") || slices.Contains(allowed.Roles, id)) && c.rings(id) && !slices.Contains(p.Roles, id):
			p.Roles = append(p.Roles, id)
		}
	}
	p.Everyone = crowd && allowed.parses("everyone") && c.botPermissions().Has(MentionEveryone) &&
		(strings.Contains(text, "@everyone") || strings.Contains(text, "@here"))
	return p
}

// rings reports whether the bot can notify a role.
func (c *Channel) rings(role ID) bool {
	r := c.Guild.role(role)
	return r == nil || r.settings.Mentionable || c.botPermissions().Has(MentionEveryone)
}
