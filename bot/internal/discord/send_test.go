package discord

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/games/screen"
)

func TestWhatEachCallSends(t *testing.T) {
	const (
		callbackLine = "POST /interactions/7/" + interactionSecret + "/callback"
		webhookPath  = "/webhooks/9/" + interactionSecret
		plain        = `"components":[{"type":10,"content":"hi"}],"attachments":[],"allowed_mentions":{"parse":[]}`
		// public and edited end a new message and an edit. 32772 is Components V2 without previews.
		public = `,"flags":32772`
		edited = `,"flags":32772,"content":null,"embeds":[]`
	)
	ctx := t.Context()
	hi, private := screen.New("hi"), screen.Private("hi")
	board := screen.Screen{Pings: []ID{5}}
	board.Buttons(screen.Button{Control: screen.Control{Game: "a"}, Label: "A", Style: screen.Red, Disabled: true})
	board.Menu(screen.Menu{Control: screen.Control{Game: "m"}, Placeholder: "Pick", Choices: []screen.Choice{{Label: "X", Value: "x"}}})
	command, control, typing := testInteraction(), testInteraction(), testInteraction()
	control.Kind, control.Message, typing.Kind = Control, 3, Autocomplete

	for _, test := range []struct {
		name       string
		call       func(*Client) (ID, error)
		line, body string
		id         ID
	}{
		{"post", func(c *Client) (ID, error) { return c.Post(ctx, to(1, private), "n1") },
			"POST /channels/1/messages", `{` + plain + public + `,"nonce":"` + nonce(1, "n1") + `","enforce_nonce":true}`, 41},
		{"edit", func(c *Client) (ID, error) { return 0, c.Edit(ctx, to(1, board), 2) },
			"PATCH /channels/1/messages/2",
			`{"attachments":[]` + edited + `,"allowed_mentions":{"parse":[],"users":["5"]},"components":[
				{"type":1,"components":[{"type":2,"custom_id":"1:a:0:0::","label":"A","style":4,"disabled":true}]},
				{"type":1,"components":[{"type":3,"custom_id":"1:m:0:0::","placeholder":"Pick","options":[{"label":"X","value":"x"}]}]}]}`, 0},
		{"answer", func(c *Client) (ID, error) { return c.Answer(ctx, command, hi) },
			callbackLine + "?with_response=true", `{"type":4,"data":{` + plain + public + `}}`, 42},
		{"private answer", func(c *Client) (ID, error) { return c.Answer(ctx, command, private) },
			callbackLine, `{"type":4,"data":{` + plain + `,"flags":32836}}`, 0},
		{"update", func(c *Client) (ID, error) { return 0, c.Update(ctx, control, hi) },
			callbackLine, `{"type":7,"data":{` + plain + edited + `}}`, 0},
		{"placeholder", func(c *Client) (ID, error) { return 0, c.ShowPlaceholder(ctx, command) },
			callbackLine, `{"type":5,"data":{"flags":64}}`, 0},
		{"defer a control", func(c *Client) (ID, error) { return 0, c.Defer(ctx, control) },
			callbackLine, `{"type":6}`, 0},
		{"suggest nothing", func(c *Client) (ID, error) { return 0, c.Suggest(ctx, typing, nil) },
			callbackLine, `{"type":8,"data":{"choices":[]}}`, 0},
		{"suggest", func(c *Client) (ID, error) {
			return 0, c.Suggest(ctx, typing, []*discordgo.ApplicationCommandOptionChoice{{Name: "X", Value: "x"}})
		},
			callbackLine, `{"type":8,"data":{"choices":[{"name":"X","value":"x"}]}}`, 0},
		{"modal", func(c *Client) (ID, error) {
			return 0, c.OpenModal(ctx, control, screen.Form{Control: screen.Control{Game: "m"}, Title: "T", Fields: []screen.Field{{Name: "f", Label: "F", MaxLength: 9}}})
		}, callbackLine, `{"type":9,"data":{"custom_id":"1:m:0:0::","title":"T","components":[{"type":1,"components":[
			{"type":4,"custom_id":"f","label":"F","style":1,"required":false,"max_length":9}]}]}}`, 0},
		{"edit the original", func(c *Client) (ID, error) { return 0, c.EditOriginal(ctx, command, private) },
			"PATCH " + webhookPath + "/messages/@original", `{` + plain + edited + `}`, 0},
		{"follow up", func(c *Client) (ID, error) { return c.FollowUp(ctx, command, private) },
			"POST " + webhookPath + "?wait=true", `{` + plain + `,"flags":32836}`, 41},
		{"edit a follow-up", func(c *Client) (ID, error) { return 0, c.EditFollowUp(ctx, command, 41, hi) },
			"PATCH " + webhookPath + "/messages/41", `{` + plain + edited + `}`, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			// discordgo would fail on both the component and the header.
			api, c := newFakeAPI(t, reply(http.StatusOK,
				`{"id":"41","components":[{"type":10,"id":1,"content":"hi"}],"interaction":{"response_message_id":"42"}}`,
				"X-RateLimit-Reset-After", "soon"))
			id, err := test.call(c)
			if err != nil || len(api.seen()) != 1 {
				t.Fatalf("got %v after %d calls", err, len(api.seen()))
			}
			got := api.seen()[0]
			wantEqual(t, "id", id, test.id)
			wantEqual(t, "request", got.line, test.line)
			wantJSON(t, got.body, test.body)
			authorization := "Bot " + botSecret
			if strings.Contains(test.line, interactionSecret) {
				authorization = ""
			}
			wantEqual(t, "authorization", got.authorization, authorization)
		})
	}
}

