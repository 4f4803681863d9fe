// Package command is the table of slash commands and controls: it registers them
// with Discord, checks their options, and finds an interaction's route. The
// packages below it declare the commands.
package command

import (
	"context"
	"slices"
	"strings"

	"parlor/games/engine"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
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
	// UserInstall offers the command, everywhere, to whoever adds the bot to their own account.
	UserInstall bool
}

// A Control is a button of the bot's own. Its Name stands in a custom id where a
// game's would, and is permanent.
type Control struct {
	Name  string
	Route request.Route
}

// A Table is everything that an interaction can ask for.
type Table struct {
	Commands []Command
	Controls []Control
	// GameControl routes every control that is not in Controls.
	GameControl func(*request.Request) request.Route
}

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
	if r.Control.Game == shortcutControl {
		return t.find(r.Control.Arg).checkedRoute()
	}
	if i := slices.IndexFunc(t.Controls, func(c Control) bool { return c.Name == r.Control.Game }); i >= 0 {
		return t.Controls[i].Route
	}
	if engine.AnswersApart(r.Control) && !r.Interaction.MessageIsPrivate {
		r.Responder.ExpectMessage()
	}
	return t.GameControl(r)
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
