package gateway

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"parlor/bot/internal/discord"
)

// In these events, COMPONENTS stands for components that discordgo knows or for
// ones that it does not. The result must be the same.
var componentKinds = []string{`[{"type":1,"components":[{"type":2,"custom_id":"b"}]}]`, `[{"type":17,"components":[{"type":10}]}]`}

const (
	inGuild = `"id":"7","application_id":"9","token":"` + interactionSecret + `","guild_id":"1","channel_id":"2","app_permissions":"2048",
		"member":{"nick":"Nick","permissions":"32","roles":["11"],"user":{"id":"5","username":"user","global_name":"Display"}}`
	fromMessage = `"message":{"id":"3","components":COMPONENTS}`
	byUser      = `"id":"4","guild_id":"1","channel_id":"2","content":"e","author":{"id":"5","username":"user"}`
)

func guildInteraction(i discord.Interaction) *discord.Interaction {
	i.ID, i.Guild, i.Channel, i.User = 7, 1, 2, discord.User{ID: 5, Name: "Nick"}
	i.UserPermissions, i.BotPermissions, i.Roles, i.ServerInstall = 32, 2048, []discord.ID{11}, true
	return &i
}

var interactionCases = map[string]struct {
	event string
	want  *discord.Interaction
}{
	"command": {`{"type":2,` + inGuild + `,"channel":{"type":0,"parent_id":"6"},"data":{"name":"parlor","options":[
			{"type":2,"name":"pack","options":[{"type":1,"name":"add","options":[
				{"type":4,"name":"n","value":30000000},{"type":5,"name":"b","value":true},
				{"type":6,"name":"u","value":"8"},{"type":11,"name":"f","value":"10"},null]}]}],
			"resolved":{"messages":{"3":{"components":COMPONENTS}},"users":{"8":{"id":"8","username":"u","bot":true}},"members":{"8":{"nick":"Rival"}},
				"attachments":{"10":{"filename":"a.txt","size":12,"url":"signed"}}}}}`,
		guildInteraction(discord.Interaction{Kind: discord.Command, Name: "parlor pack add", Options: []discord.Option{
			{Name: "n", Value: "30000000"}, {Name: "b", Value: "true"},
			{Name: "u", Value: "8", User: discord.User{ID: 8, Name: "Rival", Bot: true}},
			{Name: "f", Value: "10", Attachment: discord.Attachment{Name: "a.txt", Size: 12}},
		}})},
	"channels": {`{"type":2,` + inGuild + `,"data":{"name":"c","options":[{"type":7,"name":"t","value":"8"},{"type":7,"name":"c","value":"9"},{"type":7,"name":"m","value":"10"}],
			"resolved":{"channels":{"8":{"type":11,"parent_id":"6"},"9":{"type":4},"10":{"type":16,"parent_id":"9"}}}}}`,
		guildInteraction(discord.Interaction{Kind: discord.Command, Name: "c", Options: []discord.Option{
			{Name: "t", Value: "8", Channel: discord.Channel{ID: 8, Parent: 6}},
			{Name: "c", Value: "9", Channel: discord.Channel{ID: 9, IsCategory: true}},
			{Name: "m", Value: "10", Channel: discord.Channel{ID: 10, HoldsOnlyThreads: true}},
		}})},
	"role": {`{"type":2,` + inGuild + `,"data":{"name":"c","options":[{"type":8,"name":"r","value":"8"}],
			"resolved":{"roles":{"8":{"id":"8","position":3,"permissions":"1125899906842625","managed":true}}}}}`,
		guildInteraction(discord.Interaction{Kind: discord.Command, Name: "c", Options: []discord.Option{
			{Name: "r", Value: "8", Role: discord.Role{ID: 8, Position: 3, Permissions: 1<<50 | 1, Managed: true}},
		}})},
	"role menu": {`{"type":3,` + inGuild + `,"data":{"custom_id":"m","component_type":6,"values":["8"],"resolved":{"roles":{"8":{"mentionable":true}}}}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Values: []string{"8"}, PickedRoles: []discord.Role{{ID: 8, Mentionable: true}}})},
	"channel menu": {`{"type":3,` + inGuild + `,"data":{"custom_id":"m","component_type":8,"values":["9","8","10"],
			"resolved":{"channels":{"8":{"type":2,"app_permissions":"1024"},"9":{"type":15},"10":{"type":0,"app_permissions":"0"}}}}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Values: []string{"9", "8", "10"}, PickedChannels: []discord.Channel{
			{ID: 9, HoldsOnlyThreads: true}, {ID: 8, Voice: true, BotPermissions: 1024, KnowsPermissions: true}, {ID: 10, KnowsPermissions: true},
		}})},
	"a friend's DM": {`{"type":3,"id":"7","token":"t","channel_id":"2","user":{"id":"5"},"context":2,"authorizing_integration_owners":{"1":"6"},"data":{}}`,
		&discord.Interaction{ID: 7, Channel: 2, Context: discord.InOtherDM, Kind: discord.Control, User: discord.User{ID: 5}}},
	"the bot's DM": {`{"type":3,"id":"7","token":"t","channel_id":"2","user":{"id":"5"},"context":1,"authorizing_integration_owners":{"0":"0","1":"5"},"data":{}}`,
		&discord.Interaction{ID: 7, Channel: 2, Context: discord.InBotDM, ServerInstall: true, Kind: discord.Control, User: discord.User{ID: 5}}},
	"a server without the app": {`{"type":3,"id":"7","token":"t","guild_id":"1","channel_id":"2","member":{"user":{"id":"5"}},"context":0,
			"message":{"interaction_metadata":{"authorizing_integration_owners":{"0":"1"}}},"authorizing_integration_owners":{"1":"5"},"data":{}}`,
		&discord.Interaction{ID: 7, Guild: 1, Channel: 2, Kind: discord.Control, User: discord.User{ID: 5}}},
	"autocomplete": {`{"type":4,` + inGuild + `,"data":{"name":"c","options":[{"type":4,"name":"n","value":"1x","focused":true},{"type":6,"name":"u","value":"8"}]}}`,
		guildInteraction(discord.Interaction{Kind: discord.Autocomplete, Name: "c", Options: []discord.Option{
			{Name: "n", Value: "1x", Focused: true}, {Name: "u", Value: "8", User: discord.User{ID: 8}},
		}})},
	"menu in a thread": {`{"type":3,` + inGuild + `,` + fromMessage + `,"channel":{"type" : 11,"parent_id":"6"},"data":{"custom_id":"m","values":["e"]}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Values: []string{"e"}, Message: 3, Parent: 6})},
	"private thread": {`{"type":3,` + inGuild + `,"channel":{"type":12,"parent_id":"6"},"data":{"custom_id":"m"}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Parent: 6, PrivateThread: true})},
	"modal of rows": {`{"type":5,` + inGuild + `,` + fromMessage + `,"data":{"custom_id":"m","components":[{"type":1,"components":[{"type":4,"custom_id":"f","value":"x"}]}]}}`,
		guildInteraction(discord.Interaction{Kind: discord.ModalSubmit, Name: "m", Message: 3, Options: []discord.Option{{Name: "f", Value: "x"}}})},
	"modal of labels": {`{"type":5,` + inGuild + `,"data":{"custom_id":"m","components":[{"type":10},{"type":18,"component":{"type":4,"custom_id":"f","value":"x"}}]}}`,
		guildInteraction(discord.Interaction{Kind: discord.ModalSubmit, Name: "m", Options: []discord.Option{{Name: "f", Value: "x"}}})},
	"button in a DM": {`{"type":3,"id":"7","token":"t","channel_id":"2","user":{"id":"5","username":"user","global_name":"Display"},` + fromMessage + `,"data":{"custom_id":"b"}}`,
		&discord.Interaction{ID: 7, Channel: 2, Context: discord.InBotDM, ServerInstall: true, Kind: discord.Control, User: discord.User{ID: 5, Name: "Display"}, Name: "b", Message: 3}},
	"voice chat": {`{"type":3,` + inGuild + `,"channel":{"type":2,"parent_id":"6"},"data":{"custom_id":"m"}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Voice: true})},
	"stage chat": {`{"type":3,` + inGuild + `,"channel":{"type":13},"data":{"custom_id":"m"}}`,
		guildInteraction(discord.Interaction{Kind: discord.Control, Name: "m", Voice: true})},
	"no channel_id": {`{"type":3,"id":"7","token":"t","channel":{"id":"2","type":1},"user":{"id":"5"},"data":{"custom_id":"b"}}`,
		&discord.Interaction{ID: 7, Channel: 2, Context: discord.InBotDM, ServerInstall: true, Kind: discord.Control, User: discord.User{ID: 5}, Name: "b"}},
	"no channel":   {`{"type":3,"id":"7","token":"t","user":{"id":"5"},"data":{}}`, nil},
	"no token":     {`{"type":3,"id":"7","channel_id":"2","user":{"id":"5"},"data":{}}`, nil},
	"unknown type": {`{"type":99,` + inGuild + `}`, nil},
	"no user":      {`{"type":3,"id":"7","token":"t","channel_id":"2","data":{}}`, nil},
	"null":         {`null`, nil},
}

var chatCases = map[string]struct {
	event string
	want  *discord.Chat
}{
	"reply": {`{"type":19,` + byUser + `,"member":{"nick":"Nick"},"message_reference":{"message_id":"3"},"referenced_message":{"author":{"id":"9"},"components":COMPONENTS}}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "Nick"}, Text: "e", ReplyTo: 3, ReplyToAuthor: 9}},
	"reply to a deleted message": {`{"type":19,` + byUser + `,"message_reference":{"message_id":"3"},"referenced_message":null,"components":COMPONENTS}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "user"}, Text: "e", ReplyTo: 3}},
	"forward": {`{"type":0,` + byUser + `,"message_reference":{"type":1,"message_id":"3"},"components":COMPONENTS}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "user"}, Text: "e"}},
	"notice of a pin": {`{"type":6,` + byUser + `,"message_reference":{"message_id":"3"}}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "user"}, Text: "e", System: true}},
	"notice of a new thread": {`{"type":18,` + byUser + `}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "user"}, Text: "e", System: true}},
	"unread fields of the wrong type": {`{` + byUser + `,"timestamp":7,"member":{"joined_at":"never"},"embeds":{}}`,
		&discord.Chat{ID: 4, Guild: 1, Channel: 2, Author: discord.User{ID: 5, Name: "user"}, Text: "e"}},
	"ephemeral": {`{"flags":64,` + byUser + `,"components":COMPONENTS}`, nil},
	"no author": {`{"id":"4","channel_id":"2"}`, nil},
	"null":      {`null`, nil},
}

