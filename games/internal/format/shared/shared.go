// Package shared is the format of /hangman and /bagels: one round of a puzzle,
// open to a channel or kept to its host.
package shared

import (
	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// Kind returns the game that a puzzle's own command starts.
func Kind(puzzle *round.Puzzle) *engine.Kind {
	return &engine.Kind{
		Command: puzzle.Command,
		Ranks:   true,
		Slots: func(env engine.Env, setup engine.Setup) []model.Name {
			slot := puzzle.Slot(env.Channel)
			if setup.Private || round.IsSolo(setup.Options) {
				slot.Player = env.Player.ID
			}
			return []model.Name{slot}
		},
		MayBePrivate: func(options engine.Options) bool { return !puzzle.SetByHost(options) },
		OpensForm:    puzzle.SetByHost,
		Start:        func(t *engine.Turn, setup engine.Setup) (engine.Game, error) { return start(t, puzzle, setup) },
		Blank:        func() engine.Game { return &game{Round: round.Round{Puzzle: puzzle}} },
		Stats:        puzzle.Stats,
		Lasting:      puzzle.Lasting,
		Prompt:       &puzzle.Prompt,
	}
}

type game struct {
	Round round.Round `json:"round"`
	// Options are shown in the heading, and repeated by Play again.
	Options engine.Options `json:"options,omitempty"`
	// Withheld keeps a secret that the host set off the finished board.
	Withheld bool `json:"withheld,omitempty"`
	// Streak is the wins in a row that this game ended on.
	Streak int `json:"streak,omitempty"`
	// Nonstop tells that the next game follows unasked, and Waiting that this one
	// has no time limit yet, because nobody has moved.
	Nonstop bool `json:"nonstop,omitempty"`
	Waiting bool `json:"waiting,omitempty"`
}

func start(t *engine.Turn, puzzle *round.Puzzle, setup engine.Setup) (engine.Game, error) {
	options := setup.Options
	if !t.HasHost() && (round.IsSolo(options) || puzzle.SetByHost(options)) {
		return nil, engine.ErrNeedsPlayer
	}
	deal, err := puzzle.Deal(t, options, t.Channel)
	if err != nil || deal.State == nil {
		return nil, err
	}
	g := &game{Round: round.New(t, puzzle, deal), Options: engine.Given(puzzle.Options, options)}
	t.Wait(t.Idle)
	if setup.Nonstop {
		g.Nonstop, g.Waiting = true, true
		t.Wait(engine.Forever)
	}
	switch {
	case g.setByHost():
		t.Acknowledge(deal.Instructions)
	case t.Look == layout.Text:
		t.Instruct(deal.Instructions)
	default:
		// Somebody who cannot see the board hears this first, so it names the text look.
		t.Instruct(text.New("shared.rules").Nest("Rules", deal.Instructions))
	}
	return g, nil
}

func (g *game) setByHost() bool { return g.Round.Puzzle.SetByHost(g.Options) }

func (g *game) Restore() bool { return round.Puzzles{g.Round.Puzzle}.Restore(&g.Round) }

func (g *game) Over() bool { return g.Round.Over() }

func (g *game) Traits() engine.Traits { return engine.Traits{NeedsOthers: g.setByHost()} }

func (g *game) Accepts(t *engine.Turn, move engine.Move) bool {
	return move.Verb == engine.Stop && t.MayStop() || g.Round.Accepts(move) && !g.shutsOut(t)
}

// isHostsOwn reports whether only the host may guess.
func (g *game) isHostsOwn(t *engine.Turn) bool { return t.Private() || round.IsSolo(g.Options) }

func (g *game) shutsOut(t *engine.Turn) bool { return g.isHostsOwn(t) && !t.IsHost() }

func (g *game) Play(t *engine.Turn, move engine.Move) error {
	switch {
	case move.Verb == engine.Stop && t.MayStop():
		// A moderator who steps in must not publish the word that they came to stop.
		g.Withheld = g.setByHost() && !t.IsHost()
		g.Round.Abandon(t, round.GameStopped)
	case move.Verb == engine.Stop && t.HasHost():
		return text.New("shared.only_host_stops").Nest("Host", t.NameAt(engine.HostSeat)).Err()
	case move.Verb == engine.Stop:
		return text.New("shared.only_moderator_stops").Err()
	case g.shutsOut(t):
		return g.refuseGuesser(t, move, text.New("shared.only_host_guesses").Nest("Host", t.NameAt(engine.HostSeat)))
	case g.setByHost() && t.IsHost() && !round.AsksForHint(t.Env, g.Round.State, move):
		return g.refuseGuesser(t, move, text.New("shared.host_knows"))
	default:
		if err := g.Round.Play(t, move); err != nil || g.Round.Typing {
			return err
		}
	}
	if g.Waiting {
		g.Waiting, g.Round.Began = false, t.Now // So the others still get their chance at it.
	}
	t.Wait(t.Idle)
	if g.Over() {
		g.finish(t)
	}
	return nil
}

// refuseGuesser refuses somebody who may not guess. If their text would not have
// counted as a guess anyway, it is treated as chat.
func (g *game) refuseGuesser(t *engine.Turn, move engine.Move, why text.Message) error {
	if _, err := g.Round.State.Parse(t.Env, move.Text); err != nil {
		return engine.RefuseAsChat(why)
	}
	return why.Err()
}

func (g *game) Expire(t *engine.Turn) {
	g.Round.Expire(t)
	g.finish(t)
}

func (g *game) finish(t *engine.Turn) {
	if g.setByHost() {
		g.Withheld = g.Withheld || g.Round.State.NowBlocked(t.Env)
	} else {
		g.countStreak(t)
	}
	g.Round.Report(t)
}

// countStreak keeps the wins in a row of the channel, or of a host who plays alone,
// for as long as they play every day.
func (g *game) countStreak(t *engine.Turn) {
	owner := model.Name{Channel: t.Channel}
	if g.isHostsOwn(t) {
		owner = model.Name{Player: t.PlayerAt(engine.HostSeat).ID}
	}
	if len(g.Round.Guessers) == 0 || owner == (model.Name{}) {
		return
	}
	owner.Label = "wins in a row at " + g.Round.Puzzle.Name
	wins := engine.Recall(t.Env, owner, 0)
	if g.Round.State.Won() {
		g.Streak = wins.Value + 1
	}
	if g.Streak != wins.Value {
		wins.Value = g.Streak
		wins.Keep(t, t.Now.Add(engine.Day))
	}
}

func (g *game) Draw(c *engine.Canvas) {
	details := g.Round.Puzzle.Details(c, g.Options)
	if round.IsSolo(g.Options) {
		details = append(details, text.New("shared.solo").Nest("Host", c.NameAt(engine.HostSeat)))
	}
	c.Heading(c.Title(), details...)
	if g.Withheld {
		c.Accent = screen.Neutral
		c.Line(g.Round.StatusLine(c))
		c.Line(text.New("shared.withheld"))
		c.Buttons(c.PlayAgain(g.Options))
		return
	}
	buttons := g.Round.Draw(c)
	if g.Over() {
		c.Streak(g.Streak)
		g.Round.DrawCredits(c)
		g.drawWhatNext(c, buttons)
		return
	}
	switch {
	case !g.Waiting:
		g.Round.DrawHowTo(c)
	case c.NoReplies:
		c.Small(text.New("nonstop.how_to_without_replies"))
	default:
		c.Small(text.New("nonstop.how_to"))
	}
	c.Buttons(append(buttons, c.StopButton())...)
}

func (g *game) drawWhatNext(c *engine.Canvas, buttons []screen.Button) {
	if g.Nonstop {
		c.Buttons(buttons...)
		return
	}
	c.Buttons(append([]screen.Button{c.PlayAgain(g.Options)}, buttons...)...)
	c.Vary(g.Options, g.Round.Puzzle.Variations(c, g.Options))
}
