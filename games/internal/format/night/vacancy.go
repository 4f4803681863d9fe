package night

import (
	"math"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/text"
)

func (g *game) Vacate(t *engine.Turn) {
	switch {
	case g.Lobby != nil:
		g.Lobby.Vacate(t)
	case g.Race != nil:
		race.Vacate(t, g)
	default:
		g.Scores = g.Scores.WithoutVacant(t)
	}
}

// removeRound is the Round of the night's Remove controls. It tells the night from others
// in its channel, even in the lobby, where there is no MatchCode yet.
func (g *game) removeRound() int { return int(g.Session % math.MaxInt32) }

// removePlayer lets the host of teams remove a player, who could otherwise go on
// spending their team's lives.
func removePlayer(t *engine.Turn, move engine.Move) error {
	g, running := engine.LoadRunning(t, func(g *game) bool { return g.Options["format"] == formatTeams && g.removeRound() == move.Round })
	switch {
	case !running:
		return engine.ErrOver(name)
	case g.Over(): // Its time had come, and this tap has ended it.
		t.Tell(text.New("game.over").With("Command", name))
	case g.Lobby != nil:
		lobby.PlayRemove(t, move, g.Lobby.Seats())
	case g.Race != nil:
		lobby.PlayRemove(t, move, g.Race.Seats())
	}
	return nil
}
