package discord

import (
	"slices"
	"strings"
	"testing"
)

// In these events, COMPONENTS stands for components that discordgo knows or for
// ones that it does not. The result must be the same.
var componentKinds = []string{`[{"type":1,"components":[{"type":2,"custom_id":"b"}]}]`, `[{"type":17,"components":[{"type":10}]}]`}

const (
	inGuild = `"id":"7","application_id":"9","token":"` + interactionSecret + `","guild_id":"1","channel_id":"2","app_permissions":"2048",
		"member":{"nick":"Nick","permissions":"32","user":{"id":"5","username":"user","global_name":"Display"}}`
	fromMessage = `"message":{"id":"3","components":COMPONENTS}`
	byUser      = `"id":"4","guild_id":"1","channel_id":"2","content":"e","author":{"id":"5","username":"user"}`
)

func guildInteraction(i Interaction) *Interaction {
	i.ID, i.Guild, i.Channel, i.User = 7, 1, 2, User{ID: 5, Name: "Nick"}
	i.UserPermissions, i.BotPermissions = 32, 2048
	i.token, i.application = newToken(interactionSecret), 9
	return &i
}

var interactionCases = map[string]struct {
	event string
	want  *Interaction
}{
	"command": {`{"type":2,` + inGuild + `,"channel":{"type":0,"parent_id":"6"},"data":{"name":"parlor","options":[
			{"type":2,"name":"pack","options":[{"type":1,"name":"add","options":[
				{"type":4,"name":"n","value":30000000},{"type":5,"name":"b","value":true},
				{"type":6,"name":"u","value":"8"},{"type":11,"name":"f","value":"10"},null]}]}],
			"resolved":{"messages":{"3":{"components":COMPONENTS}},"users":{"8":{"id":"8","username":"u","bot":true}},"members":{"8":{"nick":"Rival"}},
				"attachments":{"10":{"filename":"a.txt","size":12,"url":"signed"}}}}}`,
		guildInteraction(Interaction{Kind: Command, Name: "parlor pack add", Options: []Option{
			{Name: "n", Value: "30000000"}, {Name: "b", Value: "true"},
			{Name: "u", Value: "8", User: User{ID: 8, Name: "Rival", Bot: true}},
			{Name: "f", Value: "10", Attachment: Attachment{Name: "a.txt", Size: 12, url: newToken("signed")}},
		}})},
	"autocomplete": {`{"type":4,` + inGuild + `,"data":{"name":"c","options":[{"type":4,"name":"n","value":"1x","focused":true},{"type":6,"name":"u","value":"8"}]}}`,
		guildInteraction(Interaction{Kind: Autocomplete, Name: "c", Options: []Option{
			{Name: "n", Value: "1x", Focused: true}, {Name: "u", Value: "8", User: User{ID: 8}},
		}})},
	"menu in a thread": {`{"type":3,` + inGuild + `,` + fromMessage + `,"channel":{"type" : 11,"parent_id":"6"},"data":{"custom_id":"m","values":["e"]}}`,
		guildInteraction(Interaction{Kind: Control, Name: "m", Values: []string{"e"}, Message: 3, Parent: 6})},
	"private thread": {`{"type":3,` + inGuild + `,"channel":{"type":12,"parent_id":"6"},"data":{"custom_id":"m"}}`,
		guildInteraction(Interaction{Kind: Control, Name: "m", Parent: 6, PrivateThread: true})},
	"modal of rows": {`{"type":5,` + inGuild + `,` + fromMessage + `,"data":{"custom_id":"m","components":[{"type":1,"components":[{"type":4,"custom_id":"f","value":"x"}]}]}}`,
		guildInteraction(Interaction{Kind: ModalSubmit, Name: "m", Message: 3, Options: []Option{{Name: "f", Value: "x"}}})},
	"modal of labels": {`{"type":5,` + inGuild + `,"data":{"custom_id":"m","components":[{"type":10},{"type":18,"component":{"type":4,"custom_id":"f","value":"x"}}]}}`,
		guildInteraction(Interaction{Kind: ModalSubmit, Name: "m", Options: []Option{{Name: "f", Value: "x"}}})},
	"button in a DM": {`{"type":3,"id":"7","token":"t","channel_id":"2","user":{"id":"5","username":"user","global_name":"Display"},` + fromMessage + `,"data":{"custom_id":"b"}}`,
		&Interaction{ID: 7, Channel: 2, Kind: Control, User: User{ID: 5, Name: "Display"}, Name: "b", Message: 3, token: newToken("t")}},
	"unknown type": {`{"type":99,` + inGuild + `}`, nil},
	"no user":      {`{"type":3,"id":"7","token":"t","channel_id":"2","data":{}}`, nil},
	"null":         {`null`, nil},
}

var chatCases = map[string]struct {
	event string
	want  *Chat
}{
	"reply": {`{"type":19,` + byUser + `,"member":{"nick":"Nick"},"message_reference":{"message_id":"3"},"referenced_message":{"author":{"id":"9"},"components":COMPONENTS}}`,
		&Chat{ID: 4, Guild: 1, Channel: 2, Author: User{ID: 5, Name: "Nick"}, Text: "e", ReplyTo: 3, ReplyToAuthor: 9}},
	"reply to a deleted message": {`{"type":19,` + byUser + `,"message_reference":{"message_id":"3"},"referenced_message":null,"components":COMPONENTS}`,
		&Chat{ID: 4, Guild: 1, Channel: 2, Author: User{ID: 5, Name: "user"}, Text: "e", ReplyTo: 3}},
	"forward": {`{"type":0,` + byUser + `,"message_reference":{"type":1,"message_id":"3"},"components":COMPONENTS}`,
		&Chat{ID: 4, Guild: 1, Channel: 2, Author: User{ID: 5, Name: "user"}, Text: "e"}},
	"ephemeral": {`{"flags":64,` + byUser + `,"components":COMPONENTS}`, nil},
	"no author": {`{"id":"4","channel_id":"2"}`, nil},
	"null":      {`null`, nil},
}

func withComponents(event, components string) []byte {
	return []byte(strings.ReplaceAll(event, "COMPONENTS", components))
}

func TestDecodeWhateverTheComponents(t *testing.T) {
	for _, components := range componentKinds {
		for name, test := range interactionCases {
			wantEqual(t, name+" with "+components, decodeInteraction(withComponents(test.event, components)), test.want)
		}
		for name, test := range chatCases {
			wantEqual(t, name+" with "+components, decodeChat(withComponents(test.event, components)), test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, components := range componentKinds {
		for _, test := range interactionCases {
			f.Add(withComponents(test.event, components))
		}
		for _, test := range chatCases {
			f.Add(withComponents(test.event, components))
		}
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		shield(slices.Clone(raw))
		if i := decodeInteraction(raw); i != nil &&
			(i.ID == 0 || i.Channel == 0 || i.User.ID == 0 || i.Kind == 0 || i.token.reveal() == "") {
			t.Errorf("an interaction that cannot be answered: %+v", i)
		}
		if chat := decodeChat(raw); chat != nil && (chat.ID == 0 || chat.Channel == 0 || chat.Author.ID == 0) {
			t.Errorf("a message from nowhere: %+v", chat)
		}
	})
}
