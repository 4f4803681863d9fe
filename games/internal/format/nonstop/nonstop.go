// Package nonstop keeps a puzzle always open in a channel. It has no match of its
// own: each start asks for an ordinary shared game, which waits for its first move.
package nonstop

import (
	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/text"
)

const gameOption = "game"

// Kind returns the nonstop play of these puzzles.
func Kind(puzzles round.Puzzles) *engine.Kind {
	game := engine.Option{
		Name: gameOption, Label: text.New("schedule.option_game"), About: text.New("about.nonstop_game"),
		Choices: puzzles.Names(), Default: puzzles[0].Name,
	}
	options := append([]engine.Option{game}, puzzles.Options()...)
	return &engine.Kind{
		Command:  engine.Command{Name: "nonstop", Title: text.New("nonstop.title"), Options: options},
		Schedule: &engine.Schedulable{Continuous: true},
		Slots: func(env engine.Env, setup engine.Setup) []model.Name {
			if puzzle := puzzles.Named(setup.Options[gameOption]); puzzle != nil {
				return []model.Name{puzzle.Slot(env.Channel)}
			}
			return nil
		},
		Start: func(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
			chosen := puzzles.Named(setup.Options[gameOption])
			if err := puzzles.CheckOptions(chosen, setup.Options); err != nil {
				return nil, err
			}
			t.Outcome.Start = &engine.Setup{Game: chosen.Name, Options: engine.Given(chosen.OpenOptions(), setup.Options), Nonstop: true}
			return nil, nil
		},
	}
}
