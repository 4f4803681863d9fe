package console

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/cmd/internal/localdiscord"
)

const toyCommands = `[
{"name":"board","description":"Post a board","options":[
	{"type":3,"name":"kind","description":"d","required":true,"choices":[{"name":"Letter game","value":"letters"},{"name":"digits","value":"digits"}]}]},
{"name":"echo","description":"Show the options","options":[
	{"type":3,"name":"mode","description":"d","choices":[{"name":"Head start","value":"headstart"}]},
	{"type":6,"name":"who","description":"d"},
	{"type":4,"name":"best_of","description":"d"},
	{"type":3,"name":"text","description":"d","autocomplete":true}]},
{"name":"admin","description":"Run the place","options":[
	{"type":2,"name":"pack","description":"d","options":[{"type":1,"name":"add","description":"d","options":[
		{"type":7,"name":"channel","description":"d"},{"type":11,"name":"file","description":"d"}]}]}]}]`

// A fixture is a console with a toy bot behind it, which does all its work in
// its handlers and so is settled as soon as its gateway is.
type fixture struct {
	*Console
	t   *testing.T
	ctx context.Context
	bot *discordgo.Session
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type loopback struct{ host string }

func (l loopback) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host = "http", l.host
	return http.DefaultTransport.RoundTrip(r)
}

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func setUp(t *testing.T) *fixture {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	var skipped atomic.Int64
	now := func() time.Time { return noon.Add(time.Duration(skipped.Load())) }
	discord := must(localdiscord.Start(localdiscord.Options{Now: now, CallbackDeadline: time.Minute}))
	t.Cleanup(func() {
		if violations := discord.Violations(); len(violations) > 0 {
			t.Errorf("violations: %v", violations)
		}
		discord.Close()
	})
	c := New(discord, Options{Now: now, Skip: func(d time.Duration) { skipped.Add(int64(d)) }})
	c.SetDir(t.TempDir())

	bot := must(discordgo.New("Bot " + discord.Token()))
	bot.Client = &http.Client{Transport: loopback{must(url.Parse(discord.APIURL())).Host}}
	bot.SyncEvents, bot.ShouldReconnectOnError = true, false
	bot.AddHandler(onReply)
	bot.AddHandler(func(s *discordgo.Session, in *discordgo.InteractionCreate) {
		check(s.InteractionRespond(in.Interaction, respond(s, in)))
	})
	check(bot.Open())
	var commands []*discordgo.ApplicationCommand
	check(json.Unmarshal([]byte(toyCommands), &commands))
	must(bot.ApplicationCommandBulkOverwrite(discord.Bot().ID.String(), "", commands))
	check(discord.WaitReady(ctx))
	return &fixture{c, t, ctx, bot}
}

func onReply(s *discordgo.Session, m *discordgo.MessageCreate) {
	if board := m.ReferencedMessage; board != nil && board.Author.Bot {
		// discordgo's own edit sends keys that Discord does not know.
		edit := discordgo.WebhookEdit{Content: new(m.Author.GlobalName + " guessed " + m.Content)}
		must(s.Request("PATCH", discordgo.EndpointChannelMessage(m.ChannelID, board.ID), edit))
	}
}

func row(c ...discordgo.MessageComponent) discordgo.MessageComponent {
	return discordgo.ActionsRow{Components: c}
}

var toyControls = map[string]discordgo.MessageComponent{
	"digits": row(discordgo.Button{Label: "Guess", CustomID: "toy:ask:"}, discordgo.Button{Label: "Play again", CustomID: "again"}),
	"letters": row(discordgo.SelectMenu{CustomID: "letter", Placeholder: "A-M", Options: []discordgo.SelectMenuOption{
		{Label: "A", Value: "a"}, {Label: "E", Value: "e"},
	}}),
}

type responseData = discordgo.InteractionResponseData

func private(text string, files ...*discordgo.File) *discordgo.InteractionResponse {
	return &discordgo.InteractionResponse{Type: 4, Data: &responseData{Content: text, Flags: discordgo.MessageFlagsEphemeral, Files: files}}
}

func respond(s *discordgo.Session, in *discordgo.InteractionCreate) *discordgo.InteractionResponse {
	switch data := in.Data.(type) {
	case discordgo.MessageComponentInteractionData:
		if data.CustomID != "toy:ask:" {
			return &discordgo.InteractionResponse{Type: 7, Data: &responseData{Content: fmt.Sprint(data.CustomID, data.Values)}}
		}
		return &discordgo.InteractionResponse{Type: 9, Data: &responseData{CustomID: "form", Title: "Your guess", Components: []discordgo.MessageComponent{
			row(discordgo.TextInput{CustomID: "a", Label: "Number", Style: 1, Required: true, MinLength: 3, MaxLength: 3, Placeholder: "123"}),
			row(discordgo.TextInput{CustomID: "b", Label: "Note", Style: 1}),
		}}}
	case discordgo.ModalSubmitInteractionData:
		var values []string
		for _, r := range data.Components {
			values = append(values, r.(*discordgo.ActionsRow).Components[0].(*discordgo.TextInput).Value)
		}
		return private(fmt.Sprintf("%q", values))
	}
	return respondToCommand(s, in, in.ApplicationCommandData())
}

func respondToCommand(s *discordgo.Session, in *discordgo.InteractionCreate, data discordgo.ApplicationCommandInteractionData) *discordgo.InteractionResponse {
	switch {
	case in.Type == discordgo.InteractionApplicationCommandAutocomplete:
		return &discordgo.InteractionResponse{Type: 8, Data: &responseData{Choices: []*discordgo.ApplicationCommandOptionChoice{
			{Name: data.Options[0].StringValue() + "imals", Value: "theme:1"},
		}}}
	case data.Name == "result":
		return &discordgo.InteractionResponse{Type: 4, Data: &responseData{
			Content: "Result", Components: []discordgo.MessageComponent{row(discordgo.Button{Label: "Rock", CustomID: "rock"})},
		}}
	case data.Name == "board":
		must(s.ChannelMessageSendComplex(in.ChannelID, &discordgo.MessageSend{
			Content:    fmt.Sprintf("Ends <t:%d:R>", noon.Add(30*time.Minute).Unix()),
			Components: []discordgo.MessageComponent{toyControls[data.Options[0].StringValue()]},
		}))
		return private("Go on.")
	case data.Name == "admin" && in.Member.Permissions&discordgo.PermissionManageServer == 0:
		return private("Admins only.")
	case data.Name == "admin":
		options := data.Options[0].Options[0].Options
		file := data.Resolved.Attachments[options[1].Value.(string)]
		res, err := http.Get(file.URL)
		check(err)
		defer func() { check(res.Body.Close()) }()
		return private(fmt.Sprintf("For <#%s>", options[0].Value),
			&discordgo.File{Name: file.Filename, Reader: strings.NewReader(strings.ToUpper(string(must(io.ReadAll(res.Body)))))})
	}
	text := "Got"
	for _, o := range data.Options {
		if o.Type == discordgo.ApplicationCommandOptionUser {
			o.Value = fmt.Sprintf("<@%s>", o.Value)
		}
		if o.Type == discordgo.ApplicationCommandOptionRole {
			o.Value = fmt.Sprintf("<@&%s>", o.Value)
		}
		text += fmt.Sprintf(" %s=%v;", o.Name, o.Value)
	}
	return &discordgo.InteractionResponse{Type: 4, Data: &responseData{Content: text}}
}
