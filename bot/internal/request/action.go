package request

import (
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
	r.Action = r.asAction()
	return audit.WithAction(ctx, &r.Action)
}

// LogOption adds an option to the Action. Its value is a user's text.
func (r *Request) LogOption(name, value string) {
	r.Action.Options = append(r.Action.Options, [2]string{name, layout.Escape(value, loggedWidth)})
}

// asAction describes the interaction, with each value ready to be shown. A control
// counts as the subcommand of its name, with its verb as the one option.
func (r *Request) asAction() audit.Action {
	in := r.Interaction
	action := audit.Action{At: r.Now, By: model.Player{ID: r.User.ID, Name: r.User.Name}, Command: in.Name}
	options := in.Options
	if in.Kind != discord.Command {
		action.Command = "parlor " + r.Control.Game
		if r.Control.Verb != "" {
			options = append([]discord.Option{picked(string(r.Control.Verb), in)}, options...)
		}
	}
	for _, option := range options {
		shown := layout.Escape(option.Value, loggedWidth)
		switch {
		case option.User.ID != 0:
			// A person is kept only where Forget finds them.
			action.Target = model.Player{ID: option.User.ID, Name: option.User.Name}
			continue
		case option.Channel.ID != 0:
			shown = format.Channels([]discord.ID{option.Channel.ID})
		case option.Role.ID != 0:
			shown = format.Role(option.Role.ID)
		case option.Attachment.Name != "":
			shown = layout.Escape(option.Attachment.Name, loggedWidth)
		}
		action.Options = append(action.Options, [2]string{option.Name, shown})
	}
	return action
}

// picked returns a menu's choice as an option.
func picked(name string, in *discord.Interaction) discord.Option {
	option := discord.Option{Name: name, Value: strings.Join(in.Values, ", ")}
	if len(in.PickedChannels) == 1 {
		option.Channel = in.PickedChannels[0]
	}
	if len(in.PickedRoles) == 1 {
		option.Role = in.PickedRoles[0]
	}
	return option
}
