package localdiscord

import "net/http"

// reach checks that the bot user is in a guild, which may be nil.
func (g *Guild) reach() *apiError {
	switch {
	case g == nil:
		return errUnknownGuild
	case g.botRole == nil:
		return errNeverJoined
	case g.install != WithBot:
		return errMissingAccess
	case g.unavailable:
		return errUnavailable
	}
	return nil
}

func (s *Server) getGuild(c *call) response {
	if err := c.guild.reach(); err != nil {
		return refuse(err)
	}
	return success(c.guild.wire())
}

// guildMember finds the member in a call's path.
func (s *Server) guildMember(c *call) (*User, *apiError) {
	if err := c.guild.reach(); err != nil {
		return nil, err
	}
	if u := s.users[c.id("user")]; c.guild.has(u) {
		return u, nil
	}
	return nil, errUnknownMember
}

func (s *Server) getMember(c *call) response {
	u, err := s.guildMember(c)
	if err != nil {
		return refuse(err)
	}
	return success(c.guild.wireMember(u).withUser(u))
}

// setMemberRole serves PUT and DELETE. Either may be repeated.
func (s *Server) setMemberRole(c *call) response {
	u, err := s.guildMember(c)
	if err != nil {
		return refuse(err)
	}
	g := c.guild
	switch r := g.role(c.id("role")); {
	case r == nil || r == g.everyone:
		return refuse(errUnknownRole)
	case r.settings.Managed || !g.permissionsOf(s.bot).Has(ManageRoles) || !g.outranks(s.bot, r):
		return refuse(errMissingPermissions)
	default:
		g.edit(u).setRole(r, c.Method == http.MethodPut)
		return noContent
	}
}
