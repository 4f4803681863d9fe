package round

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/text"
)

// SoloOption keeps a round to its host. A puzzle lists it among its own options,
// so that an option added later does not change its place in Play again.
var SoloOption = engine.Option{Name: "solo", About: text.New("about.solo"), Type: engine.BoolOption}

// IsSolo reports whether SoloOption is on.
func IsSolo(options engine.Options) bool { return options[SoloOption.Name] == "true" }

// LanguageOption is the name of the option by which any puzzle chooses its secret's language.
const LanguageOption = "language"

// A HostChoice is the value of a puzzle's option that lets the host choose the secret.
type HostChoice struct {
	Option, Value string
	// AboutOthers describes the option in the formats that do not offer this value.
	AboutOthers text.Message
}

// SetByHost reports whether the options let the host choose the secret.
func (p *Puzzle) SetByHost(options engine.Options) bool {
	return p.HostChoice.Value != "" && options[p.HostChoice.Option] == p.HostChoice.Value
}

// OpenOptions returns the puzzle's options for a round that anybody may play, so
// without SoloOption and the HostChoice.
func (p *Puzzle) OpenOptions() (options []engine.Option) {
	isHostChoice := func(value string) bool { return value == p.HostChoice.Value }
	for _, option := range p.Options {
		if option.Name == p.HostChoice.Option {
			option.About = p.HostChoice.AboutOthers
			option.Choices = slices.DeleteFunc(slices.Clone(option.Choices), isHostChoice)
			option.Switchable = slices.DeleteFunc(slices.Clone(option.Switchable), isHostChoice)
		}
		if option.Name != SoloOption.Name {
			options = append(options, option)
		}
	}
	return options
}

// Options returns what a format offers on behalf of its puzzles: the OpenOptions of
// them all, each name once.
func (ps Puzzles) Options() (options []engine.Option) {
	for _, p := range ps {
		options = append(options, p.OpenOptions()...)
	}
	return engine.MergeOptions(options)
}

// CheckOptions refuses a given option that is only for other puzzles than the chosen one.
func (ps Puzzles) CheckOptions(chosen *Puzzle, given engine.Options) error {
	for _, p := range ps {
		for _, option := range p.Options {
			if given[option.Name] != "" && !engine.HasOption(chosen.Options, option.Name) {
				return text.New("night.other_games_option").With("Option", option.Name).Nest("Puzzle", p.Noun).Err()
			}
		}
	}
	return nil
}
