package schedule

import (
	"slices"

	"parlor/bot/internal/timed/runs"

	"parlor/games/engine"

	"parlor/games"
	"parlor/games/text"
)

// Kinds returns what can be scheduled.
func Kinds() []engine.Schedulable {
	return append(games.All.Schedulables(), engine.Schedulable{Name: runs.Podium, Title: text.New("schedule.podium")})
}

// kindOf allows for a schedule that a later release has made.
func kindOf(what string) engine.Schedulable {
	for _, kind := range Kinds() {
		if kind.Name == what {
			return kind
		}
	}
	return engine.Schedulable{Name: what, Title: text.Verbatim(what)}
}

// gameOptions returns every option of some kinds, once. One that several share takes
// any value that one of them does, and the game refuses the rest.
func gameOptions(kinds []engine.Schedulable) (union []engine.Option) {
	for _, kind := range kinds {
		for _, option := range kind.Options {
			if i := indexOfOption(union, option.Name); i >= 0 {
				union[i] = widen(union[i], option)
			} else {
				option.Required = false
				union = append(union, option)
			}
		}
	}
	return union
}

func widen(o, other engine.Option) engine.Option {
	if o.Type != other.Type || (len(o.Choices) == 0) != (len(other.Choices) == 0) {
		return engine.Option{Name: o.Name, Type: engine.TextOption}
	}
	o.Min, o.Max, o.Loose = min(o.Min, other.Min), max(o.Max, other.Max), o.Loose || other.Loose
	for _, choice := range other.Choices {
		if !slices.Contains(o.Choices, choice) {
			o.Choices = append(slices.Clip(o.Choices), choice)
		}
	}
	return o
}

// kindsWith returns the names of the kinds that take an option.
func kindsWith(option string) (names []string) {
	for _, kind := range Kinds() {
		if indexOfOption(kind.Options, option) >= 0 {
			names = append(names, kind.Name)
		}
	}
	return names
}

func indexOfOption(options []engine.Option, name string) int {
	return slices.IndexFunc(options, func(o engine.Option) bool { return o.Name == name })
}
