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
	// The least and the most time that a host can give a round.
	minSeconds, maxSeconds = 10, 600
	// everyPuzzle is the choice of game that takes the puzzles in turn.
	everyPuzzle = "both"

	formatTogether = "together"
	formatRace     = "race"
	formatTeams    = "teams"
)

// placed are the options that Play again buttons hold by their place. The list never
// changes, because any other option is held by its name.
var placed = []string{"game", "rounds", "format", "theme", "difficulty", "mode", "level", "teams", "language", "seconds"}

func declareOptions(puzzles round.Puzzles) []engine.Option {
	borrowed := slices.DeleteFunc(puzzles.Options(), func(option engine.Option) bool {
		return slices.ContainsFunc(puzzles, func(p *round.Puzzle) bool { return slices.Contains(p.CasualOptions, option.Name) })
	})
	options := append([]engine.Option{
		{Name: "game", Label: text.New("schedule.option_game"), About: text.New("about.gamenight_game"), Choices: append(puzzles.Names(), everyPuzzle)},
		{
			Name: "rounds", Label: text.New("schedule.option_rounds"), About: text.New("about.gamenight_rounds"),
			Type: engine.NumberOption, Min: minRounds, Max: maxRounds, Default: strconv.Itoa(defaultRounds),
		},
		{
			Name: "format", Label: text.New("schedule.option_format"), About: text.New("about.gamenight_format"),
			Choices: []string{formatTogether, formatRace, formatTeams}, Switchable: []string{formatRace, formatTeams},
		},
		{
			Name: "teams", Label: text.New("schedule.option_teams"), About: text.New("about.gamenight_teams"),
			Type: engine.NumberOption, Min: lobby.MinTeams, Max: lobby.MaxTeams,
		},
		{
			Name: "seconds", Label: text.New("schedule.option_seconds"), About: text.New("about.gamenight_seconds"),
			Type: engine.NumberOption, Min: minSeconds, Max: maxSeconds,
		},
	}, borrowed...)
	for i := range options {
		options[i].ByName = !slices.Contains(placed, options[i].Name)
	}
	place := func(option engine.Option) int {
		if option.ByName {
			return len(placed)
		}
		return slices.Index(placed, option.Name)
	}
	slices.SortStableFunc(options, func(a, b engine.Option) int { return place(a) - place(b) })
	return options
}

// chooseGames returns the value of "game". If that was left out and the other options suit
// only some puzzles, it is the first of those, so a lesson from a pack has no numbers in
// it. Puzzles that are turned off are passed over in the same way.
func chooseGames(puzzles round.Puzzles, options engine.Options, off []string) (string, error) {
	wanted := puzzles
	suited := slices.DeleteFunc(slices.Clone(puzzles), func(p *round.Puzzle) bool {
		_, err := engine.ReadOptions(p.OpenOptions(), options)
		return err != nil || puzzles.CheckOptions(p, options) != nil
	})
	if chosen := puzzles.Named(options["game"]); chosen != nil {
		if err := puzzles.CheckOptions(chosen, options); err != nil {
			return "", err
		}
		wanted = round.Puzzles{chosen}
	} else if options["game"] == "" && len(suited) > 0 {
		wanted = suited
	}
	switch on := slices.DeleteFunc(wanted.Names(), func(name string) bool { return slices.Contains(off, name) }); {
	case len(on) == 0:
		return "", text.New("start.option_off").With("Option", "game").Nest("Value", text.Choice(wanted[0].Name)).Err()
	case len(on) > 1 && len(wanted) == len(puzzles):
		return everyPuzzle, nil
	default:
		return on[0], nil
	}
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
