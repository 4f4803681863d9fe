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

// key tells the night from others in its channel, even before its race has a Key.
func (g *game) key() int { return int(g.Session % math.MaxInt32) }

// removePlayer lets the host of teams remove a player, who could otherwise go on
// spending their team's lives.
func removePlayer(t *engine.Turn, move engine.Move) error {
	g, running := engine.TakeUp(t, func(g *game) bool { return g.Options["format"] == formatTeams && g.key() == move.Round })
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
