package console

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

const (
	firstPlayer  = "player"
	firstServer  = "Parlor"
	firstChannel = "general"

	adminPermissions = localdiscord.DefaultPermissions | localdiscord.ManageGuild | localdiscord.ManageMessages

	maxUserName  = 32
	maxPlaceName = 100
)

var errInDM = errors.New("that needs a server: leave the DM with :in general")

// Seat is the current player in the current channel.
func (c *Console) Seat() localdiscord.Seat {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.seat
}

// User is the current player.
func (c *Console) User() *localdiscord.User { return c.Seat().User }

// Channel is the current channel, thread or DM.
func (c *Console) Channel() *localdiscord.Channel { return c.Seat().Channel }

// Guild is the current server; in a DM, the one before.
func (c *Console) Guild() *localdiscord.Guild {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.guild
}

// UserNamed returns the bot or a player, who is created on first use. A leading
// @ and case make no difference.
func (c *Console) UserNamed(name string) *localdiscord.User {
	name = strings.TrimPrefix(name, "@")
	if bot := c.discord.Bot(); strings.EqualFold(name, bot.Name) {
		return bot
	}
	return c.discord.User(name)
}

// ChannelNamed returns a thread or channel of the current server. A channel is
// created on first use. A leading # and case make no difference.
func (c *Console) ChannelNamed(name string) *localdiscord.Channel {
	return channelNamed(c.Guild(), name)
}

func channelNamed(g *localdiscord.Guild, name string) *localdiscord.Channel {
	name = strings.TrimPrefix(name, "#")
	for _, channel := range g.Channels() {
		if strings.EqualFold(channel.Name, name) {
			return channel
		}
	}
	return g.Channel(strings.ToLower(name))
}

func checkName(name string, most int) error {
	if n := utf8.RuneCountInString(name); n == 0 || n > most {
		return fmt.Errorf("a name takes 1 to %d characters", most)
	}
	return nil
}

// enter goes to a server's first channel. The first player is its admin, until
// they say otherwise.
func (c *Console) enter(server string) {
	c.guild = c.discord.Guild(server)
	if len(c.guild.Channels()) == 0 {
		c.guild.SetPermissions(c.discord.User(firstPlayer), adminPermissions)
	}
	c.seat.Channel = c.guild.Channel(firstChannel)
}

// place names the current channel.
func (c *Console) place() string {
	channel := c.seat.Channel
	if channel.Guild == nil {
		return "DM"
	}
	place := "#" + channel.Name
	if channel.Parent != nil {
		place = "#" + channel.Parent.Name + " > " + channel.Name
	}
	if c.guild.Name != firstServer {
		place += " of " + c.guild.Name
	}
	return place
}

func (c *Console) moved() (outcome, error) {
	return outcome{note: fmt.Sprintf("Now @%s in %s.", c.seat.User.Name, c.place())}, nil
}

func (c *Console) become(name string) (outcome, error) {
	if err := checkName(strings.TrimPrefix(name, "@"), maxUserName); err != nil {
		return outcome{}, err
	}
	user := c.UserNamed(name)
	if user.Bot {
		return outcome{}, fmt.Errorf("%s is the bot: pick another name", user.Name)
	}
	c.seat.User = user
	if c.seat.Channel.Guild == nil {
		return c.goToDM("")
	}
	return c.moved()
}

func (c *Console) setAdmin(state string) (outcome, error) {
	if c.seat.Channel.Guild == nil {
		return outcome{}, errInDM
	}
	switch user := c.seat.User; strings.ToLower(state) {
	case "on":
		c.guild.SetPermissions(user, adminPermissions)
		return outcome{note: "@" + user.Name + " has Manage Server and Manage Messages."}, nil
	case "off":
		c.guild.SetPermissions(user, localdiscord.DefaultPermissions)
		return outcome{note: "@" + user.Name + " is an ordinary member."}, nil
	}
	return outcome{}, errors.New("type :admin on or :admin off")
}

func (c *Console) goToChannel(name string) (outcome, error) {
	if err := checkName(strings.TrimPrefix(name, "#"), maxPlaceName); err != nil {
		return outcome{}, err
	}
	c.seat.Channel = channelNamed(c.guild, name)
	return c.moved()
}

func (c *Console) goToThread(name string) (outcome, error) {
	if c.seat.Channel.Guild == nil {
		return outcome{}, errInDM
	}
	if err := checkName(name, maxPlaceName); err != nil {
		return outcome{}, err
	}
	c.seat.Channel = c.seat.Channel.Thread(name)
	return c.moved()
}

func (c *Console) goToDM(string) (outcome, error) {
	c.seat.Channel = c.discord.DM(c.seat.User)
	return c.moved()
}

func (c *Console) goToServer(name string) (outcome, error) {
	if err := checkName(name, maxPlaceName); err != nil {
		return outcome{}, err
	}
	c.enter(name)
	return c.moved()
}
