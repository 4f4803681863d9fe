package discord

import (
	"encoding/json"
	"testing"

	"github.com/bwmarrin/discordgo"
)

// The gateway's tests read each kind of event, as it reaches a handler. These
// cover what they cannot see.

func TestAnInteractionKeepsItsSecrets(t *testing.T) {
	raw := []byte(`{"type":2,"id":"7","application_id":"9","token":"t","channel_id":"2","user":{"id":"5"},"data":{"name":"c",
		"options":[{"type":11,"name":"f","value":"10"}],"resolved":{"attachments":{"10":{"url":"signed"}}}}}`)
	var e discordgo.InteractionCreate
	wantError(t, json.Unmarshal(raw, &e), nil)
	wantEqual(t, "interaction", ReadInteraction(&e, string(raw)), &Interaction{
		ID: 7, Channel: 2, Context: InBotDM, ServerInstall: true, Kind: Command, User: User{ID: 5}, Name: "c", token: newToken("t"), application: 9,
		Options: []Option{{Name: "f", Value: "10", Attachment: Attachment{url: newToken("signed")}}},
	})
}

func TestEventsThatDiscordgoCouldNotDecode(t *testing.T) {
	wantEqual(t, "interaction", ReadInteraction(new(discordgo.InteractionCreate), ""), nil)
	wantEqual(t, "chat", ReadChat(new(discordgo.MessageCreate), ""), nil)
}
