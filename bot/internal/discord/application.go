package discord

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

var (
	readApplication = route{name: "read the application", method: http.MethodGet}
	readGateway     = route{name: "find the gateway", method: http.MethodGet}
	readServers     = route{name: "list the bot's servers", method: http.MethodGet}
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
	// Private tells that only its owner may add the bot to a server.
	Private bool
	// NeedsCodeGrant tells that the bot joins a server only after a login at its own website.
	NeedsCodeGrant bool
	// PrivacyPolicy is a link, or empty.
	PrivacyPolicy string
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
		Public          *bool           `json:"bot_public"`
		NeedsCodeGrant  bool            `json:"bot_require_code_grant"`
		PrivacyPolicy   string          `json:"privacy_policy_url"`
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
		Private:         app.Public != nil && !*app.Public,
		NeedsCodeGrant:  app.NeedsCodeGrant,
		PrivacyPolicy:   app.PrivacyPolicy,
	}, nil
}

// Servers returns up to most of the servers that the bot user is in.
func (c *Client) Servers(ctx context.Context, most int) (ids []ID, err error) {
	servers, err := call[[]struct {
		ID ID `json:"id,string"`
	}](ctx, c, request{route: readServers, priority: Urgent, path: "/users/@me/guilds?limit=" + strconv.Itoa(most)})
	for _, server := range servers {
		ids = append(ids, server.ID)
	}
	return ids, err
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
