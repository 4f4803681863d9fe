package gateway

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games/screen"
)

// BenchmarkMove times a pick from a menu, from the gateway's socket to the
// answer that updates the board, here and by discordgo's usual path. Both
// figures include the fake server.
func BenchmarkMove(b *testing.B) {
	board := screen.New(strings.Repeat("gallows\n", 25))
	var rows []discordgo.MessageComponent
	for _, letters := range []string{"ABCDEFGHIJKLM", "NOPQRSTUVWXYZ"} {
		menu := discordgo.SelectMenu{CustomID: letters}
		for letter := range strings.SplitSeq(letters, "") {
			menu.Options = append(menu.Options, discordgo.SelectMenuOption{Label: letter, Value: letter})
		}
		rows = append(rows, discordgo.ActionsRow{Components: []discordgo.MessageComponent{menu}})
		board.Menu(screen.Menu{Control: screen.Control{Arg: letters}, Choices: screen.Choices(strings.Split(letters, ""))})
	}
	components, _ := json.Marshal(rows)
	event := fmt.Sprintf(`{"type":3,%s,"channel":{"type":0},"data":{"custom_id":"m","values":["E"]},
		"message":{"id":"3","content":%q,"components":%s}}`, inGuild, board.Text(), components)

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
		f.run(Config{Handlers: Handlers{Interaction: func(i *discord.Interaction) {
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
		s, _ := f.client.NewSession()
		s.Client.Transport, s.ShouldReconnectOnError = toFake{f.api}, false
		s.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
			answered <- s.InteractionRespond(i.Interaction, &discordgo.InteractionResponse{
				Type: discordgo.InteractionResponseUpdateMessage,
				Data: &discordgo.InteractionResponseData{Content: board.Text(), Components: rows},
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

// toFake sends discordgo's own calls to a test's server.
type toFake struct{ server *httptest.Server }

func (t toFake) RoundTrip(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host = "http", t.server.Listener.Addr().String()
	return t.server.Client().Transport.RoundTrip(req)
}
