package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/cmd/internal/localdiscord"
)

const (
	firstPlayer  = "player"
	firstServer  = "Parlor"
	firstChannel = "general"

	maxUserName  = 32
	maxPlaceName = 100
	maxGroup     = 10
)

var errInDM = errors.New("that needs a server: leave the DM with :in general")

// Seat is the current player in the current channel.
func (c *Console) Seat() localdiscord.Seat {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.seat
}

// Channel is the current channel, thread or DM.
func (c *Console) Channel() *localdiscord.Channel { return c.Seat().Channel }

// Guild is the current server; in a DM, the one before.
func (c *Console) Guild() *localdiscord.Guild {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.guild
}

// userNamed returns the bot or a player, who is created on first use. A leading
// @ and case make no difference.
func (c *Console) userNamed(name string) (*localdiscord.User, error) {
	name = strings.TrimPrefix(name, "@")
	if err := checkName(name, maxUserName); err != nil {
		return nil, err
	}
	if bot := c.discord.Bot(); strings.EqualFold(name, bot.Name) {
		return bot, nil
	}
	return c.discord.User(name), nil
}

// channelNamed returns a thread or channel of the current server. A channel is created on
// first use. A leading # and case make no difference.
func (c *Console) channelNamed(name string) (*localdiscord.Channel, error) {
	name = strings.TrimPrefix(name, "#")
	if err := checkName(name, maxPlaceName); err != nil {
		return nil, err
	}
	if channel := findChannel(c.guild, name); channel != nil {
		return channel, nil
	}
	return c.guild.Channel(strings.ToLower(name)), nil
}

// findChannel returns nil if there is no such channel.
func findChannel(g *localdiscord.Guild, name string) *localdiscord.Channel {
	for _, channel := range g.Channels() {
		if strings.EqualFold(channel.Name, strings.TrimPrefix(name, "#")) {
			return channel
		}
	}
	return nil
}

func checkName(name string, most int) error {
	if n := utf8.RuneCountInString(name); n == 0 || n > most {
		return fmt.Errorf("a name takes 1 to %d characters", most)
	}
	return nil
}

// pickChannel reads a channel that is typed in an option or a menu.
func (c *Console) pickChannel(name string) (*localdiscord.Channel, error) {
	if c.seat.Channel.Guild == nil {
		return nil, errInDM
	}
	return c.channelNamed(name)
}

// enter goes to a server's first channel. The first player is its admin, until
// they say otherwise.
func (c *Console) enter(g *localdiscord.Guild) {
	c.guild = g
	if len(g.Channels()) == 0 {
		adminRole(g).Give(c.discord.User(firstPlayer))
	}
	c.seat.Channel = g.Channel(firstChannel)
}

// place names the current channel.
func (c *Console) place() string {
	channel := c.seat.Channel
	if channel.Guild == nil {
		others := slices.DeleteFunc(slices.Clone(channel.People), func(u *localdiscord.User) bool { return u == c.seat.User })
		switch {
		case channel.HasBot():
			return "DM"
		case channel.Type == localdiscord.GroupChannel:
			return "group with " + userNames(others)
		}
		return "DM with " + userNames(others)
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
	return noted("Now @%s in %s.", c.seat.User.Name, c.place())
}

func (c *Console) goToChannel(name string) (outcome, error) {
	channel, err := c.channelNamed(name)
	if err != nil {
		return outcome{}, err
	}
	c.seat.Channel = channel
	return c.moved()
}

func (c *Console) goToThread(name string) (outcome, error) {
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

func (c *Console) goToFriend(name string) (outcome, error) {
	friend, err := c.player(name)
	if err != nil {
		return outcome{}, err
	}
	if friend == c.seat.User {
		return outcome{}, errors.New("name somebody else")
	}
	return c.bringApp(func() { c.seat.Channel = c.discord.FriendDM(c.seat.User, friend) })
}

func (c *Console) goToGroup(names string) (outcome, error) {
	people := []*localdiscord.User{c.seat.User}
	for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
		user, err := c.player(name)
		if err != nil {
			return outcome{}, err
		}
		if !slices.Contains(people, user) {
			people = append(people, user)
		}
	}
	if len(people) < 2 || len(people) > maxGroup {
		return outcome{}, fmt.Errorf("a group takes 1 to %d others", maxGroup-1)
	}
	return c.bringApp(func() { c.seat.Channel = c.discord.GroupDM(people...) })
}

// bringApp adds the app to the player's account, for a move to where only that works.
func (c *Console) bringApp(move func()) (outcome, error) {
	if err := c.discord.SetUserInstall(c.seat.User, true); err != nil {
		return outcome{}, err
	}
	move()
	return c.moved()
}

// goToServer is the action that enters a server, which on first use gets so much of the app.
func goToServer(install localdiscord.Install) action {
	return func(c *Console, name string) (outcome, error) {
		if err := checkName(name, maxPlaceName); err != nil {
			return outcome{}, err
		}
		g := c.discord.GuildWith(name, install)
		switch {
		case install != localdiscord.WithBot && g.Install() != install:
			return outcome{}, fmt.Errorf("%s is another kind of server: go there with :server, and change it with :app", g.Name)
		case install == localdiscord.NotInstalled:
			return c.bringApp(func() { c.enter(g) })
		}
		c.enter(g)
		return c.moved()
	}
}
