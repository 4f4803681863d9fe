package discord

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

var (
	readApplication  = route{name: "read the application", method: http.MethodGet}
	readGateway      = route{name: "find the gateway", method: http.MethodGet}
	registerCommands = route{name: "register the commands", method: http.MethodPut}
	readCommands     = route{name: "read the commands", method: http.MethodGet}
)

// An Application is the bot's entry in the developer portal.
type Application struct {
	ID, BotID ID
	Name      string
	// MessageContent tells whether the message content intent is switched on.
	MessageContent bool
	// InteractionsURL, if set, gets the interactions instead of the gateway.
	InteractionsURL string
}

// Application reads the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	const contentApproved, contentSelfEnabled = 1 << 18, 1 << 19
	app, err := call[struct {
		ID              ID      `json:"id,string"`
		Bot             created `json:"bot"`
		Name            string  `json:"name"`
		Flags           uint64  `json:"flags"`
		InteractionsURL string  `json:"interactions_endpoint_url"`
	}](ctx, c, request{route: readApplication, path: "/applications/@me"})
	if err != nil {
		return Application{}, err
	}
	c.application.Store(app.ID)
	return Application{
		ID:              app.ID,
		BotID:           cmp.Or(app.Bot.ID, app.ID), // they differ only for old applications
		Name:            app.Name,
		MessageContent:  app.Flags&(contentApproved|contentSelfEnabled) != 0,
		InteractionsURL: app.InteractionsURL,
	}, nil
}

// GatewayInfo is Discord's advice on connecting.
type GatewayInfo struct {
	URL    string
	Shards int
	// MaxConcurrency shards may identify in any five seconds.
	MaxConcurrency int
	// IdentifiesLeft is what remains of the daily allowance, until ResetAfter.
	IdentifiesLeft int
	ResetAfter     time.Duration
}

// GatewayInfo asks where and how to connect.
func (c *Client) GatewayInfo(ctx context.Context) (GatewayInfo, error) {
	info, err := call[discordgo.GatewayBotResponse](ctx, c, request{route: readGateway, path: "/gateway/bot"})
	if err != nil {
		return GatewayInfo{}, err
	}
	return GatewayInfo{
		URL:            info.URL,
		Shards:         info.Shards,
		MaxConcurrency: info.SessionStartLimit.MaxConcurrency,
		IdentifiesLeft: info.SessionStartLimit.Remaining,
		ResetAfter:     time.Duration(info.SessionStartLimit.ResetAfter) * time.Millisecond,
	}, nil
}

// A CommandSpec is a slash command to register.
type CommandSpec struct {
	*discordgo.ApplicationCommand
	// ServerOnly keeps the command out of DMs.
	ServerOnly bool
}

// Register replaces all the commands of a server, or the global ones if guild
// is zero.
func (c *Client) Register(ctx context.Context, guild ID, commands []CommandSpec) error {
	const inServers, inBotDMs, serverInstall = 0, 1, 0
	type command struct {
		*discordgo.ApplicationCommand
		Contexts         []int `json:"contexts,omitempty"`
		IntegrationTypes []int `json:"integration_types,omitempty"`
	}
	list := make([]command, len(commands))
	for n, spec := range commands {
		list[n].ApplicationCommand = spec.ApplicationCommand
		if guild == 0 {
			list[n].Contexts, list[n].IntegrationTypes = []int{inServers}, []int{serverInstall}
			if !spec.ServerOnly {
				list[n].Contexts = []int{inServers, inBotDMs}
			}
		}
	}
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return err
	}
	_, err = c.do(ctx, request{route: registerCommands, resource: guild, path: path, body: encode(list).fixed})
	return err
}

// Registered returns the names of a server's commands, or of the global ones if
// guild is zero.
func (c *Client) Registered(ctx context.Context, guild ID) ([]string, error) {
	path, err := c.commandsPath(ctx, guild)
	if err != nil {
		return nil, err
	}
	commands, err := call[[]struct {
		Name string `json:"name"`
	}](ctx, c, request{route: readCommands, resource: guild, path: path})
	if err != nil {
		return nil, err
	}
	names := make([]string, len(commands))
	for n, command := range commands {
		names[n] = command.Name
	}
	return names, nil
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
