package discord

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

var (
	readApplication = route{name: "read the application", method: http.MethodGet}
	readGateway     = route{name: "find the gateway", method: http.MethodGet}
)

// An Application is the bot's entry in the developer portal.
type Application struct {
	ID, BotID ID
	Name      string
	// MessageContent tells whether the message content intent is switched on.
	MessageContent bool
	// InteractionsURL, if set, gets the interactions instead of the gateway.
	InteractionsURL string
	// ServerInstall and UserInstall tell which kinds of install are allowed.
	ServerInstall, UserInstall bool
	AddButton                  AddButton
}

// Application reads the application that the token belongs to.
func (c *Client) Application(ctx context.Context) (Application, error) {
	const contentApproved, contentSelfEnabled = 1 << 18, 1 << 19
	app, err := call[struct {
		ID              ID              `json:"id,string"`
		Bot             created         `json:"bot"`
		Name            string          `json:"name"`
		Flags           uint64          `json:"flags"`
		InteractionsURL string          `json:"interactions_endpoint_url"`
		Installs        installSettings `json:"integration_types_config"`
	}](ctx, c, request{route: readApplication, priority: Urgent, path: "/applications/@me"})
	if err != nil {
		return Application{}, err
	}
	c.userInstall.Store(app.Installs.User != nil)
	c.application.Store(app.ID)
	return Application{
		ID:              app.ID,
		BotID:           cmp.Or(app.Bot.ID, app.ID), // they differ only for old applications
		Name:            app.Name,
		MessageContent:  app.Flags&(contentApproved|contentSelfEnabled) != 0,
		InteractionsURL: app.InteractionsURL,
		ServerInstall:   app.Installs.Server != nil || app.Installs.User == nil, // One kind is always on.
		UserInstall:     app.Installs.User != nil,
		AddButton:       app.Installs.addButton(),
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
	info, err := call[discordgo.GatewayBotResponse](ctx, c, request{route: readGateway, priority: Urgent, path: "/gateway/bot"})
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
