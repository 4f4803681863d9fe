package discord

import (
	"net/http"
	"testing"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

func TestInstallSettingsDecideTheRegistration(t *testing.T) {
	const (
		commandsOnly = `{"oauth2_install_params":{"scopes":["applications.commands"],"permissions":"0"}}`
		withBot      = `{"oauth2_install_params":{"scopes":["applications.commands","bot"],"permissions":"3072"}}`
		forServers   = `[{"name":"play","contexts":[0,1],"integration_types":[0]},{"name":"rank","contexts":[0],"integration_types":[0]},`
		forBoth      = `[{"name":"play","contexts":[0,1,2],"integration_types":[0,1]},{"name":"rank","contexts":[0],"integration_types":[0,1]},`
		admin        = `{"name":"admin","contexts":[0],"integration_types":[0]}]`
	)
	commands := []CommandSpec{
		{ApplicationCommand: &discordgo.ApplicationCommand{Name: "play"}, UserInstall: true},
		{ApplicationCommand: &discordgo.ApplicationCommand{Name: "rank"}, UserInstall: true, ServerOnly: true},
		{ApplicationCommand: &discordgo.ApplicationCommand{Name: "admin"}, ServerOnly: true},
	}
	for settings, test := range map[string]struct {
		want       Application
		registered string
	}{
		`null`:     {Application{ServerInstall: true}, forServers},
		`{"0":{}}`: {Application{ServerInstall: true}, forServers},
		`{"1":{}}`: {Application{UserInstall: true}, forBoth},

		`{"0":` + withBot + `}`:             {Application{ServerInstall: true, AddButton: AddButton{true, true, 3072}}, forServers},
		`{"0":` + commandsOnly + `,"1":{}}`: {Application{ServerInstall: true, UserInstall: true, AddButton: AddButton{Configured: true}}, forBoth},
	} {
		api, c := newFakeAPI(t, reply(http.StatusOK, `{"id":"9","integration_types_config":`+settings+`}`), reply(http.StatusOK, `[]`))
		app, err := c.Application(t.Context())
		wantError(t, err, nil)
		test.want.ID, test.want.BotID = 9, 9
		wantEqual(t, settings, app, test.want)

		wantError(t, c.Register(t.Context(), 0, commands), nil)
		wantJSON(t, api.seen()[2].body, test.registered+admin)
		wantError(t, c.Register(t.Context(), 3, commands[:1]), nil)
		wantJSON(t, api.seen()[3].body, `[{"name":"play"}]`)
	}
}

func TestFixInstall(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusOK, `{}`))
	wantError(t, c.FixInstall(t.Context(), Application{}, 3072), nil)
	wantEqual(t, "request", api.seen()[0].line, "PATCH /applications/@me")
	wantEqual(t, "body", api.seen()[0].body, `{"integration_types_config":{`+
		`"0":{"oauth2_install_params":{"scopes":["applications.commands","bot"],"permissions":3072}},`+
		`"1":{"oauth2_install_params":{"scopes":["applications.commands"],"permissions":0}}}}`)
}

func TestForcedPrivate(t *testing.T) {
	private := reply(http.StatusOK, `{"id":"3","flags":68}`)
	_, c := newFakeAPI(t,
		reply(http.StatusOK, `{"interaction":{"response_message_id":"3","response_message_ephemeral":true}}`),
		reply(http.StatusNoContent, ""), private, // The answer's id has to be read back.
		private)
	for _, send := range []func() (ID, error){
		func() (ID, error) { return c.Answer(t.Context(), testInteraction(), screen.Screen{}) },
		func() (ID, error) { return c.Answer(t.Context(), testInteraction(), screen.Screen{}) },
		func() (ID, error) { return c.FollowUp(t.Context(), testInteraction(), screen.Screen{}) },
	} {
		id, err := send()
		wantError(t, err, ErrForcedPrivate)
		wantEqual(t, "id", id, 3)
	}
	_, err := c.FollowUp(t.Context(), testInteraction(), screen.Screen{Private: true})
	wantError(t, err, nil)
}
