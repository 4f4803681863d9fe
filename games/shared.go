package games

import "maps"

// A sharedGame is one round of hangman or Bagels, open to a channel.
type sharedGame struct {
	Round round `json:"round"`
	// Options are shown in the heading, and repeated by Play again.
	Options Options `json:"options,omitempty"`
	// Withheld keeps a player's word off the finished board.
	Withheld bool `json:"withheld,omitempty"`
}

func blankShared() game { return &sharedGame{} }

// channelSlot makes a game the only one of its kind in a channel.
func channelSlot(t *turn, _ Options) []Name {
	return []Name{{Channel: t.Channel, Label: t.match.kind.name}}
}

func startShared(t *turn, r round, options Options, rules string) game {
	maps.DeleteFunc(options, func(_, value string) bool { return value == "" })
	r.Unranked = r.Unranked || !t.Ranked
	t.wait(t.Idle)
	t.outcome.Receipt = rules
	return &sharedGame{Round: r, Options: options}
}

func (g *sharedGame) valid() bool { return g.Round.valid() }

func (g *sharedGame) over() bool { return g.Round.puzzle().over() }

func (g *sharedGame) solo() bool { return g.Options["solo"] == "true" }

// playerSet reports whether the starter chose the secret.
func (g *sharedGame) playerSet() bool { return g.Options["mode"] == modeMyWord }

func (g *sharedGame) accepts(t *turn, move Move) bool {
	return move.Verb == Stop && t.inCharge() || g.Round.accepts(move)
}

func (g *sharedGame) play(t *turn, move Move) error {
	switch {
	case move.Verb == Stop && !t.inCharge():
		return refuse("Only %s or a moderator can stop this game.", t.name(starter))
	case move.Verb == Stop:
		// A moderator who steps in must not publish what they came to stop.
		g.Withheld = g.playerSet() && t.seat() != starter
		g.Round.abandon(t, t.sit(), "stopped the game.")
	case g.solo() && t.seat() != starter:
		return g.bar(t, move, "This is a solo game: only "+t.name(starter)+" may guess.")
	case g.playerSet() && t.seat() == starter && !asksForHint(move):
		return g.bar(t, move, "You set this word, so you can't guess it.")
	default:
		if err := g.Round.play(t, move); err != nil {
			return err
		}
	}
	t.wait(t.Idle)
	g.settle(t)
	return nil
}

// bar refuses somebody who may not guess. Their chat is still only chat.
func (g *sharedGame) bar(t *turn, move Move, sentence string) error {
	_, err := g.Round.puzzle().parse(t, move.Text)
	return &RefusedError{Sentence: sentence, Chat: err != nil}
}

func (g *sharedGame) expire(t *turn) {
	g.Round.abandon(t, noSeat, "Time ran out.")
	g.settle(t)
}

func (g *sharedGame) settle(t *turn) {
	switch {
	case !g.over():
	case g.playerSet():
		g.Withheld = g.Withheld || g.Round.Hangman != nil && g.Round.Hangman.nowBlocked(t)
	case !g.Round.Unranked: // A pack of one word would farm wins, if not points.
		g.Round.settle(t)
	}
}

func (g *sharedGame) board(c *canvas) {
	c.heading(c.match.kind.title, g.details(c)...)
	if g.Withheld {
		c.line(g.Round.Status.line(c.match.players))
		c.line("The word is not shown.")
		c.buttons(c.playAgain(g.Options))
		return
	}
	buttons := g.Round.draw(c)
	if g.over() {
		g.Round.drawCredits(c)
		c.buttons(append([]Button{c.playAgain(g.Options)}, buttons...)...)
		return
	}
	drawHowTo(c)
	c.buttons(append(buttons, c.button("Stop", Stop))...)
}

func (g *sharedGame) details(c *canvas) []string {
	details := []string{Escape(g.Options["theme"], MaxPackName), g.Options["difficulty"]}
	if level := g.Options["level"]; level != "" {
		details = append(details, "level "+level)
	}
	switch {
	case g.playerSet():
		details = append(details, "set by "+c.name(starter))
	case g.Options["mode"] == modeHeadstart:
		details = append(details, "head start")
	}
	if g.solo() {
		details = append(details, c.name(starter)+" solo")
	}
	return details
}
