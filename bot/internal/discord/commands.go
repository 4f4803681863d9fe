package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

var (
	registerCommands = route{name: "register the commands", method: http.MethodPut}
	readCommands     = route{name: "read the commands", method: http.MethodGet}
)

// entryPoint is the type of the command that launches an application's Activity.
const entryPoint discordgo.ApplicationCommandType = 4

// A CommandSpec is a slash command to register.
type CommandSpec struct {
	*discordgo.ApplicationCommand
	// ServerOnly keeps the command out of DMs.
	ServerOnly bool
	// UserInstall also offers a global command wherever a user who has installed the
	// application goes, if the application allows such installs.
	UserInstall bool
}

// newCommand adds the fields that discordgo lacks.
type newCommand struct {
	*discordgo.ApplicationCommand
	Contexts         []Context `json:"contexts,omitempty"`
	IntegrationTypes []int     `json:"integration_types,omitempty"`
}

func (s CommandSpec) in(guild ID, userInstallAllowed bool) newCommand {
	const serverInstall, userInstall = 0, 1
	if guild != 0 {
		return newCommand{ApplicationCommand: s.ApplicationCommand}
	}
	command := newCommand{s.ApplicationCommand, []Context{InServer, InBotDM}, []int{serverInstall}}
	if s.UserInstall && userInstallAllowed {
		command.Contexts, command.IntegrationTypes = []Context{InServer, InBotDM, InOtherDM}, []int{serverInstall, userInstall}
	}
	if s.ServerOnly {
		command.Contexts = []Context{InServer}
	}
	return command
}

// A listedCommand is one that Discord has.
type listedCommand struct {
	ID      ID                               `json:"id,string"`
	Name    string                           `json:"name"`
	Type    discordgo.ApplicationCommandType `json:"type"`
	Options []listedOption                   `json:"options"`
	// whole has the fields of an Entry Point command, which discordgo would drop.
	whole json.RawMessage
}

type listedOption struct {
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Name    string                                 `json:"name"`
	Options []listedOption                         `json:"options"`
}

func (l *listedCommand) UnmarshalJSON(data []byte) error {
	type fields listedCommand
	l.whole = append(l.whole, data...)
	return json.Unmarshal(data, (*fields)(l))
}

// Register replaces all the commands of a server, or the global ones if guild is
// zero. It keeps an Entry Point command, since Discord refuses a list without it.
func (c *Client) Register(ctx context.Context, guild ID, commands []CommandSpec) error {
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return err
	}
	list := make([]any, len(commands))
	for n, spec := range commands {
		list[n] = spec.in(guild, c.userInstall.Load())
	}
	if guild == 0 { // An Entry Point command is always global.
		present, err := c.listCommands(ctx, guild)
		if err != nil {
			return err
		}
		for _, command := range present {
			if command.Type == entryPoint {
				list = append(list, command.whole)
			}
		}
	}
	registered, err := call[[]listedCommand](ctx, c, request{
		route: registerCommands, resource: guild, priority: Urgent, path: path, body: encode(list).fixed,
	})
	if err == nil {
		c.rememberMentions(registered)
	}
	return err
}

// Registered returns the names of a server's commands, or of the global ones if
// guild is zero.
func (c *Client) Registered(ctx context.Context, guild ID) ([]string, error) {
	commands, err := c.listCommands(ctx, guild)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(commands))
	for n, command := range commands {
		names[n] = command.Name
	}
	return names, nil
}

func (c *Client) listCommands(ctx context.Context, guild ID) ([]listedCommand, error) {
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return nil, err
	}
	commands, err := call[[]listedCommand](ctx, c, request{
		route: readCommands, resource: guild, priority: Urgent, path: path + "?with_localizations=true",
	})
	if err == nil {
		c.rememberMentions(commands)
	}
	return commands, err
}

func (c *Client) commandsPath(ctx context.Context, guild ID) (string, error) {
	if c.application.Load() == 0 {
		if _, err := c.Application(ctx); err != nil {
			return "", err
		}
	}
	path := "/applications/" + formatID(c.application.Load())
	if guild != 0 {
		path += "/guilds/" + formatID(guild)
	}
	return path + "/commands", nil
}
