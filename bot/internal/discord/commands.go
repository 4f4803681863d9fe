package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
)

var (
	registerCommands = route{name: "register the commands", method: http.MethodPut}
	registerCommand  = route{name: "register a command", method: http.MethodPost}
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
	ID   ID                               `json:"id,string"`
	Type discordgo.ApplicationCommandType `json:"type"`
	outline
	// whole has the fields of an Entry Point command, which discordgo would drop.
	whole json.RawMessage
}

// An outline is what Discord returns of a command or an option just as it was sent.
type outline struct {
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Translations map[string]string `json:"description_localizations"`
	Options      []listedOption    `json:"options"`
}

type listedOption struct {
	Type     discordgo.ApplicationCommandOptionType `json:"type"`
	Required bool                                   `json:"required"`
	Choices  []struct {
		Name string `json:"name"`
	} `json:"choices"`
	outline
}

// is reports whether a listed command is some version of a spec.
func (l listedCommand) is(spec CommandSpec) bool {
	return l.Type <= discordgo.ChatApplicationCommand && l.Name == spec.Name
}

func (l listedCommand) isUpToDate(spec CommandSpec) bool {
	var sent outline
	// Printing treats an empty list like one that is left out, as Discord does.
	return json.Unmarshal(encode(spec.ApplicationCommand).data, &sent) == nil && fmt.Sprint(sent) == fmt.Sprint(l.outline)
}

func (l *listedCommand) UnmarshalJSON(data []byte) error {
	type fields listedCommand
	l.whole = append(l.whole, data...)
	return json.Unmarshal(data, (*fields)(l))
}

// Register replaces all the commands of a server, or the global ones if guild is
// zero. It keeps an Entry Point command, since Discord refuses a list without it.
func (c *Client) Register(ctx context.Context, guild ID, commands []CommandSpec) error {
	// This reads the application if need be, which tells whether user installs are allowed.
	if _, err := c.commandsPath(ctx, guild); err != nil {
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
		c.rememberMentions(present) // They work until the new ones are accepted.
		for _, command := range present {
			if command.Type == entryPoint {
				list = append(list, command.whole)
			}
		}
	}
	registered, err := c.replaceCommands(ctx, guild, list)
	if err == nil {
		c.rememberMentions(registered)
	}
	return err
}

// RegisterOne adds or replaces one command. If Discord refuses it, an older version stays.
func (c *Client) RegisterOne(ctx context.Context, guild ID, command CommandSpec) error {
	path, err := c.commandsPath(ctx, guild)
	if err == nil {
		_, err = c.do(ctx, request{
			route: registerCommand, resource: guild, priority: Urgent, path: path, body: encode(command.in(guild, c.userInstall.Load())).fixed,
		})
	}
	return err
}

// Unregister removes those commands from a server, or from the global ones if guild
// is zero, and keeps any others. It reports whether there were some to remove.
func (c *Client) Unregister(ctx context.Context, guild ID, commands []CommandSpec) (removed bool, err error) {
	present, err := c.listCommands(ctx, guild)
	kept := []any{}
	for _, command := range present {
		if !slices.ContainsFunc(commands, command.is) {
			kept = append(kept, command.whole)
		}
	}
	if err != nil || len(kept) == len(present) {
		return false, err
	}
	_, err = c.replaceCommands(ctx, guild, kept)
	return err == nil, err
}

// Registered reads a server's commands, or the global ones if guild is zero. It names
// those of the wanted ones that Discord lacks, and those that it has in another form.
func (c *Client) Registered(ctx context.Context, guild ID, wanted []CommandSpec) (missing, different []string, err error) {
	present, err := c.listCommands(ctx, guild)
	if err != nil {
		return nil, nil, err
	}
	c.rememberMentions(present)
	for _, spec := range wanted {
		if i := slices.IndexFunc(present, func(l listedCommand) bool { return l.is(spec) }); i < 0 {
			missing = append(missing, "/"+spec.Name)
		} else if !present[i].isUpToDate(spec) {
			different = append(different, "/"+spec.Name)
		}
	}
	return missing, different, nil
}

func (c *Client) replaceCommands(ctx context.Context, guild ID, list []any) ([]listedCommand, error) {
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return nil, err
	}
	return call[[]listedCommand](ctx, c, request{route: registerCommands, resource: guild, priority: Urgent, path: path, body: encode(list).fixed})
}

func (c *Client) listCommands(ctx context.Context, guild ID) ([]listedCommand, error) {
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return nil, err
	}
	return call[[]listedCommand](ctx, c, request{route: readCommands, resource: guild, priority: Urgent, path: path + "?with_localizations=true"})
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
