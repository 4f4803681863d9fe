package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"time"

	"parlor/games/engine"
	"parlor/games/model"

	"github.com/bwmarrin/discordgo"

	"parlor/games"
)

// runBaseline is a plain discordgo bot that answers everything with one board, and has
// no rules and no disk. Parlor can be faster, since it has less of each event decoded.
func runBaseline(ctx context.Context) error {
	board, err := fixedBoard()
	if err != nil {
		return err
	}
	api, err := url.Parse(os.Getenv("DISCORD_API_URL"))
	if err != nil {
		return err
	}
	session, err := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN"))
	if err != nil {
		return err
	}
	session.Client.Transport = redirect{api, &http.Transport{MaxIdleConnsPerHost: serversPerShard, DisableCompression: true}}
	session.StateEnabled = false
	// These are Parlor's intents, so that both are sent the same events.
	session.Identify.Intents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages
	session.AddHandler(func(_ *discordgo.Session, in *discordgo.InteractionCreate) {
		response := discordgo.InteractionResponse{Type: discordgo.InteractionResponseUpdateMessage, Data: board}
		if in.Type == discordgo.InteractionApplicationCommand {
			response.Type = discordgo.InteractionResponseChannelMessageWithSource
		}
		if session.InteractionRespond(in.Interaction, &response) != nil {
			log.Print("an answer failed") // The error would quote the interaction's token.
		}
	})

	self, err := session.User("@me")
	if err != nil {
		return err
	}
	commands := []*discordgo.ApplicationCommand{{Name: hangman, Description: "Play hangman"}}
	if _, err := session.ApplicationCommandBulkOverwrite(self.ID, "", commands); err != nil {
		return err
	}
	if err := session.Open(); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

// redirect sends every call to one host, whatever discordgo has addressed it to.
type redirect struct {
	to   *url.URL
	next http.RoundTripper
}

func (r redirect) RoundTrip(request *http.Request) (*http.Response, error) {
	moved, address := *request, *request.URL
	address.Scheme, address.Host = r.to.Scheme, r.to.Host
	moved.URL, moved.Host = &address, ""
	return r.next.RoundTrip(&moved)
}

// fixedBoard is one of Parlor's own boards, from the middle of a game.
func fixedBoard() (*discordgo.InteractionResponseData, error) {
	match, err := halfPlayed(gameEnv(model.Player{ID: 1, Name: "player"}, 1))
	if err != nil {
		return nil, err
	}
	board := match.Board(engine.Scene{Colour: true})
	customID := func(c engine.Control) string {
		return fmt.Sprintf("1:%s:0123456789ab:%d:%s:%s", c.Game, c.Round, c.Verb, c.Arg)
	}
	data := &discordgo.InteractionResponseData{Content: board.Text, AllowedMentions: &discordgo.MessageAllowedMentions{}}
	for _, row := range board.Rows {
		var controls []discordgo.MessageComponent
		for _, button := range row.Buttons {
			controls = append(controls, discordgo.Button{CustomID: customID(button.Control), Label: button.Label, Style: discordgo.SecondaryButton})
		}
		if row.Menu != nil {
			menu := discordgo.SelectMenu{CustomID: customID(row.Menu.Control), Placeholder: row.Menu.Placeholder}
			for _, choice := range row.Menu.Choices {
				menu.Options = append(menu.Options, discordgo.SelectMenuOption{Label: choice, Value: choice})
			}
			controls = append(controls, menu)
		}
		data.Components = append(data.Components, discordgo.ActionsRow{Components: controls})
	}
	return data, nil
}

func gameEnv(player model.Player, channel uint64) engine.Env {
	return engine.Env{
		Player: player, Channel: channel, Now: time.Now(), Random: rand.New(rand.NewPCG(player.ID, channel)),
		Ranked: true, Idle: 24 * time.Hour, DailyLimit: gamesPerPlayer,
		Recall: func(model.Name) []byte { return nil },
	}
}

// halfPlayed returns a game of hangman after five letters, too few to lose by.
func halfPlayed(env engine.Env) (*engine.Match, error) {
	outcome, err := games.All.Start(engine.Setup{Game: hangman}, env)
	for _, letter := range byFrequency[:5] {
		if err == nil && !outcome.Match.Deadline().IsZero() {
			outcome, err = outcome.Match.Play(engine.Move{Verb: engine.Guess, Text: string(letter)}, env)
		}
	}
	return outcome.Match, err
}
