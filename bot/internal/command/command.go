// Package command is the table of slash commands and controls: it registers them
// with Discord, checks their options, and finds an interaction's route. The
// packages below it declare the commands.
package command

import (
	"context"
	"slices"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Command is a slash command, a group of subcommands, or a subcommand. Names of
// commands and options are permanent.
type Command struct {
	Name    string
	About   text.Message
	Options []Option
	Route   request.Route
	Sub     []Command
	// Controls are those that the command's screens show.
	Controls Controls
	// UserInstall offers the command, everywhere, to whoever adds the bot to their own account.
	UserInstall bool
}

// Controls routes the bot's own buttons, menus and forms by name. A name stands in a
// custom id where a game's would, and is permanent.
type Controls map[string]request.Route

// A Table is everything that an interaction can ask for.
type Table struct {
	Commands    []Command
	controls    Controls
	gameControl func(*request.Request) request.Route
}

// NewTable returns a table of commands and their controls. To those it adds the controls
// of no command. Any other control is a game's.
func NewTable(commands []Command, others Controls, gameControl func(*request.Request) request.Route) *Table {
	t := &Table{commands, Controls{}, gameControl}
	t.addControls(Command{Sub: commands, Controls: others})
	return t
}

func (t *Table) addControls(c Command) {
	for name, route := range c.Controls {
		if _, taken := t.controls[name]; taken || name == shortcutControl || slices.Contains(games.All.Names(), name) {
			panic(name + " is the name of two controls")
		}
		t.controls[name] = route
	}
	for _, sub := range c.Sub {
		t.addControls(sub)
	}
}

// shortcutControl names the buttons that stand for a command.
const shortcutControl = "open"

// Shortcut returns a control that runs a command with no options, such as "parlor setup".
// It takes the command's own route, and so needs the same permissions.
func Shortcut(path string) screen.Control { return screen.Control{Game: shortcutControl, Arg: path} }

// Route returns where a request's interaction leads.
func (t *Table) Route(r *request.Request) request.Route {
	switch r.Interaction.Kind {
	case discord.Command:
		return t.find(r.Interaction.Name).checkedRoute()
	case discord.Autocomplete:
		return request.ForAnyone(t.find(r.Interaction.Name).suggest)
	}
	var known bool
	if r.Control, known = screen.ParseControl(r.Interaction.Name); !known {
		return request.Refusing(text.New("request.unknown_control"))
	}
	if path := r.Control.Arg; r.Control.Game == shortcutControl {
		r.Control = screen.Control{} // The command answers as if it had been typed.
		return t.find(path).checkedRoute()
	}
	if route, isOwn := t.controls[r.Control.Game]; isOwn {
		return route
	}
	if engine.AnswersApart(r.Control) && !r.Interaction.MessageIsPrivate {
		r.Responder.ExpectMessage()
	}
	return t.gameControl(r)
}

// find returns a command such as "parlor pack add", or the zero Command.
func (t *Table) find(path string) Command {
	found := Command{Sub: t.Commands}
	for name := range strings.FieldsSeq(path) {
		i := slices.IndexFunc(found.Sub, func(c Command) bool { return c.Name == name })
		if i < 0 {
			return Command{}
		}
		found = found.Sub[i]
	}
	return found
}

func (c Command) checkedRoute() request.Route {
	if c.Route.Handle == nil {
		return request.Refusing(text.New("request.unknown_command"))
	}
	route := c.Route
	route.Handle = func(ctx context.Context, r *request.Request) error {
		if err := c.checkOptions(r.Interaction); err != nil {
			return err
		}
		return c.Route.Handle(ctx, r)
	}
	return route
}