func TestFilesSurviveARetry(t *testing.T) {
	api, c := newFakeAPI(t, reply(http.StatusBadGateway, ""), reply(http.StatusNoContent, ""))
	m := screen.Screen{Private: true, Body: []screen.Part{screen.File{Name: "ete 2.csv", ContentType: "text/csv", Data: []byte("x,y")}}}
	if _, err := c.Answer(t.Context(), testInteraction(), m); err != nil {
		t.Fatal(err)
	}
	got := api.seen()[1]
	_, params, _ := mime.ParseMediaType(got.contentType)
	form, err := multipart.NewReader(strings.NewReader(got.body), params["boundary"]).ReadForm(1 << 20)
	if err != nil {
		t.Fatal(err)
	}
	wantJSON(t, form.Value["payload_json"][0], `{"type":4,"data":{"components":[{"type":13,"file":{"url":"attachment://ete_2.csv"}}],"flags":32836,
		"attachments":[{"id":"0","filename":"ete_2.csv"}],"allowed_mentions":{"parse":[]}}}`)
	file, err := form.File["files[0]"][0].Open()
	if err != nil {
		t.Fatal(err)
	}
	data, _ := io.ReadAll(file)
	wantEqual(t, "file", string(data), "x,y")
}

func TestApplicationAndCommands(t *testing.T) {
	api, c := newFakeAPI(t,
		reply(http.StatusOK, `{"id":"9","name":"Parlor","flags":524288,"bot":{"id":"8"},"interactions_endpoint_url":null}`),
		reply(http.StatusOK, `[{"name":"play"},{"name":"admin"}]`))
	app, err := c.Application(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "application", app, Application{ID: 9, BotID: 8, Name: "Parlor", MessageContent: true, ServerInstall: true})

	commands := []CommandSpec{
		{ApplicationCommand: &discordgo.ApplicationCommand{Name: "play"}},
		{ApplicationCommand: &discordgo.ApplicationCommand{Name: "admin"}, ServerOnly: true},
	}
	for _, test := range []struct {
		guild      ID
		commands   []CommandSpec
		line, body string
	}{
		{0, commands, "PUT /applications/9/commands", `[
			{"name":"play","options":null,"contexts":[0,1],"integration_types":[0]},
			{"name":"admin","options":null,"contexts":[0],"integration_types":[0]}]`},
		{3, commands[:1], "PUT /applications/9/guilds/3/commands", `[{"name":"play","options":null}]`},
		{3, nil, "PUT /applications/9/guilds/3/commands", `[]`},
	} {
		if err := c.Register(t.Context(), test.guild, test.commands); err != nil {
			t.Fatal(err)
		}
		last := api.seen()[len(api.seen())-1]
		wantEqual(t, "request", last.line, test.line)
		wantJSON(t, last.body, test.body)
	}
}

