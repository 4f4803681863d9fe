package console

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

const adminRoleName = "Admin"

// adminRole is what ":admin on" gives. It starts above the bot's role.
func adminRole(g *localdiscord.Guild) *localdiscord.Role {
	role := roleNamed(g, adminRoleName)
	if role == nil {
		role = g.Role(adminRoleName)
		role.Set(localdiscord.RoleSettings{Permissions: localdiscord.ManageGuild | localdiscord.ManageMessages})
		role.Raise()
	}
	return role
}

// roleNamed returns nil if there is no such role. A leading @ and case make no difference.
func roleNamed(g *localdiscord.Guild, name string) *localdiscord.Role {
	for _, role := range g.Roles() {
		if strings.EqualFold(role.Name, strings.TrimPrefix(name, "@")) {
			return role
		}
	}
	return nil
}

func (c *Console) findRole(name string) (*localdiscord.Role, error) {
	if c.seat.Channel.Guild == nil {
		return nil, errInDM
	}
	role := roleNamed(c.guild, name)
	if role == nil {
		return nil, fmt.Errorf("there is no role %q: make it with :role", shorten(name))
	}
	return role, nil
}

func (c *Console) listRoles(string) (outcome, error) {
	var lines []string
	for _, role := range c.guild.Roles() {
		if role != c.guild.Everyone() {
			lines = append(lines, describeRole(role))
		}
	}
	return outcome{note: strings.Join(lines, "\n")}, nil
}

// describeRole is a line such as "@Mods (mentionable, ban): @ann @bob".
func describeRole(role *localdiscord.Role) string {
	var traits []string
	settings := role.Settings()
	if settings.Managed {
		traits = append(traits, "managed")
	}
	if settings.Mentionable {
		traits = append(traits, "mentionable")
	}
	line := "@" + role.Name
	if traits = append(traits, permissionNames(settings.Permissions)...); len(traits) > 0 {
		line += " (" + strings.Join(traits, ", ") + ")"
	}
	if role == role.Guild.Everyone() {
		return line
	}
	return line + ": " + cmp.Or(userNames(role.Holders()), "nobody")
}

func (c *Console) editRole(argument string) (outcome, error) {
	name, changes := cutChanges(argument)
	name = strings.TrimPrefix(name, "@")
	if err := checkName(name, maxPlaceName); err != nil {
		return outcome{}, err
	}
	if err := checkChanges(changes, "top", "mentionable", "managed"); err != nil {
		return outcome{}, err
	}
	role := roleNamed(c.guild, name)
	if role == nil {
		role = c.guild.Role(name)
	}
	settings := role.Settings()
	settings.Permissions = changes.applyTo(settings.Permissions)
	settings.Mentionable = changes.setting("mentionable", settings.Mentionable)
	settings.Managed = changes.setting("managed", settings.Managed)
	role.Set(settings)
	if changes["top"] {
		role.Raise()
	}
	return outcome{note: describeRole(role)}, nil
}

// changeHolder is the action that reads "ROLE NAME", where only the role may have spaces.
func changeHolder(change func(*localdiscord.Role, *localdiscord.User)) action {
	return func(c *Console, argument string) (outcome, error) {
		words := strings.Fields(argument)
		if len(words) < 2 {
			return outcome{}, errors.New("name a role and then a player")
		}
		role, roleErr := c.findRole(strings.Join(words[:len(words)-1], " "))
		user, err := c.userNamed(words[len(words)-1])
		switch err = cmp.Or(roleErr, err); {
		case err != nil:
			return outcome{}, err
		case role == c.guild.Everyone() || role.Settings().Managed:
			return outcome{}, fmt.Errorf("nobody can give or take @%s", role.Name)
		case !c.guild.Has(user):
			return outcome{}, hasLeft(user)
		}
		change(role, user)
		return outcome{note: describeRole(role)}, nil
	}
}
