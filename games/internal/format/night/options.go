package night

import (
	"slices"
	"strconv"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/text"
)

// The fewest and the most rounds of a game night.
const (
	minRounds = 3
	maxRounds = 20
)

const (
	defaultRounds = 5
	// everyPuzzle is the choice of game that takes the puzzles in turn.
	everyPuzzle = "both"

	formatTogether = "together"
	formatRace     = "race"
	formatTeams    = "teams"
)

// declareOptions lists them by name, since Play again holds them in this order.
func declareOptions(puzzles round.Puzzles) []engine.Option {
	mode := borrow(puzzles, "mode")
	mode.About = text.New("about.gamenight_mode")
	return []engine.Option{
		{Name: "game", About: text.New("about.gamenight_game"), Choices: append(puzzles.Names(), everyPuzzle)},
		{Name: "rounds", About: text.New("about.gamenight_rounds"), Type: engine.NumberOption, Min: minRounds, Max: maxRounds, Default: strconv.Itoa(defaultRounds)},
		{Name: "format", About: text.New("about.gamenight_format"), Choices: []string{formatTogether, formatRace, formatTeams}, Switchable: []string{formatRace, formatTeams}},
		borrow(puzzles, "theme"),
		borrow(puzzles, "difficulty"),
		mode,
		borrow(puzzles, "level"),
		{Name: "teams", About: text.New("about.gamenight_teams"), Type: engine.NumberOption, Min: lobby.MinTeams, Max: lobby.MaxTeams},
		borrow(puzzles, "language"),
	}
}

// borrow returns a puzzle's own option, less any choice by which a host sets the
// secret. It has no default, so that a night can tell whether it was given.
func borrow(puzzles round.Puzzles, name string) engine.Option {
	for _, puzzle := range puzzles {
		setByHost := func(value string) bool {
			return puzzle.SetByHost != nil && puzzle.SetByHost(engine.Options{name: value})
		}
		for _, option := range puzzle.Options {
			if option.Name == name {
				option.Default = ""
				option.Choices = slices.DeleteFunc(slices.Clone(option.Choices), setByHost)
				option.Switchable = slices.DeleteFunc(slices.Clone(option.Switchable), setByHost)
				return option
			}
		}
	}
	panic("no puzzle has the option " + name)
}

// given returns the declared options that have a value.
func given(declared []engine.Option, options engine.Options) engine.Options {
	kept := engine.Options{}
	for _, option := range declared {
		if value := options[option.Name]; value != "" {
			kept[option.Name] = value
		}
	}
	return kept
}

// chooseGames returns the value of "game". Left out, it is the one puzzle that the
// other options are for, so that a lesson from a pack has no numbers in it.
func chooseGames(puzzles round.Puzzles, options engine.Options) (string, error) {
	chosen := options["game"]
	var described []string
	for _, puzzle := range puzzles {
		i := slices.IndexFunc(puzzle.Options, func(o engine.Option) bool { return options[o.Name] != "" })
		if i < 0 {
			continue
		}
		if puzzles.Named(chosen) != nil && chosen != puzzle.Name {
			return "", text.New("night.other_games_option").With("Option", puzzle.Options[i].Name).Nest("Puzzle", puzzle.Noun).Err()
		}
		described = append(described, puzzle.Name)
	}
	switch {
	case chosen != "":
		return chosen, nil
	case len(described) == 1:
		return described[0], nil
	}
	return everyPuzzle, nil
}

func isRace(options engine.Options) bool {
	return options["format"] == formatRace || options["format"] == formatTeams
}

// chooseLobby returns nil for a night that starts at once.
func chooseLobby(options engine.Options, isScheduled bool) (*lobby.Lobby, error) {
	const rivals = 2
	switch format, teams := options["format"], engine.Number(options, "teams"); {
	case format == formatTeams:
		return &lobby.Lobby{Needs: rivals, Teams: max(teams, lobby.MinTeams)}, nil
	case teams > 0:
		return nil, text.New("night.teams_without_format").Err()
	case format == formatRace:
		return &lobby.Lobby{Needs: rivals}, nil
	case isScheduled:
		return &lobby.Lobby{Needs: 1}, nil
	}
	return nil, nil
}
