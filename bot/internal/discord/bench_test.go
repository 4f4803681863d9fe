package discord

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

// BenchmarkMove times a pick from a menu, from the gateway's socket to the
// answer that updates the board, here and by discordgo's usual path. Both
// figures include the fake server.
func BenchmarkMove(b *testing.B) {
	board := Message{Content: strings.Repeat("gallows\n", 25)}
	var rows []discordgo.MessageComponent
	for _, letters := range []string{"ABCDEFGHIJKLM", "NOPQRSTUVWXYZ"} {
		ours, theirs := &Menu{ID: letters}, discordgo.SelectMenu{CustomID: letters}
		for letter := range strings.SplitSeq(letters, "") {
			ours.Choices = append(ours.Choices, Choice{letter, letter})
			theirs.Options = append(theirs.Options, discordgo.SelectMenuOption{Label: letter, Value: letter})
		}
		board.Rows = append(board.Rows, Row{Menu: ours})
		rows = append(rows, discordgo.ActionsRow{Components: []discordgo.MessageComponent{theirs}})
	}
	components, _ := json.Marshal(board.wire().Components)
	event := fmt.Sprintf(`{"type":3,%s,"channel":{"type":0},"data":{"custom_id":"m","values":["E"]},
		"message":{"id":"3","content":%q,"components":%s}}`, inGuild, board.Content, components)

	play := func(b *testing.B, p *peer, answered chan error) {
		b.ReportAllocs()
		for b.Loop() {
			p.dispatch("INTERACTION_CREATE", event)
			if err := <-answered; err != nil {
				b.Fatal(err)
			}
		}
	}

	b.Run("client", func(b *testing.B) {
		f, answered := newFakeGateway(b, httptest.NewServer), make(chan error)
		f.run(GatewayConfig{Handlers: Handlers{Interaction: func(i *Interaction) {
			go func() { answered <- f.client.Update(b.Context(), i, board) }()
		}}})
		play(b, f.connect(), answered)
	})

	b.Run("discordgo", func(b *testing.B) {
		f, answered := newFakeGateway(b, httptest.NewServer), make(chan error)
		f.intercept(func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, "/gateway") {
				return false
			}
			fmt.Fprintf(w, `{"url":%q}`, f.url)
			return true
		})
		s, _ := discordgo.New("Bot " + botSecret)
		s.Client.Transport, s.ShouldReconnectOnError, s.LogLevel = toFake{f.client}, false, silent
		s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
			answered <- s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
				Type: discordgo.InteractionResponseUpdateMessage,
				Data: &discordgo.InteractionResponseData{Content: board.Content, Components: rows},
			})
		})
		go func() { answered <- s.Open() }()
		p := f.accept()
		p.send(`{"op":10,"d":{"heartbeat_interval":600000}}`)
		p.sendReady()
		if err := <-answered; err != nil {
			b.Fatal(err)
		}
		play(b, p, answered)
	})
}

// toFake sends discordgo's own calls to a test client's server.
type toFake struct{ client *Client }

func (t toFake) RoundTrip(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host = t.client.api.Scheme, t.client.api.Host
	return t.client.transport.RoundTrip(req)
}
