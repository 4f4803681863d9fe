package night

import (
	"maps"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
	"parlor/games/model"
	"parlor/games/text"
)

const (
	name = "gamenight"
	// countdown is short, because latecomers can join a race.
	countdown = time.Minute
)

// Kind returns the game night of these puzzles.
func Kind(puzzles round.Puzzles) *engine.Kind {
	options, lasting := declareOptions(puzzles), race.Controls(name, puzzles)
	maps.Copy(lasting, report.Controls(name, puzzles))
	lasting[lobby.Remove], lasting[skipOrStop] = useAsHost, useAsHost
	return &engine.Kind{
		Command: engine.Command{
			Name: name, Emoji: "🎉", Title: text.New("night.title"), About: text.New("about.gamenight"), Help: text.New("night.help"), Options: options,
		},
		Schedule: &engine.Schedulable{Lead: engine.EventLead},
		Slots: func(env engine.Env, _ engine.Setup) (slots []model.Name) {
			for _, puzzle := range puzzles {
				slots = append(slots, puzzle.Slot(env.Channel))
			}
			return slots
		},
		Start: func(t *engine.Turn, setup engine.Setup) (engine.Game, error) {
			g := &game{puzzles: puzzles, Options: engine.Given(options, setup.Options), Session: t.Session, Off: t.GamesOff}
			return g, g.start(t, setup)
		},
		Blank:   func() engine.Game { return &game{puzzles: puzzles} },
		Lasting: lasting,
	}
}

// start deals the first round even before a lobby, so that a bad theme is refused at once.
func (g *game) start(t *engine.Turn, setup engine.Setup) (err error) {
	if g.Games, err = chooseGames(g.puzzles, g.Options, t.GamesOff); err != nil {
		return err
	}
	// Puzzles that share an option may allow different values, so each checks its own.
	for _, puzzle := range g.played() {
		if _, err := engine.ReadOptions(puzzle.OpenOptions(), g.Options); err != nil {
			return err
		}
	}
	if g.Lobby, err = chooseLobby(g.Options, !setup.StartsAt.IsZero()); err != nil {
		return err
	}
	g.Rounds = engine.Number(g.Options, "rounds")
	delete(g.Options, "game")
	delete(g.Options, "rounds")
	if earlier := setup.Options[report.ReplayOption]; earlier != "" {
		if g.Queue, err = report.MissedWords(t, earlier, g.puzzles); err != nil {
			return err
		}
		g.Rounds = len(g.Queue)
	}
	if err := g.deal(t); err != nil {
		return err
	}

	if g.Lobby != nil {
		g.Lobby.Open(t, setup.StartsAt, countdown)
	} else {
		t.Instruct(text.New("night.instructions").Count(g.Rounds))
		g.openRound(t)
	}
	return nil
}

// againOptions start another night like this one.
func (g *game) againOptions() engine.Options {
	options := engine.Options{"game": g.Games, "rounds": strconv.Itoa(max(g.Rounds, minRounds))}
	maps.Copy(options, g.Options)
	return options
}
