package schedule

import (
	"parlor/bot/internal/timed/runs"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/text"
)

// Kinds returns what can be scheduled.
func Kinds() []engine.Schedulable {
	return append(games.All.Schedulables(), engine.Schedulable{Name: runs.Podium, Title: text.New("schedule.podium")})
}

// KindOf returns the kind of that name, or a bare one for a kind that only a later release knows.
func KindOf(what string) engine.Schedulable {
	for _, kind := range Kinds() {
		if kind.Name == what {
			return kind
		}
	}
	return engine.Schedulable{Name: what, Title: text.Verbatim(what)}
}

// gameOptions returns the options of everything that can be scheduled, each name once.
func gameOptions() (options []engine.Option) {
	for _, kind := range Kinds() {
		options = append(options, kind.Options...)
	}
	return engine.MergeOptions(options)
}

// kindsWith returns the names of the kinds that take an option.
func kindsWith(option string) (names []string) {
	for _, kind := range Kinds() {
		if engine.HasOption(kind.Options, option) {
			names = append(names, kind.Name)
		}
	}
	return names
}
