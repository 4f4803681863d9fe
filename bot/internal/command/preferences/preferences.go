// Package preferences declares /preferences: how one player's own screens look, in
// every server and in direct messages.
package preferences

import (
	"context"

	"parlor/games/layout"
	"parlor/games/screen"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/panel"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/players"
)

// name is that of the command and of its menus.
const name = "preferences"

// unset is the choice that takes a preference back.
const unset = "default"

// Command returns /preferences.
func Command(store *storage.Store) command.Command {
	open := func(ctx context.Context, r *request.Request) error {
		if len(r.Interaction.Options) > 0 {
			return save(ctx, store, r, r.Interaction.Options...)
		}
		show(r, text.New("preferences.title"))
		return nil
	}
	pick := func(ctx context.Context, r *request.Request) error {
		return settings(r, &r.Preferences).Use(r, name, func(given discord.Option) error { return save(ctx, store, r, given) })
	}
	return command.Command{
		Name: name, About: text.New("about.preferences"), UserInstall: true, Route: request.ForAnyone(open),
		Options: settings(new(request.Request), new(players.Preferences)).Options(), Controls: command.Controls{name: request.ForAnyone(pick)},
	}
}

func save(ctx context.Context, store *storage.Store, r *request.Request, given ...discord.Option) error {
	saved, err := store.Players.ChangePreferences(ctx, r.User.ID, func(p *players.Preferences) {
		_ = settings(r, p).Apply(given...) // No preference refuses a value that has passed its checks.
	})
	if err == nil {
		r.SetPreferences(saved)
		show(r, text.New("preferences.saved"))
	}
	return err
}

func show(r *request.Request, title text.Message) {
	card := panel.New(r, title, text.New("preferences.effect"))
	settings(r, &r.Preferences).Draw(r, &card, screen.Control{Game: name})
	if layout.Look(r.Preferences.Look) == layout.Text {
		card.SmallPrint(r.Say(text.New("preferences.effect_text")))
	}
	panel.Show(r, card)
}

// settings declares the preferences, which change p.
func settings(r *request.Request, p *players.Preferences) panel.Settings {
	asServer, asDiscord, languages := text.New("preferences.as_server"), text.New("preferences.as_discord"), text.Tags(text.Languages())
	colour := asServer
	if p.Colour != nil {
		colour = panel.OnOrOff(*p.Colour)
	}
	look := func(look layout.Look, about text.Message) screen.Choice {
		return screen.Choice{Value: string(look), Label: r.Say(text.Choice(string(look))), About: r.Say(about)}
	}
	return panel.Settings{{
		Option: command.Option{Type: command.Text, Name: "look", About: text.New("about.preferences_look"), Choices: append(policy.Looks(), unset)},
		Label:  text.New("preferences.look"), Says: labelOr(p.Look, asServer), Prompt: text.New("preferences.pick_look"),
		Offers: func() []screen.Choice {
			return []screen.Choice{
				look(layout.Gallows, text.New("preferences.gallows")), look(layout.Gentle, text.New("preferences.gentle")),
				look(layout.Text, text.New("preferences.text")), panel.Choice(r, unset, asServer),
			}
		},
		Set: func(given discord.Option) error {
			if p.Look = chosen(given); p.Look == "" && r.Control.Game == "" {
				p.Colour = nil // A typed colour has no way of its own to be taken back.
			}
			return nil
		},
	}, {
		Option: command.Option{Type: command.Bool, Name: "colour", About: text.New("about.preferences_colour")},
		Label:  text.New("preferences.colour"), Says: colour, Prompt: text.New("preferences.pick_colour"),
		Offers: func() []screen.Choice {
			return []screen.Choice{
				panel.Choice(r, "true", text.New("preferences.with_colour")), panel.Choice(r, "false", text.New("preferences.without_colour")),
				panel.Choice(r, unset, asServer),
			}
		},
		Set: func(given discord.Option) error { p.Colour = command.YesOrNo(chosen(given)); return nil },
	}, {
		Option: command.Option{Type: command.Text, Name: "language", About: text.New("about.preferences_language"), Choices: append(languages, unset)},
		Label:  text.New("preferences.language"), Says: labelOr(p.Language, asDiscord), Prompt: text.New("preferences.pick_language"),
		Offers: func() []screen.Choice { return append(panel.Choices(r, languages), panel.Choice(r, unset, asDiscord)) },
		Set:    func(given discord.Option) error { p.Language = chosen(given); return nil },
	}}
}

// chosen returns the value to store, which is empty for unset.
func chosen(given discord.Option) string {
	if given.Value == unset {
		return ""
	}
	return given.Value
}

func labelOr(value string, ifUnset text.Message) text.Message {
	if value == "" {
		return ifUnset
	}
	return text.Choice(value)
}
