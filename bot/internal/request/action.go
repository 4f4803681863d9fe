package request

import (
	"cmp"
	"context"
	"strings"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/storage/audit"
)

// loggedWidth is how much of a typed value the admins' log keeps.
const loggedWidth = 40

// logging returns the context under which a change that is saved logs the request.
func (r *Request) logging(ctx context.Context) context.Context {
	if in := r.Interaction; in.Kind == discord.Command {
		r.LogAs(in.Name, in.Options...)
	} else {
		r.LogAs("parlor " + r.Control.Game) // A control counts as the subcommand of its name.
	}
	return audit.WithAction(ctx, &r.Action)
}

// LogOption adds an option to the Action. Its value is a user's text.
func (r *Request) LogOption(name, value string) {
	r.Action.Options = append(r.Action.Options, [2]string{name, layout.Escape(value, loggedWidth)})
}

// LogAs makes the Action a command with some options, each value ready to be shown.
func (r *Request) LogAs(command string, options ...discord.Option) {
	action := audit.Action{At: r.Now, By: model.Player{ID: r.User.ID, Name: r.User.Name}, Command: command}
	for _, option := range options {
		shown := layout.Escape(cmp.Or(strings.Join(option.Values, ", "), option.Value), loggedWidth*max(len(option.Values), 1))
		switch {
		case option.User.ID != 0:
			// A person is kept only where Forget finds them.
			action.Target = model.Player{ID: option.User.ID, Name: option.User.Name}
			continue
		case option.Channel.ID != 0:
			shown = format.Channels(option.Channel.ID)
		case option.Role.ID != 0:
			shown = format.Role(option.Role.ID)
		case option.Attachment.Name != "":
			shown = layout.Escape(option.Attachment.Name, loggedWidth)
		}
		action.Options = append(action.Options, [2]string{option.Name, shown})
	}
	r.Action = action
}

// Picked returns what was picked in a menu as an option.
func (r *Request) Picked(name string) discord.Option {
	in := r.Interaction
	option := discord.Option{Name: name, Values: in.Values}
	if len(in.Values) > 0 {
		option.Value = in.Values[0]
	}
	if len(in.PickedChannels) == 1 {
		option.Channel = in.PickedChannels[0]
	}
	if len(in.PickedRoles) == 1 {
		option.Role = in.PickedRoles[0]
	}
	return option
}
