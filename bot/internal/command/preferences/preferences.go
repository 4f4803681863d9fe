// Package preferences declares /preferences: how one player's own screens look, in
// every server and in direct messages.
package preferences

import (
	"context"

	"parlor/bot/internal/command"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/players"
)

// unset is the choice that takes a preference back. As a look, it takes colour back too.
const unset = "default"

// Command returns /preferences.
func Command(store *storage.Store) command.Command {
	change := func(ctx context.Context, r *request.Request) error {
		if len(r.Interaction.Options) == 0 {
			r.Tell(describe(text.New("preferences.title"), r.Preferences)...)
			return nil
		}
		saved, err := store.Players.ChangePreferences(ctx, r.User.ID, func(p *players.Preferences) { apply(r, p) })
		if err == nil {
			r.SetPreferences(saved)
			r.Tell(describe(text.New("preferences.saved"), saved)...)
		}
		return err
	}
	return command.Command{Name: "preferences", About: text.New("about.preferences"), UserInstall: true, Route: request.ForAnyone(change), Options: []command.Option{
		{Type: command.Text, Name: "look", About: text.New("about.preferences_look"), Choices: append(policy.Looks(), unset)},
		{Type: command.Bool, Name: "colour", About: text.New("about.preferences_colour")},
		{Type: command.Text, Name: "language", About: text.New("about.preferences_language"), Choices: append(text.Tags(text.Languages()), unset)},
	}}
}

func apply(r *request.Request, p *players.Preferences) {
	switch look := r.Option("look"); look {
	case "":
	case unset:
		p.Look, p.Colour = "", nil
	default:
		p.Look = look
	}
	if colour := r.Option("colour"); colour != "" {
		p.Colour = new(colour == "true")
	}
	switch language := r.Option("language"); language {
	case "":
	case unset:
		p.Language = ""
	default:
		p.Language = language
	}
}

func describe(title text.Message, p players.Preferences) []text.Message {
	look, colour, effect := text.New("preferences.look_default"), text.New("preferences.colour_default"), text.New("preferences.effect")
	if p.Look != "" {
		look = text.New("preferences.look").Nest("Look", text.Choice(p.Look))
	}
	if layout.Look(p.Look) == layout.Text {
		effect = text.New("preferences.effect_text")
	}
	switch {
	case p.Colour == nil:
	case *p.Colour:
		colour = text.New("preferences.colour_on")
	default:
		colour = text.New("preferences.colour_off")
	}
	language := text.New("preferences.language_default")
	if p.Language != "" {
		language = text.New("preferences.language").With("Language", text.Language(p.Language).Name())
	}
	return []text.Message{title, look, colour, language, effect}
}
