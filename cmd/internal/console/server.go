package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/cmd/internal/localdiscord"
)

func (c *Console) editBotPermissions(argument string) (outcome, error) {
	before, changes := cutChanges(argument)
	if before != "" {
		return outcome{}, errors.New("put + or - before each permission, as in :bot -send")
	}
	if err := checkChanges(changes); err != nil {
		return outcome{}, err
	}
	channel := c.seat.Channel
	channel.SetBotPermissions(changes.applyTo(channel.BotPermissions()))
	return noted("Here the bot has: %s.", strings.Join(permissionNames(channel.BotPermissions()), ", "))
}

func (c *Console) remove(name string) (outcome, error) {
	if strings.HasPrefix(name, "@") {
		return c.removeRole(name)
	}
	channel := findChannel(c.guild, name)
	if channel == nil {
		return outcome{}, fmt.Errorf("there is no channel %q", shorten(name))
	}
	channel.Delete()
	if !slices.Contains(c.guild.Channels(), c.seat.Channel) {
		return c.goToChannel(firstChannel)
	}
	return noted("#%s is deleted.", channel.Name)
}

func (c *Console) removeRole(name string) (outcome, error) {
	role, err := c.findRole(name)
	if err != nil {
		return outcome{}, err
	}
	role.Delete()
	if c.discord.RoleByID(role.ID) != nil {
		return outcome{}, fmt.Errorf("@%s cannot be deleted", role.Name)
	}
	return noted("@%s is deleted.", role.Name)
}

func (c *Console) setInstall(how string) (outcome, error) {
	switch strings.ToLower(how) {
	case "bot":
		c.guild.SetInstall(localdiscord.WithBot)
		return noted("This server has the commands and the bot user.")
	case "commands":
		c.guild.SetInstall(localdiscord.CommandsOnly)
		return noted("This server has the commands, and no bot user.")
	case "none":
		c.guild.SetInstall(localdiscord.NotInstalled)
		return noted("This server does not have the app.")
	}
	return outcome{}, errors.New("type :app bot, :app commands or :app none")
}

func (c *Console) setExternalApps(on bool) error {
	settings := c.guild.Everyone().Settings()
	settings.Permissions = changes{"external-apps": on}.applyTo(settings.Permissions)
	c.guild.Everyone().Set(settings)
	return nil
}

func (c *Console) setServerLocale(code string) (outcome, error) {
	return outcome{}, c.guild.SetLocale(code)
}