func TestRegisteredNamesWhatIsMissingOrDifferent(t *testing.T) {
	_, c := newFakeAPI(t, reply(http.StatusOK, `{"id":"9"}`), reply(http.StatusOK, `[
		{"name":"same","description":"A","description_localizations":null,"options":[{"type":3,"name":"o","required":false,"choices":[]}]},
		{"name":"older","description":"A","description_localizations":{"fr":"B"},"options":[{"type":3,"name":"o"}]},
		{"name":"absent","type":4}]`))
	var wanted []CommandSpec
	for _, name := range []string{"same", "older", "absent"} {
		options := []*discordgo.ApplicationCommandOption{{Type: discordgo.ApplicationCommandOptionString, Name: "o"}}
		wanted = append(wanted, CommandSpec{ApplicationCommand: &discordgo.ApplicationCommand{Name: name, Description: "A", Options: options}})
	}
	missing, different, err := c.Registered(t.Context(), 0, wanted)
	wantError(t, err, nil)
	wantEqual(t, "missing", missing, []string{"/absent"})
	wantEqual(t, "different", different, []string{"/older"})
}

func TestRegisterKeepsAnEntryPointAndLearnsTheIDs(t *testing.T) {
	const launch = `{"id":"20","type":4,"name":"play","handler":2,"name_localizations":{"fr":"jouer"}}`
	listed := reply(http.StatusOK, `[{"id":"21","type":1,"name":"old"},`+launch+`]`)
	api, c := newFakeAPI(t, reply(http.StatusOK, `{"id":"9"}`),
		listed, reply(http.StatusBadRequest, `{"code":30034}`),
		listed, reply(http.StatusOK, `[{"id":"22","type":1,"name":"play"},`+launch+`]`))
	ids := func() string { return c.withMentions("`/old` `/play`") }
	commands := []CommandSpec{{ApplicationCommand: &discordgo.ApplicationCommand{Name: "play"}, ServerOnly: true}}
	wantEqual(t, "ids at first", ids(), "`/old` `/play`")

	wantError(t, c.Register(t.Context(), 0, commands), ErrRejected)
	wantEqual(t, "ids after a refusal", ids(), "</old:21> `/play`")

	wantError(t, c.Register(t.Context(), 0, commands), nil)
	wantEqual(t, "ids", ids(), "`/old` </play:22>")
	wantEqual(t, "request", api.seen()[3].line, "GET /applications/9/commands?with_localizations=true")
	wantJSON(t, api.seen()[4].body, `[{"name":"play","contexts":[0],"integration_types":[0]},`+launch+`]`)
}

func TestGatewayInfo(t *testing.T) {
	_, c := newFakeAPI(t, reply(http.StatusOK,
		`{"url":"ws://127.0.0.1","shards":4,"session_start_limit":{"remaining":990,"reset_after":1500,"max_concurrency":2}}`))
	info, err := c.GatewayInfo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "info", info, GatewayInfo{"ws://127.0.0.1", 4, 2, 990, 1500 * time.Millisecond})
}

// A backlog of boards must not keep the bot from connecting or registering.
func TestCallsAboutTheApplicationPassTheQueue(t *testing.T) {
	_, c := newFakeAPI(t, reply(http.StatusOK, `{"id":"9"}`), reply(http.StatusOK, "[]"), reply(http.StatusOK, "[]"), reply(http.StatusOK, "{}"))
	// So far ahead of the pace, only an Urgent call goes without waiting.
	c.limiter.pacer.due = time.Now().Add(headStart[Urgent] / 2)
	wantError(t, c.Register(t.Context(), 0, nil), nil)
	_, err := c.GatewayInfo(t.Context())
	wantError(t, err, nil)
	c.limiter.change(func() { wantEqual(t, "a call waited", c.limiter.alarm != nil, false) })
}

func TestANonceIsItsChannelsOwn(t *testing.T) {
	nonces := map[string]bool{nonce(1, "2 daily"): true, nonce(2, "2 daily"): true, nonce(12, " daily"): true, nonce(1, "2 podium"): true}
	wantEqual(t, "different nonces", len(nonces), 4)
}