func withComponents(event, components string) string {
	return strings.ReplaceAll(event, "COMPONENTS", components)
}

// A reader sends events through a gateway, and returns what the bot reads of them.
type reader struct {
	*peer
	interactions chan *discord.Interaction
	chats        chan *discord.Chat
}

func newReader(t testing.TB) *reader {
	f := newFakeGateway(t, httptest.NewServer)
	r := &reader{interactions: make(chan *discord.Interaction, 1), chats: make(chan *discord.Chat, 1)}
	f.run(Config{Handlers: Handlers{
		Interaction: func(i *discord.Interaction) { r.interactions <- i },
		Message:     func(chat *discord.Chat) { r.chats <- chat },
	}})
	r.peer = f.connect()
	return r
}

func (r *reader) read(name, data string) (i *discord.Interaction, chat *discord.Chat) {
	r.dispatch(name, data)
	r.settle()
	select {
	case i = <-r.interactions:
	case chat = <-r.chats:
	default:
	}
	return i, chat
}

func TestEventsAreReadWhateverTheirComponents(t *testing.T) {
	r := newReader(t)
	for _, components := range componentKinds {
		for name, test := range interactionCases {
			got, _ := r.read("INTERACTION_CREATE", withComponents(test.event, components))
			if got != nil {
				got.ControlIsShown = false // It varies with the components, and has a test of its own.
			}
			wantEqual(t, name+" with "+components, got, test.want)
		}
		for name, test := range chatCases {
			_, got := r.read("MESSAGE_CREATE", withComponents(test.event, components))
			if got != nil {
				got.ReplyToControls = nil
			}
			wantEqual(t, name+" with "+components, got, test.want)
		}
	}
	wantEqual(t, "a handler panicked", strings.Contains(r.fake.log.String(), "panicked"), false)
}

