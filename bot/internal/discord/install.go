package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
)

var editApplication = route{name: "change the install settings", method: http.MethodPatch}

const scopeBot, scopeCommands = "bot", "applications.commands"

// installSettings are those of the portal's Installation page. A kind of install
// that is off is nil.
type installSettings struct {
	Server *installKind `json:"0"`
	User   *installKind `json:"1"`
}

type installKind struct {
	// Defaults are what Discord's own Add App button asks for, if there is one.
	Defaults *installDefaults `json:"oauth2_install_params,omitempty"`
}

type installDefaults struct {
	Scopes []string `json:"scopes"`
	// Permissions come as a string, and go as a number.
	Permissions json.Number `json:"permissions"`
}

// An AddButton is what Discord's Add App button gives a server.
type AddButton struct {
	// Configured is false if the portal has no default install settings for servers.
	Configured  bool
	AddsBot     bool
	Permissions int64
}

func (s installSettings) addButton() AddButton {
	defaults := orZero(s.Server).Defaults
	if defaults == nil {
		return AddButton{}
	}
	permissions, _ := defaults.Permissions.Int64() // None, if they are left out.
	return AddButton{Configured: true, AddsBot: slices.Contains(defaults.Scopes, scopeBot), Permissions: permissions}
}

// FixInstall allows both kinds of install, and has a server's add the bot user with
// those permissions, besides any that it asks for already. The rest of the application
// stays as it is.
func (c *Client) FixInstall(ctx context.Context, app Application, permissions int64) error {
	permissions |= app.AddButton.Permissions
	change := struct {
		Installs installSettings `json:"integration_types_config"`
	}{installSettings{
		Server: &installKind{&installDefaults{[]string{scopeCommands, scopeBot}, json.Number(strconv.FormatInt(permissions, 10))}},
		User:   &installKind{&installDefaults{[]string{scopeCommands}, "0"}},
	}}
	if app.Private { // Discord lets a private bot have no Add App button.
		change.Installs.Server.Defaults, change.Installs.User.Defaults = nil, nil
	}
	_, err := c.do(ctx, request{route: editApplication, priority: Urgent, path: "/applications/@me", body: encode(change).fixed})
	return err
}
