package engine

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Command is a game's slash command, declared once by the game.
type Command struct {
	// Name is permanent. It also names the game in controls and saved matches.
	Name string
	// About describes the command in a line. Help is the game's page of rules.
	Title, About, Help text.Message
	Emoji              string
	// Start is a lasting control that starts the game with its defaults.
	Start screen.Control
	// Options are in the order in which Play again buttons hold their values, so
	// a new one goes at the end.
	Options    []Option
	ServerOnly bool
	// NeedsPacks keeps the game out of /help in a server that has no pack.
	NeedsPacks bool
	// NeedsOthers keeps it out of /help in a DM with the bot.
	NeedsOthers bool
}

// An Option is one option of a Command.
type Option struct {
	Name string
	// About describes the option in its command, and Label names it in a schedule.
	About, Label text.Message
	Type         OptionType
	Required     bool
	// Choices, if any, are the values allowed. Those of a NumberOption are
	// decimal, and rise.
	Choices []string
	// Min and Max bound a NumberOption that has no Choices.
	Min, Max int
	Default  string
	// Loose leaves a value that is none of the Choices for the game to read.
	Loose bool
	// Switchable are the Choices that a server may turn off by name.
	Switchable []string
	// ByName has Play again hold the value with its name, so that the option's place
	// may change. Such options come after all others.
	ByName bool
}

// An OptionType tells what an Option's value is.
type OptionType int

// The types of option.
const (
	TextOption OptionType = iota
	NumberOption
	// BoolOption values are "true" and "false".
	BoolOption
	// PlayerOption values reach a game as Setup.Opponent.
	PlayerOption
	// ThemeOption values name a theme, or one of the server's packs.
	ThemeOption
	// PackOption values name one of the server's packs.
	PackOption
)

// Options are the options of a command or the fields of a form, by name.
type Options map[string]string

// HasOption reports whether an option of that name is declared.
func HasOption(declared []Option, name string) bool {
	return slices.ContainsFunc(declared, func(o Option) bool { return o.Name == name })
}

// Given returns those of the declared options that have a value.
func Given(declared []Option, options Options) Options {
	given := Options{}
	for _, option := range declared {
		if value := options[option.Name]; value != "" {
			given[option.Name] = value
		}
	}
	return given
}

// MergeOptions lets one command offer the options of several games. Options of the
// same name become one, which allows any value that one of them does. None is required
// or has a default, so that the game which is chosen can check them for itself.
func MergeOptions(options []Option) (merged []Option) {
	for _, option := range options {
		option.Required, option.Default = false, ""
		if i := slices.IndexFunc(merged, func(o Option) bool { return o.Name == option.Name }); i >= 0 {
			merged[i] = merged[i].merge(option)
		} else {
			merged = append(merged, option)
		}
	}
	return merged
}

func (o Option) merge(other Option) Option {
	o.Switchable = union(o.Switchable, other.Switchable)
	if text.English.Say(o.Label) != text.English.Say(other.Label) {
		o.Label = text.Message{} // Neither game's label would suit the other.
	}
	if o.Type != other.Type || (len(o.Choices) == 0) != (len(other.Choices) == 0) {
		return Option{Name: o.Name, About: o.About, Label: o.Label, Type: TextOption, Switchable: o.Switchable}
	}
	o.Min, o.Max, o.Loose = min(o.Min, other.Min), max(o.Max, other.Max), o.Loose || other.Loose
	o.Choices = union(o.Choices, other.Choices)
	if o.Type == NumberOption {
		slices.SortFunc(o.Choices, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	}
	return o
}

func union(values, more []string) []string {
	added := slices.DeleteFunc(slices.Clone(more), func(value string) bool { return slices.Contains(values, value) })
	return slices.Concat(values, added)
}

// ReadOptions checks given against what is declared, and returns a copy with the
// defaults filled in. Values that are not declared, such as a form's, are kept.
func ReadOptions(declared []Option, given Options) (Options, error) {
	options := withDefaults(declared, given)
	for _, option := range declared {
		value, err := option.read(options[option.Name])
		if err != nil {
			return nil, err
		}
		options[option.Name] = value
	}
	return options, nil
}

// Number returns the value of a NumberOption that ReadOptions has checked.
func Number(options Options, name string) int {
	n, _ := strconv.Atoi(options[name]) // An option that was left out is zero.
	return n
}

func withDefaults(declared []Option, given Options) Options {
	options := make(Options, len(declared))
	maps.Copy(options, given)
	for _, option := range declared {
		if options[option.Name] == "" {
			options[option.Name] = option.Default
		}
	}
	return options
}

// read checks a value, and returns it in its usual spelling.
func (o Option) read(value string) (string, error) {
	switch least, most, isRange := o.bounds(); {
	case o.Loose, value == "" && !o.Required:
	case value == "":
		return "", text.New("game.option_needed").With("Option", o.Name).Err()
	case o.Type == ThemeOption, o.Type == PackOption:
		return pack.NameKey(value), nil
	case o.Type == BoolOption:
		return strconv.FormatBool(value == "true"), nil
	case isRange:
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return "", text.New("game.option_range").With("Option", o.Name).Int("Min", least).Int("Max", most).Err()
		}
		return strconv.Itoa(n), nil
	case len(o.Choices) > 0 && !slices.Contains(o.Choices, value):
		choices := text.Choices(slices.Sorted(slices.Values(o.Choices)))
		return "", text.New("game.option_choices").With("Option", o.Name).Nest("Choices", choices).Err()
	}
	return value, nil
}

// bounds reports whether the option allows every number from least to most.
func (o Option) bounds() (least, most int, isRange bool) {
	if o.Type != NumberOption || len(o.Choices) == 0 {
		return o.Min, o.Max, o.Type == NumberOption
	}
	least, _ = strconv.Atoi(o.Choices[0])
	most, _ = strconv.Atoi(o.Choices[len(o.Choices)-1])
	return least, most, most-least+1 == len(o.Choices)
}

// shortChoice is how many letters stand for a choice in a control that is short of room.
const shortChoice = 3

// shorten returns what lengthen turns back into the value.
func (o Option) shorten(value string) string {
	if short := value[:min(len(value), shortChoice)]; o.lengthen(short) == value {
		return short
	}
	return value
}

// lengthen returns the first choice that a shortened value starts, and any other value as it is.
func (o Option) lengthen(value string) string {
	i := slices.IndexFunc(o.Choices, func(choice string) bool { return strings.HasPrefix(choice, value) })
	if i < 0 || len(value) != shortChoice || slices.Contains(o.Choices, value) {
		return value
	}
	return o.Choices[i]
}
