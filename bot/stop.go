package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

func (r *request) stopCommand(ctx context.Context) error {
	tables, err := r.running(ctx)
	if err != nil {
		return err
	}
	move := games.Move{Verb: games.Stop}
	switch mine := r.accepting(ctx, tables, move); {
	case len(tables) == 0:
		return refuse("No game is running here.")
	case len(mine) == 0:
		return refuse("Only a game's starter or a moderator can stop it.")
	// Stopping a duel forfeits it, so make sure that it is the game that is meant.
	case len(mine) == 1 && (len(tables) == 1 || takesReplies(mine[0])):
		return r.play(ctx, mine[0], move)
	default:
		r.send(discord.Message{Content: "Which game shall I stop?", Private: true, Components: stopButtons(mine)})
		return nil
	}
}

func stopButtons(tables []table) []discordgo.MessageComponent {
	const perRow, rows = 5, 5
	var buttons []discordgo.MessageComponent
	for _, t := range tables[:min(len(tables), perRow*rows)] {
		label := t.match.Title()
		// Where several can run at once, the starter tells them apart.
		if !takesReplies(t) {
			label = strings.TrimSpace(fmt.Sprintf("%s %.32s", label, t.session.Players[0].Name))
		}
		choice := control{games.Control{Game: stopControl}, t.session.Session}
		buttons = append(buttons, discordgo.Button{CustomID: choice.String(), Label: label, Style: discordgo.DangerButton})
	}
	var laid []discordgo.MessageComponent
	for row := range slices.Chunk(buttons, perRow) {
		laid = append(laid, discordgo.ActionsRow{Components: row})
	}
	return laid
}

// stopChosen stops the game that was picked from stopButtons.
func (r *request) stopChosen(ctx context.Context) error {
	tables, err := r.running(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tables, func(t table) bool { return t.session.Session == r.control.session })
	if i < 0 {
		return refuse("That game is already over.")
	}
	// The question is not the board, so the painter must not answer in its place.
	unanswered := *r
	unanswered.answer = nil
	if err := unanswered.play(ctx, tables[i], games.Move{Verb: games.Stop}); err != nil {
		return err
	}
	r.replace(discord.Message{Content: tables[i].match.Title() + " is stopped."})
	return nil
}

// clearChannel drops the games of a deleted channel.
func (r *request) clearChannel(ctx context.Context) error {
	sessions, err := r.store.Running(ctx, r.guild, r.channel)
	for _, session := range sessions {
		err = errors.Join(err, r.store.Discard(ctx, session.Key))
	}
	return err
}
