// Package command is the table of slash commands and controls: it registers them
// with Discord, checks their options, and finds an interaction's route. The
// packages below it declare the commands.
package command

import (
	"context"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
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
	GameControl func(control.ID) request.Route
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
	if r.Control, known = control.Parse(r.Interaction.Name); !known {
		return request.Refusing(text.New("request.unknown_control"))
	}
	if i := slices.IndexFunc(t.Controls, func(c Control) bool { return c.Name == r.Control.Game }); i >= 0 {
		return t.Controls[i].Route
	}
	return t.GameControl(r.Control)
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

// Specs returns the commands as Discord registers them. None asks for a permission,
// as that would hide /parlor from managers, whose role a bot cannot let through.
func (t *Table) Specs() []discord.CommandSpec {
	specs := make([]discord.CommandSpec, len(t.Commands))
	for i, c := range t.Commands {
		spec := &discordgo.ApplicationCommand{Name: c.Name, Description: text.English.Say(c.About), Options: c.optionSpecs()}
		specs[i] = discord.CommandSpec{ApplicationCommand: spec, ServerOnly: c.Route.ServerOnly, UserInstall: c.UserInstall}
	}
	return specs
}

func (c Command) optionSpecs() []*discordgo.ApplicationCommandOption {
	var specs []*discordgo.ApplicationCommandOption
	for _, o := range c.Options {
		specs = append(specs, o.spec())
	}
	for _, sub := range c.Sub {
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.Sub) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		specs = append(specs, &discordgo.ApplicationCommandOption{
			Type: kind, Name: sub.Name, Description: text.English.Say(sub.About), Options: sub.optionSpecs(),
		})
	}
	return specs
}