func FuzzEvents(f *testing.F) {
	for _, components := range componentKinds {
		for _, test := range interactionCases {
			f.Add(withComponents(test.event, components))
		}
		for _, test := range chatCases {
			f.Add(withComponents(test.event, components))
		}
	}
	f.Add(`{"id":null,"unavailable":7,"guilds":[null,7,{"id":7}],"channels":[null]}`)
	f.Fuzz(func(t *testing.T, data string) {
		trim([]byte(data))
		if !json.Valid([]byte(data)) {
			return
		}
		r := newReader(t)
		for name := range wanted {
			i, chat := r.read(name, data)
			if i != nil && (i.ID == 0 || i.Channel == 0 || i.User.ID == 0 || i.Kind == 0) {
				t.Errorf("an interaction that cannot be answered: %+v", i)
			}
			if chat != nil && (chat.ID == 0 || chat.Channel == 0 || chat.Author.ID == 0) {
				t.Errorf("a message from nowhere: %+v", chat)
			}
		}
		if log := r.fake.log.String(); strings.Contains(log, "panicked") {
			t.Error(log)
		}
	})
}

func TestAMessagesControlsAreRead(t *testing.T) {
	const rows = `[{"type":1,"components":[{"type":3,"custom_id":"m"}]},{"type":17},{"type":1,"components":[{"type":2,"url":"u"},{"type":2,"custom_id":"b"}]}]`
	r := newReader(t)
	click, _ := r.read("INTERACTION_CREATE", withComponents(interactionCases["button in a DM"].event, rows))
	_, reply := r.read("MESSAGE_CREATE", withComponents(chatCases["reply"].event, rows))
	wantEqual(t, "whether a message with the control shows it", click.ControlIsShown, true)
	click, _ = r.read("INTERACTION_CREATE", withComponents(interactionCases["button in a DM"].event, strings.Replace(rows, `"b"`, `"other"`, 1)))
	wantEqual(t, "whether a message without the control shows it", click.ControlIsShown, false)
	wantEqual(t, "the replied-to message's", reply.ReplyToControls, []string{"m", "b"})
}
