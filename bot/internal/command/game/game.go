// Package game declares the commands that start and play games, from what the
// games declare themselves.
package game

import (
	"parlor/bot/internal/command"
	"parlor/bot/internal/play"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/text"
	"parlor/games/words"
	"parlor/storage"
)

// Commands returns a command for each game, and those that work in any.
func Commands(service *play.Service, store *storage.Store, privacyPolicy text.Message) []command.Command {
	var commands []command.Command
	for _, game := range games.All.Commands() {
		start := command.Command{Name: game.Name, About: game.About, Route: service.StartCommand(game.Name)}
		start.Route.ServerOnly = game.ServerOnly
		for _, o := range game.Options {
			start.Options = append(start.Options, Option(o, store))
		}
		commands = append(commands, start)
	}
	help := request.ForAnyone(manual{store, privacyPolicy}.show)
	commands = append(commands,
		command.Command{Name: "guess", About: text.New("about.guess"), Route: service.MoveCommand(engine.Guess), Options: []command.Option{
			{Type: command.Text, Name: play.GuessOption, About: text.New("about.guess_guess"), Required: true},
		}},
		command.Command{Name: "hint", About: text.New("about.hint"), Route: service.MoveCommand(engine.Hint)},
		command.Command{Name: "board", About: text.New("about.board"), Route: service.BoardCommand()},
		command.Command{Name: "stop", About: text.New("about.stop"), Route: service.StopCommand(), Controls: command.Controls{play.StopControl: service.StopChosen()}},
		command.Command{Name: "help", About: text.New("about.help"), Route: help, Controls: command.Controls{helpControl: help}},
	)
	for i := range commands {
		commands[i].UserInstall = true
	}
	return commands
}

// Option declares a game's option as a command's.
func Option(o engine.Option, store *storage.Store) command.Option {
	converted := command.Option{
		Type: command.Text, Name: o.Name, About: o.About, Required: o.Required, Choices: o.Choices, Loose: o.Loose, Min: o.Min, Max: o.Max,
	}
	switch o.Type {
	case engine.NumberOption:
		converted.Type = command.Number
	case engine.BoolOption:
		converted.Type = command.Bool
	case engine.PlayerOption:
		converted.Type = command.User
	case engine.PackOption:
		converted.Suggest = command.SuggestPacks(store, nil)
	case engine.ThemeOption:
		converted.Suggest = command.SuggestPacks(store, words.Themes)
	}
	return converted
}
