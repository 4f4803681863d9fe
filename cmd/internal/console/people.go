package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

// player reads the name of a person, who is created on first use.
func (c *Console) player(name string) (*localdiscord.User, error) {
	if err := checkName(strings.TrimPrefix(name, "@"), maxUserName); err != nil {
		return nil, err
	}
	user := c.userNamed(name)
	if user.Bot {
		return nil, fmt.Errorf("%s is the bot: pick another name", user.Name)
	}
	return user, nil
}

func userNames(users []*localdiscord.User) string {
	names := make([]string, len(users))
	for i, u := range users {
		names[i] = "@" + u.Name
	}
	return strings.Join(names, " ")
}

func (c *Console) become(name string) (outcome, error) {
	user, err := c.player(name)
	if err != nil {
		return outcome{}, err
	}
	if channel := c.seat.Channel; channel.Guild == nil && !slices.Contains(channel.People, user) {
		if !channel.HasBot() {
			return outcome{}, fmt.Errorf("@%s is not in this DM: leave it with :in general", user.Name)
		}
		c.seat.Channel = c.discord.DM(user)
	}
	c.seat.User = user
	return c.moved()
}

func (c *Console) setAdmin(state string) (outcome, error) {
	on, err := parseSwitch(":admin", state)
	user := c.seat.User
	switch {
	case err != nil:
		return outcome{}, err
	case !c.guild.Has(user):
		return outcome{}, hasLeft(user)
	case on:
		adminRole(c.guild).Give(user)
		return noted("@%s has Manage Server and Manage Messages.", user.Name)
	case user == c.guild.Owner():
		return outcome{}, errOwner
	}
	adminRole(c.guild).Take(user)
	return noted("@%s is an ordinary member.", user.Name)
}

var errOwner = errors.New("you own this server: let somebody else type :owner first")

func hasLeft(user *localdiscord.User) error { return fmt.Errorf("@%s has left this server", user.Name) }

func (c *Console) takeOver(string) (outcome, error) {
	if !c.guild.Has(c.seat.User) {
		return outcome{}, hasLeft(c.seat.User)
	}
	c.guild.SetOwner(c.seat.User)
	return noted("@%s owns this server.", c.seat.User.Name)
}

func (c *Console) leave(string) (outcome, error) {
	if c.seat.User == c.guild.Owner() {
		return outcome{}, errOwner
	}
	c.guild.Leave(c.seat.User)
	return noted("@%s has left this server.", c.seat.User.Name)
}

func (c *Console) join(string) (outcome, error) {
	c.guild.Join(c.seat.User)
	return noted("@%s is in this server.", c.seat.User.Name)
}

func (c *Console) setUserInstall(state string) (outcome, error) {
	on, err := parseSwitch(":install", state)
	if err == nil {
		err = c.discord.SetUserInstall(c.seat.User, on)
	}
	switch {
	case err != nil:
		return outcome{}, err
	case on:
		return noted("@%s has the app on their account.", c.seat.User.Name)
	}
	return noted("@%s does not have the app on their account.", c.seat.User.Name)
}

func (c *Console) setDMsOpen(state string) (outcome, error) {
	on, err := parseSwitch(":dms", state)
	if err != nil {
		return outcome{}, err
	}
	if c.discord.SetDMsOpen(c.seat.User, on); on {
		return noted("@%s takes direct messages from the bot.", c.seat.User.Name)
	}
	return noted("@%s refuses direct messages from the bot.", c.seat.User.Name)
}

func (c *Console) setLocale(code string) (outcome, error) {
	return outcome{}, c.discord.SetLocale(c.seat.User, code)
}
