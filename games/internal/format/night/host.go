package night

import (
	"fmt"
	"math"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/screen"
	"parlor/games/text"
)

// skipOrStop is the lasting verb of the one button that stands for Skip and Stop beside a
// long alphabet. It offers both in private, where its Arg is the move's verb and the phase.
const skipOrStop screen.Verb = "end"

// id is the Round of the host's lasting controls. It tells the night from others in its
// channel, even in the lobby, where there is no MatchCode yet.
func (g *game) id() int { return int(g.Session % math.MaxInt32) }

// drawButtons adds the round's buttons, and then the host's. A race has room to keep them apart.
func (g *game) drawButtons(c *engine.Canvas, buttons []screen.Button, skipLabel text.Message) {
	forHost := []screen.Button{c.Button(skipLabel, skip), c.StopButton()}
	if g.Race != nil {
		c.Buttons(buttons...)
		c.Buttons(append(forHost, g.removeButton(c)...)...)
		return
	}
	rows := c.Rows
	if c.Buttons(append(buttons, forHost...)...); !c.Fits() {
		c.Rows, c.Round, c.Lasting = rows, g.id(), true
		c.Buttons(append(buttons, c.Button(text.New("night.end_button"), skipOrStop))...)
	}
}

// removeButton lets the host of teams remove a player, who could otherwise go on spending
// their team's lives. It returns nothing unless there are teams.
func (g *game) removeButton(c *engine.Canvas) []screen.Button {
	if g.Options["format"] != formatTeams {
		return nil
	}
	return []screen.Button{lobby.RemoveButton(c, g.id())}
}

// useAsHost answers the host's lasting controls.
func useAsHost(t *engine.Turn, move engine.Move) error {
	g, running := engine.LoadRunning(t, func(g *game) bool { return g.id() == move.Round })
	switch {
	case !running, move.Verb == lobby.Remove && g.Options["format"] != formatTeams:
		return engine.ErrOver(name)
	case g.Over(): // Its time had come, and this tap has ended it.
		t.Tell(text.New("game.over").With("Command", name))
	case move.Verb == skipOrStop:
		return g.skipOrStop(t, move.Arg)
	case g.Lobby != nil:
		lobby.PlayRemove(t, move, g.Lobby.Seats(t))
	case g.Race != nil:
		lobby.PlayRemove(t, move, g.Race.Seats())
	}
	return nil
}

func (g *game) skipOrStop(t *engine.Turn, chosen string) error {
	if err := lobby.CheckHost(t); err != nil {
		return err
	}
	c := t.Canvas()
	var move engine.Move
	if _, err := fmt.Sscan(chosen, &move.Verb, &move.Round); err != nil {
		offer := func(label text.Message, verb screen.Verb) screen.Button {
			return c.Control(skipOrStop, fmt.Sprint(verb, " ", g.phase())).Button(c.Say(label), screen.Plain)
		}
		c.Round = g.id()
		c.Line(text.New("night.skip_or_stop"))
		c.Buttons(offer(text.New("night.skip"), skip), offer(text.New("board.stop"), engine.Stop))
		t.Show(c, false)
		return nil
	}
	if err := g.Play(t, move); err != nil {
		return err
	}
	t.KeepMatch()
	c.Write(t.Outcome.Receipt)
	t.Show(c, true)
	return nil
}
