package game

import (
	"context"
	"slices"
	"strings"

	"parlor/games/engine"
	"parlor/games/layout"

	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/screen"
	"parlor/games/text"
)

// helpControl turns /help to the rules of the game in its Arg, or with none to the card.
const helpControl = "help"

// perRow is even, because a phone wraps labelled buttons two to a line.
const perRow = 4

func help(_ context.Context, r *request.Request) error {
	r.Send(card(r))
	return nil
}

func turnHelp(_ context.Context, r *request.Request) error {
	offered := offeredGames(r)
	if i := slices.IndexFunc(offered, func(c engine.Command) bool { return c.Name == r.Control.Arg }); i >= 0 {
		r.Replace(rules(r, offered[i], offered))
	} else {
		r.Replace(card(r))
	}
	return nil
}

func offeredGames(r *request.Request) []engine.Command {
	return slices.DeleteFunc(games.All.Commands(), func(c engine.Command) bool {
		return slices.Contains(r.Settings.GamesOff, c.Name) || c.ServerOnly && !r.Place.InServer
	})
}

func card(r *request.Request) screen.Screen {
	offered := offeredGames(r)
	var commands []string
	var buttons []screen.Button
	for _, game := range offered {
		commands = append(commands, "`/"+game.Name+"`")
		buttons = append(buttons, screen.Button{Control: game.Start, Label: r.Say(game.Title), Emoji: emoji(r, game), Style: screen.Primary})
	}
	if len(offered) > 0 {
		buttons = append(buttons, turnTo(r, offered[0].Name, text.New("help.rules")))
	}
	points := text.New("help.unranked")
	if r.Place.Ranked {
		points = text.New("help.limit").Count(policy.DailyLimit(r.Settings))
	}
	lines := []text.Message{text.New("help.title"), text.Verbatim(strings.Join(commands, " ")), points, text.New("help.yours")}
	if r.IsAdmin() {
		lines = append(lines, text.New("help.setup"))
	}
	return page(r.Say(lines...), buttons)
}

func rules(r *request.Request, shown engine.Command, offered []engine.Command) screen.Screen {
	var others []screen.Button
	for _, game := range offered {
		if game.Name != shown.Name {
			other := turnTo(r, game.Name, game.Title)
			other.Emoji = emoji(r, game)
			others = append(others, other)
		}
	}
	play := screen.Button{Control: shown.Start, Label: r.Say(text.New("help.play")), Style: screen.Primary}
	return page(r.Say(shown.Help, text.New("help.other_rules")), others, []screen.Button{play, turnTo(r, "", text.New("help.back"))})
}

// page starts a new row for each group of buttons.
func page(content string, groups ...[]screen.Button) screen.Screen {
	s := screen.Private(content)
	for _, buttons := range groups {
		for row := range slices.Chunk(buttons, perRow) {
			s.Buttons(row...)
		}
	}
	return s
}

func turnTo(r *request.Request, game string, label text.Message) screen.Button {
	return screen.Button{Control: screen.Control{Game: helpControl, Arg: game}, Label: r.Say(label)}
}

func emoji(r *request.Request, game engine.Command) string {
	if r.OwnScene().Look == layout.Text {
		return ""
	}
	return game.Emoji
}
