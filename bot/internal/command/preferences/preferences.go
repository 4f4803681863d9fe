// Package preferences declares /preferences: how one player's own screens look, in
// every server and in direct messages.
package preferences

import (
	"context"
	"slices"

	"parlor/bot/internal/command"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/players"
)

// panelControl names the panel's menus. The verb of each is the option that it sets.
const panelControl = "preferences"

const (
	lookOption     = "look"
	colourOption   = "colour"
	languageOption = "language"
)

// unset is the choice that takes a preference back.
const unset = "default"

// Command returns /preferences.
func Command(store *storage.Store) command.Command {
	open := func(ctx context.Context, r *request.Request) error {
		if len(r.Interaction.Options) == 0 {
			r.Send(panel(r, text.New("preferences.title")))
			return nil
		}
		err := save(ctx, store, r, func(p *players.Preferences) {
			if r.Option(lookOption) == unset {
				p.Colour = nil // The colour option has no way of its own to be taken back.
			}
			for _, name := range []string{lookOption, colourOption, languageOption} {
				set(p, name, r.Option(name))
			}
		})
		if err == nil {
			r.Send(panel(r, text.New("preferences.saved")))
		}
		return err
	}
	return command.Command{Name: "preferences", About: text.New("about.preferences"), UserInstall: true, Route: request.ForAnyone(open), Options: []command.Option{
		{Type: command.Text, Name: lookOption, About: text.New("about.preferences_look"), Choices: append(policy.Looks(), unset)},
		{Type: command.Bool, Name: colourOption, About: text.New("about.preferences_colour")},
		{Type: command.Text, Name: languageOption, About: text.New("about.preferences_language"), Choices: append(text.Tags(text.Languages()), unset)},
	}}
}

// Control returns the panel's menus.
func Control(store *storage.Store) command.Control {
	pick := func(ctx context.Context, r *request.Request) error {
		if len(r.Interaction.Values) != 1 {
			return text.New("request.unknown_control").Err()
		}
		err := save(ctx, store, r, func(p *players.Preferences) { set(p, string(r.Control.Verb), r.Interaction.Values[0]) })
		if err == nil {
			r.Replace(panel(r, text.New("preferences.saved")))
		}
		return err
	}
	return command.Control{Name: panelControl, Route: request.ForAnyone(pick)}
}

func save(ctx context.Context, store *storage.Store, r *request.Request, change func(*players.Preferences)) error {
	saved, err := store.Players.ChangePreferences(ctx, r.User.ID, change)
	if err == nil {
		r.SetPreferences(saved)
	}
	return err
}

// set changes one preference. A value that is not one of its choices changes nothing.
func set(p *players.Preferences, name, value string) {
	switch {
	case name == lookOption && value == unset:
		p.Look = ""
	case name == lookOption && slices.Contains(policy.Looks(), value):
		p.Look = value
	case name == colourOption && value == unset:
		p.Colour = nil
	case name == colourOption && (value == "true" || value == "false"):
		p.Colour = new(value == "true")
	case name == languageOption && value == unset:
		p.Language = ""
	case name == languageOption && slices.Contains(text.Languages(), text.Language(value)):
		p.Language = value
	}
}
