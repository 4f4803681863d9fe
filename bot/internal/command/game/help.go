package game

import (
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
)

// helpControl turns /help to the rules of the game in its Arg, or with none to the card.
const helpControl = "help"

// perRow is as many labelled buttons as fit across a phone.
const perRow = 3

func help(_ context.Context, r *request.Request) error {
	r.Send(card(r))
	return nil
}

func turnHelp(_ context.Context, r *request.Request) error {
	offered := offeredGames(r)
	if i := slices.IndexFunc(offered, func(c games.Command) bool { return c.Name == r.Control.Arg }); i >= 0 {
		r.Replace(rules(r, offered[i], offered))
	} else {
		r.Replace(card(r))
	}
	return nil
}

func offeredGames(r *request.Request) []games.Command {
	return slices.DeleteFunc(games.Commands(), func(c games.Command) bool {
		return slices.Contains(r.Settings.GamesOff, c.Name) || c.ServerOnly && !r.Place.InServer
	})
}

func card(r *request.Request) discord.Message {
	offered := offeredGames(r)
	lines := []text.Message{text.New("help.title")}
	var starts []games.Button
	for _, game := range offered {
		lines = append(lines, text.New("help.game").With("Command", game.Name).Nest("About", game.About))
		starts = append(starts, games.Button{Control: game.Start, Label: r.Say(game.Title), Emoji: emoji(r, game), Primary: true})
	}
	points := text.New("help.unranked")
	if r.Place.Ranked {
		points = text.New("help.limit").Count(policy.DailyLimit(r.Settings))
	}
	m := page(r, append(lines, points, text.New("help.yours")), starts)
	if len(offered) > 0 {
		m.Components = append(m.Components, control.Rows(turnTo(r, offered[0].Name, text.New("help.rules")))...)
	}
	return m
}

func rules(r *request.Request, shown games.Command, offered []games.Command) discord.Message {
	var others []games.Button
	for _, game := range offered {
		turn := games.Control{Game: helpControl, Arg: game.Name}
		others = append(others, games.Button{Control: turn, Label: r.Say(game.Title), Emoji: emoji(r, game), Disabled: game.Name == shown.Name})
	}
	m := page(r, []text.Message{shown.Help, text.New("help.other_rules")}, others)
	start := control.ID{Control: shown.Start}.Button(r.Say(text.New("help.play")), discordgo.PrimaryButton)
	m.Components = append(m.Components, control.Rows(start, turnTo(r, "", text.New("help.back")))...)
	return m
}

func page(r *request.Request, lines []text.Message, buttons []games.Button) discord.Message {
	board := games.Board{Text: r.Say(lines...)}
	for row := range slices.Chunk(buttons, perRow) {
		board.Rows = append(board.Rows, games.Row{Buttons: row})
	}
	m := paint.Message(board, 0)
	m.Private = true
	return m
}

func turnTo(r *request.Request, game string, label text.Message) discordgo.Button {
	return control.ID{Control: games.Control{Game: helpControl, Arg: game}}.Button(r.Say(label), discordgo.SecondaryButton)
}

func emoji(r *request.Request, game games.Command) string {
	if r.OwnScene().Look == games.Text {
		return ""
	}
	return game.Emoji
}
