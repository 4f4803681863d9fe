package panel

import (
	"slices"
	"strings"

	"parlor/bot/internal/command"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/request"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Setting is one thing that can be changed, as it stands now. It is declared once, and
// gives a typed option, a line and a control. A control that is used comes back as the
// option that could have been typed, so both share one handler.
type Setting struct {
	command.Option
	// Label names the setting. Without one it has no line.
	Label text.Message
	// Values are what it is set to. Says words them, if their own labels will not do.
	Values []string
	Says   text.Message
	// Prompt says what the control does, if the Label does not.
	Prompt text.Message
	// Offers, if set, lists the menu's entries in place of the option's Choices.
	Offers func() []screen.Choice
	// Several can be picked at once. An Optional setting can be left with no value.
	Several, Optional bool
	// Explained shows the option's description on the panel. Hidden leaves the control out.
	Explained, Hidden bool
	// Set is given a value that has passed the option's checks.
	Set func(given discord.Option) error
}

// Settings are applied in their order.
type Settings []Setting

// Options returns the typed options.
func (settings Settings) Options() (options []command.Option) {
	for _, s := range settings {
		options = append(options, s.Option)
	}
	return options
}

// Named returns the settings of those names, in the order of the names.
func (settings Settings) Named(names ...string) (found Settings) {
	for _, name := range names {
		if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Name == name }); i >= 0 {
			found = append(found, settings[i])
		}
	}
	return found
}

// Apply sets each setting that is given, and stops at the first refusal.
func (settings Settings) Apply(given ...discord.Option) error {
	for _, s := range settings {
		if i := slices.IndexFunc(given, func(o discord.Option) bool { return o.Name == s.Name }); i >= 0 {
			if err := s.Set(given[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// A control's verb is its setting's name. A button adds its value after setsTo, or
// adds opensForm.
const setsTo, opensForm = "=", "?"

// Use answers a setting's control. It opens the setting's form, or calls change with
// what was picked, pressed or typed, which it logs as an option of a command.
func (settings Settings) Use(r *request.Request, loggedAs string, change func(given discord.Option) error) error {
	verb, wantsForm := strings.CutSuffix(string(r.Control.Verb), opensForm)
	name, pressed, _ := strings.Cut(verb, setsTo)
	found := settings.Named(name)
	if len(found) == 0 {
		return ErrUnknown
	}
	if wantsForm {
		control := r.Control
		control.Verb = screen.Verb(name)
		found.Ask(r, control, found[0].Label)
		return nil
	}
	given := r.Picked(name)
	if IsFilledIn(r) {
		given = r.Interaction.Option(name)
		given.Name, given.Value = name, strings.TrimSpace(given.Value)
	} else if pressed != "" {
		given.Value = pressed
	}
	if err := found[0].check(given); err != nil {
		return err
	}
	r.LogAs(loggedAs, given)
	return change(given)
}

func (s Setting) check(given discord.Option) error {
	if given.Value == "" && s.Optional {
		return nil
	}
	for _, given.Value = range Values(given) {
		if err := s.Check(given); err != nil {
			return err
		}
	}
	return nil
}

// Values returns the several values that were picked, or the one that was typed.
func Values(given discord.Option) []string {
	if len(given.Values) > 0 {
		return given.Values
	}
	return []string{given.Value}
}

// Ask answers with a form that has a field for each setting.
func (settings Settings) Ask(r *request.Request, control screen.Control, title text.Message) {
	var fields []screen.Field
	for _, s := range settings {
		field := screen.Field{Name: s.Name, Label: r.Say(s.Label), Required: !s.Optional}
		if s.isTyped() {
			field.Placeholder, field.Value, field.MaxLength = r.Say(s.About), strings.Join(s.Values, ""), longestTyped
		} else {
			field.Menu = s.menu(r, screen.Control{})
		}
		fields = append(fields, field)
	}
	OpenForm(r, control, title, fields...)
}
