package panel

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
)

// longestTyped is how many characters a form's field takes.
const longestTyped = 100

// A Page is a few settings that belong together.
type Page struct {
	Title text.Message
	Settings
}

// Lines says how each setting stands.
func (settings Settings) Lines() (lines []text.Message) {
	for _, s := range settings {
		lines = append(lines, s.Line())
	}
	return lines
}

// Line says how the setting stands.
func (s Setting) Line() text.Message {
	value := s.Says
	switch {
	case s.Label.IsZero():
		return text.Message{}
	case !value.IsZero():
	case s.Type == command.Bool:
		value = OnOrOff(s.isOn())
	default:
		value = text.Choices(s.Values)
	}
	return text.New("panel.line").Nest("Label", s.Label).Nest("Value", value)
}

// Draw adds each setting's line and control to a card. The controls are copies of
// control, each with its own verb.
func (settings Settings) Draw(r *request.Request, card *screen.Screen, control screen.Control) {
	for _, s := range settings {
		control.Verb = screen.Verb(s.Name)
		var help text.Message
		if s.Explained {
			help = text.Verbatim("-# " + r.Say(s.About))
		}
		switch line, menu := r.Say(s.Line(), help), s.menu(r, control); {
		case s.Hidden:
		case s.Type == command.Bool && menu == nil:
			card.Add(screen.Row{Buttons: []screen.Button{s.toggle(r, control)}})
			card.Write(r.Say(help))
		case menu == nil:
			card.Write(line)
			card.Add(formButton(r, control, text.New("panel.change")))
		case s.isTyped():
			card.Write(line)
			card.Add(screen.Row{Menu: menu}, formButton(r, control, text.New("panel.type")))
		default:
			card.Write(line)
			card.Add(screen.Row{Menu: menu})
		}
	}
}

func formButton(r *request.Request, control screen.Control, label text.Message) screen.Row {
	control.Verb += opensForm
	return screen.Row{Buttons: []screen.Button{Button(r, label, control)}}
}

// Setter returns a control that gives a setting one value. It holds the value, so that
// a double click does not undo itself.
func Setter(control screen.Control, name, value string) screen.Control {
	control.Verb = screen.Verb(name + setsTo + value)
	return control
}

// toggle returns the button that turns a setting on or off.
func (s Setting) toggle(r *request.Request, control screen.Control) screen.Button {
	control = Setter(control, s.Name, strconv.FormatBool(!s.isOn()))
	if !s.Prompt.IsZero() {
		return Button(r, s.Prompt, control)
	}
	return Switch(r, control, s.Label, s.isOn())
}

// Switch returns a button that shows whether something is on.
func Switch(r *request.Request, control screen.Control, label text.Message, on bool) screen.Button {
	if !on {
		return Button(r, text.New("panel.switch_off").Nest("Label", label), control)
	}
	button := Button(r, text.New("panel.switch_on").Nest("Label", label), control)
	if r.OwnScene().Colour {
		button.Style = screen.Green
	}
	return button
}

// OnOrOff words a setting that is on or off.
func OnOrOff(on bool) text.Message {
	if on {
		return text.New("panel.on")
	}
	return text.New("panel.off")
}

// Flag returns the Values of a setting that is on or off.
func Flag(on bool) []string { return []string{strconv.FormatBool(on)} }

// ID returns the Values of a setting that holds a channel or a role, or zero for none.
func ID(id discord.ID) []string {
	if id == 0 {
		return nil
	}
	return []string{strconv.FormatUint(id, 10)}
}

// Role words a role, or zero for none.
func Role(id discord.ID) text.Message {
	if id == 0 {
		return text.New("panel.no_role")
	}
	return text.Verbatim(format.Role(id))
}

func (s Setting) isOn() bool { return slices.Contains(s.Values, "true") }

// isTyped reports whether the setting takes more values than a menu can list.
func (s Setting) isTyped() bool {
	return len(s.listed()) == 0 && (s.Type == command.Text || s.Type == command.Number)
}

// listed returns every value that the setting takes, if a menu has room for them.
func (s Setting) listed() (values []string) {
	if s.Type != command.Number || len(s.Choices) > 0 || s.Max-s.Min >= screen.MaxChoices-1 {
		return s.Choices
	}
	for n := s.Min; n <= s.Max; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}

// menu returns nil if there is nothing to pick from.
func (s Setting) menu(r *request.Request, control screen.Control) *screen.Menu {
	menu := &screen.Menu{Control: control, Placeholder: r.Say(s.Prompt), Optional: s.Optional}
	if s.Prompt.IsZero() {
		menu.Placeholder = r.Say(s.Label)
	}
	if s.Type == command.Channel || s.Type == command.Role {
		if menu.Lists = screen.Channels; s.Type == command.Role {
			menu.Lists = screen.Roles
		}
		for _, id := range s.Values {
			menu.Picked = append(menu.Picked, discord.ParseID(id))
		}
		return menu
	}
	if menu.Choices = Choices(r, s.listed()); s.Offers != nil {
		menu.Choices = s.Offers()
	}
	if len(menu.Choices) == 0 {
		return nil
	}
	menu.Choices = menu.Choices[:min(len(menu.Choices), screen.MaxChoices)]
	for i, choice := range menu.Choices {
		menu.Choices[i].Picked = slices.Contains(s.Values, choice.Value)
	}
	if s.Several {
		menu.Most = len(menu.Choices)
	}
	return menu
}

// Choices returns a menu's entries for some values of an option.
func Choices(r *request.Request, values []string) (choices []screen.Choice) {
	for _, value := range values {
		choices = append(choices, Choice(r, value, text.Choice(value)))
	}
	return choices
}

// Choice returns a menu's entry, which starts with a capital.
func Choice(r *request.Request, value string, label text.Message) screen.Choice {
	worded := r.Say(label)
	_, size := utf8.DecodeRuneInString(worded)
	return screen.Choice{Value: value, Label: strings.ToUpper(worded[:size]) + worded[size:]}
}
