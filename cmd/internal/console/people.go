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
	user, err := c.userNamed(name)
	if err == nil && user.Bot {
		return nil, fmt.Errorf("%s is the bot: pick another name", user.Name)
	}
	return user, err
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

func (c *Console) setAdmin(on bool) error {
	switch user := c.seat.User; {
	case !c.guild.Has(user):
		return hasLeft(user)
	case on:
		adminRole(c.guild).Give(user)
	case user == c.guild.Owner():
		return errOwner
	default:
		adminRole(c.guild).Take(user)
	}
	return nil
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

func (c *Console) setUserInstall(on bool) error { return c.discord.SetUserInstall(c.seat.User, on) }

func (c *Console) setDMsOpen(on bool) error {
	c.discord.SetDMsOpen(c.seat.User, on)
	return nil
}

func (c *Console) setLocale(code string) (outcome, error) {
	return outcome{}, c.discord.SetLocale(c.seat.User, code)
}
