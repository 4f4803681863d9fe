package preferences

import (
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/players"
)

// panel shows each preference above the menu that changes it.
func panel(r *request.Request, title text.Message) screen.Screen {
	s := screen.Private(r.Say(title, text.New("preferences.effect")))
	s.Accent = screen.Neutral
	add := func(name string, state, prompt text.Message, choices ...screen.Choice) {
		control := screen.Control{Game: panelControl, Verb: screen.Verb(name)}
		s.Add(screen.Text(r.Say(state)), screen.Row{Menu: &screen.Menu{Control: control, Placeholder: r.Say(prompt), Choices: choices}})
	}
	choice := func(value string, label text.Message) screen.Choice {
		return screen.Choice{Value: value, Label: r.Say(label)}
	}
	aLook := func(look layout.Look, about text.Message) screen.Choice {
		return screen.Choice{Value: string(look), Label: r.Say(text.Choice(string(look))), About: r.Say(about)}
	}
	asServer := choice(unset, text.New("preferences.as_server"))
	var languages []screen.Choice
	for _, l := range text.Languages() {
		languages = append(languages, screen.Choice{Value: string(l), Label: l.Name()})
	}

	look, colour, language := describe(r.Preferences)
	add(lookOption, look, text.New("preferences.pick_look"),
		aLook(layout.Gallows, text.New("preferences.gallows")), aLook(layout.Gentle, text.New("preferences.gentle")),
		aLook(layout.Text, text.New("preferences.text")), asServer)
	add(colourOption, colour, text.New("preferences.pick_colour"),
		choice("true", text.New("preferences.with_colour")), choice("false", text.New("preferences.without_colour")), asServer)
	add(languageOption, language, text.New("preferences.pick_language"),
		append(languages, choice(unset, text.New("preferences.as_discord")))...)
	if layout.Look(r.Preferences.Look) == layout.Text {
		s.SmallPrint(r.Say(text.New("preferences.effect_text")))
	}
	return s
}

func describe(p players.Preferences) (look, colour, language text.Message) {
	look, colour, language = text.New("preferences.look_default"), text.New("preferences.colour_default"), text.New("preferences.language_default")
	if p.Look != "" {
		look = text.New("preferences.look").Nest("Look", text.Choice(p.Look))
	}
	switch {
	case p.Colour == nil:
	case *p.Colour:
		colour = text.New("preferences.colour_on")
	default:
		colour = text.New("preferences.colour_off")
	}
	if p.Language != "" {
		language = text.New("preferences.language").With("Language", text.Language(p.Language).Name())
	}
	return look, colour, language
}
