// Package nonstop keeps a puzzle always open in a channel. It has no match of its
// own: each start asks for an ordinary shared game, which waits for its first move.
package nonstop

import (
	"slices"

	"parlor/games/model"

	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/text"
)

const gameOption = "game"

// Kind returns the nonstop play of these puzzles.
func Kind(puzzles round.Puzzles) *engine.Kind {
	options := []engine.Option{{Name: gameOption, About: text.New("about.nonstop_game"), Choices: puzzles.Names(), Default: puzzles[0].Name}}
	for _, puzzle := range puzzles {
		options = append(options, hostlessOptions(puzzle)...)
	}
	return &engine.Kind{
		Command:  engine.Command{Name: "nonstop", Title: text.New("nonstop.title"), Options: options},
		Schedule: &engine.Schedulable{Continuous: true},
		Slots: func(env engine.Env, setup engine.Setup) []model.Name {
			if puzzle := puzzles.Named(setup.Options[gameOption]); puzzle != nil {
				return []model.Name{puzzle.Slot(env.Channel)}
			}
			return nil
		},
		Start: func(t *engine.Turn, setup engine.Setup) (_ engine.Game, err error) {
			t.Outcome.Start, err = nextGame(puzzles, setup.Options)
			return nil, err
		},
	}
}

// hostlessOptions returns a puzzle's options, less what needs a host. They have no
// defaults, so that one which was given for another puzzle can be told.
func hostlessOptions(puzzle *round.Puzzle) (options []engine.Option) {
	for _, option := range puzzle.Options {
		if option.Name == round.SoloOption.Name {
			continue
		}
		needsHost := func(value string) bool {
			return puzzle.SetByHost != nil && puzzle.SetByHost(engine.Options{option.Name: value})
		}
		option.Default = ""
		option.Choices = slices.DeleteFunc(slices.Clone(option.Choices), needsHost)
		option.Switchable = slices.DeleteFunc(slices.Clone(option.Switchable), needsHost)
		options = append(options, option)
	}
	return options
}

func nextGame(puzzles round.Puzzles, given engine.Options) (*engine.Setup, error) {
	chosen := puzzles.Named(given[gameOption])
	next := &engine.Setup{Game: chosen.Name, Options: engine.Options{}, Nonstop: true}
	for _, puzzle := range puzzles {
		for _, option := range hostlessOptions(puzzle) {
			switch value := given[option.Name]; {
			case value == "":
			case puzzle != chosen:
				return nil, text.New("nonstop.other_games_option").With("Option", option.Name).Nest("Game", text.Choice(puzzle.Name)).Err()
			default:
				next.Options[option.Name] = value
			}
		}
	}
	return next, nil
}
