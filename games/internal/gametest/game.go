package gametest

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
)

// A Game is a match on a Server. It is saved and loaded after every move.
type Game struct {
	*Server
	Match  *engine.Match
	checks int
}

// Play makes a move that must be accepted.
func (g *Game) Play(player model.Player, move engine.Move) engine.Outcome {
	g.T.Helper()
	outcome, err := g.Match.Play(move, g.As(player))
	if err != nil {
		g.T.Fatalf("%s's %+v was refused: %v", player.Name, move, err)
	}
	g.Commit(outcome)
	g.Match = Reload(g.T, g.Match)
	return outcome
}

// Guess makes guesses that must be accepted.
func (g *Game) Guess(player model.Player, texts ...string) *Game {
	g.T.Helper()
	for _, text := range texts {
		g.Play(player, Typed(text))
	}
	return g
}

// Solve guesses the secret.
func (g *Game) Solve(player model.Player) *Game { return g.Guess(player, g.Secret()) }

// Secret reads the answer off a copy of the match that is left to run out.
func (g *Game) Secret() string {
	copied, env := Reload(g.T, g.Match), g.As(model.Player{})
	env.Now, env.UpSince, env.Random = copied.Deadline(), time.Time{}, Seeded(1)
	copied.Expire(env)
	return answerOn(copied.Board(engine.Scene{}).Text())
}

// answerOn returns the secret that a board reveals, or "".
func answerOn(board string) string {
	for line := range strings.Lines(board) {
		for _, lead := range []string{"The word was ", "The answer was "} {
			if rest, found := strings.CutPrefix(strings.TrimLeft(line, "# "), lead); found {
				secret, _, _ := strings.Cut(rest, ": ")
				return strings.TrimSpace(secret)
			}
		}
	}
	return ""
}

// Typed returns the move that typing text makes.
func Typed(text string) engine.Move { return engine.Move{Verb: engine.Guess, Text: text} }

// MoveOf returns the move that using a control makes.
func MoveOf(c screen.Control) engine.Move {
	return engine.Move{Verb: c.Verb, Round: c.Round, Arg: c.Arg}
}

// Button returns the control of the board's button with that label.
func (g *Game) Button(label string) screen.Control {
	g.T.Helper()
	return findButton(g.T, g.Match.Board(engine.Scene{}), label)
}

func findButton(t Tester, board screen.Screen, labels ...string) screen.Control {
	t.Helper()
	for _, row := range board.AllRows() {
		if i := slices.IndexFunc(row.Buttons, func(b screen.Button) bool { return slices.Contains(labels, b.Label) }); i >= 0 {
			return row.Buttons[i].Control
		}
	}
	t.Fatalf("no button %q under:\n%s", labels, board.Text())
	return screen.Control{}
}

// Press uses a button, which must be accepted.
func (g *Game) Press(player model.Player, label string) engine.Outcome {
	g.T.Helper()
	control := g.Button(label)
	if !control.Lasting {
		return g.Play(player, MoveOf(control))
	}
	return g.Use(player, control)
}

// Refuses wants a move to be refused, and to change nothing.
func (g *Game) Refuses(player model.Player, move engine.Move, want string) Refusal {
	g.T.Helper()
	before := Save(g.T, g.Match)
	_, err := g.Match.Play(move, g.As(player))
	if after := Save(g.T, g.Match); !bytes.Equal(before, after) {
		g.T.Fatalf("%+v changed\n%s to\n%s", move, before, after)
	}
	return WantRefusal(g.T, err, want)
}

// Expire lets the time run to the deadline, unless it is already past.
func (g *Game) Expire() engine.Outcome {
	g.Pass(max(0, g.Match.Deadline().Sub(g.Now)))
	outcome := g.Match.Expire(g.As(model.Player{}))
	g.Commit(outcome)
	g.Match = Reload(g.T, g.Match)
	return outcome
}

// Forget blanks a player's seat and wakes the match, as /privacy forget and a ban do.
func (g *Game) Forget(player model.Player) {
	players := g.Match.Players()
	players[slices.IndexFunc(players, func(p model.Player) bool { return p.ID == player.ID })] = model.Player{}
	g.Commit(g.Match.Expire(g.As(model.Player{})))
	g.Match = Reload(g.T, g.Match)
}

// Over reports whether the match has ended.
func (g *Game) Over() bool { return g.Match.Deadline().IsZero() }

// Text returns the board's text, in the default look.
func (g *Game) Text() string { return g.Match.Board(engine.Scene{}).Text() }

// Shows wants each part in the board's text.
func (g *Game) Shows(parts ...string) {
	g.T.Helper()
	WantParts(g.T, g.Text(), parts...)
}

// Hides wants no part in the board's text.
func (g *Game) Hides(parts ...string) {
	g.T.Helper()
	wantNoPart(g.T, g.Text(), parts...)
}
