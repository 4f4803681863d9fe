package games

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"parlor/games/internal/bagels"
)

// The fewest and the most rounds of a game night.
const (
	MinRounds = 3
	MaxRounds = 20
)

const (
	bothGames = "both"

	defaultRounds = 5

	// nightPause is the time between rounds, to read the standings.
	nightPause = 10 * time.Second
	// nightIdle is how long a round waits for a guess: less than a lone game does.
	nightIdle = 3 * time.Minute
	// silentRounds in a row, with no guess, end the night.
	silentRounds = 2
	// standingsShown is how many lines of the standings a board has room for.
	standingsShown = 8
)

var nightKind = kind{
	name:    "gamenight",
	title:   "Game night",
	help:    "**`/gamenight`** Several rounds in a row, with their own scoreboard and a podium.",
	options: []string{"game", "rounds"},
	slots: func(t *turn, _ Options) []Name {
		return []Name{{Channel: t.Channel, Label: hangmanName}, {Channel: t.Channel, Label: bagelsName}}
	},
	start: startNight,
	blank: func() game { return &nightGame{} },
}

// A nightGame is a run of rounds on one board. While its Round is over and it
// has no Ending, it is pausing before the next.
type nightGame struct {
	Games  string       `json:"games"`
	Rounds int          `json:"rounds"`
	Number int          `json:"number"`
	Round  round        `json:"round"`
	Scores []nightScore `json:"scores,omitempty"`
	Silent int          `json:"silent,omitempty"`
	Ending string       `json:"ending,omitempty"`
}

type nightScore struct {
	Seat   int `json:"seat"`
	Points int `json:"points"`
}

func startNight(t *turn, setup Setup) (_ game, err error) {
	g := &nightGame{}
	if g.Games, err = setup.Options.choice("game", bothGames, hangmanName, bagelsName); err != nil {
		return nil, err
	}
	if g.Rounds, err = setup.Options.number("rounds", defaultRounds, MinRounds, MaxRounds); err != nil {
		return nil, err
	}
	t.outcome.Receipt = fmt.Sprintf("Game night is on: %d rounds, and anyone can join by guessing.\n"+
		"You or a moderator can skip a round or stop. Two rounds with no guess end it.", g.Rounds)
	return g, g.nextRound(t)
}

func (g *nightGame) nextRound(t *turn) error {
	var next round
	if g.Games == bagelsName || g.Games == bothGames && g.Number%2 == 1 {
		next = newBagelsRound(t, bagels.InOrder)
	} else {
		var err error
		if next, err = newHangmanRound(t, wordRequest{}, t.Channel); err != nil {
			return err
		}
	}
	next.Unranked = !t.Ranked
	g.Round = next
	g.Number++
	t.wait(min(nightIdle, t.Idle))
	return nil
}

func (g *nightGame) valid() bool  { return g.Round.valid() }
func (g *nightGame) over() bool   { return g.Ending != "" }
func (g *nightGame) paused() bool { return g.Round.puzzle().over() }

// phase numbers each round and each pause, so that a double click skips only one.
func (g *nightGame) phase() int {
	if g.paused() {
		return 2 * g.Number
	}
	return 2*g.Number - 1
}

func (g *nightGame) accepts(t *turn, move Move) bool {
	return move.Verb == Stop && t.inCharge() || g.Round.accepts(move)
}

func (g *nightGame) play(t *turn, move Move) error {
	switch {
	case (move.Verb == Stop || move.Verb == skip) && !t.inCharge():
		return refuse("Only the host, %s, or a moderator can do that.", t.name(starter))
	case move.Verb == Stop:
		if !g.paused() {
			g.Round.abandon(t, t.sit(), "ended the round.")
			g.endRound(t)
		}
		g.Ending = "Game night was stopped."
		t.outcome.Receipt = g.Ending
		return nil
	case move.stale(g.phase()):
		return errStale
	case g.paused() && move.Verb == skip:
		return g.nextRound(t)
	case g.paused():
		return refuseAsChat("That round is over. The next starts " + relative(t.match.Deadline()) + ".")
	case move.Verb == skip:
		g.Round.abandon(t, t.sit(), "skipped the round.")
	default:
		if err := g.Round.play(t, move); err != nil {
			return err
		}
		t.wait(min(nightIdle, t.Idle))
	}
	if g.paused() {
		g.endRound(t)
	}
	return nil
}

func (g *nightGame) expire(t *turn) {
	if g.paused() {
		if g.nextRound(t) != nil {
			g.Ending = "There are no words left to draw."
		}
		return
	}
	if len(g.Round.Guessers) == 0 {
		g.Silent++
	}
	g.Round.abandon(t, noSeat, "Time ran out.")
	g.endRound(t)
}

// endRound scores the round twice: for the server as usual, and for the night
// with no daily limit.
func (g *nightGame) endRound(t *turn) {
	g.Round.settle(t)
	for _, guesser := range g.Round.Guessers {
		g.Silent = 0
		i := slices.IndexFunc(g.Scores, func(s nightScore) bool { return s.Seat == guesser.Seat })
		if i < 0 {
			i, g.Scores = len(g.Scores), append(g.Scores, nightScore{Seat: guesser.Seat})
		}
		g.Scores[i].Points += g.Round.puzzle().points(guesser.Seat)
	}
	slices.SortStableFunc(g.Scores, func(a, b nightScore) int { return b.Points - a.Points })

	switch {
	case g.Number >= g.Rounds:
		g.Ending = "That was the last round."
	case g.Silent >= silentRounds:
		g.Ending = "Nobody guessed for two rounds, so that's all."
	}
	t.wait(nightPause)
}

func (g *nightGame) board(c *canvas) {
	c.round = g.phase()
	c.heading(c.match.kind.title, fmt.Sprintf("round %d of %d", g.Number, g.Rounds), capital(g.Round.puzzle().name()))
	buttons := g.Round.draw(c)
	switch {
	case g.over():
		c.line(g.Ending)
		g.drawStandings(c, "Podium")
		again := c.playAgain(Options{"game": g.Games, "rounds": strconv.Itoa(g.Rounds)})
		c.buttons(append([]Button{again}, buttons...)...)
	case g.paused():
		g.drawStandings(c, "Standings")
		c.small("The next round starts " + c.deadline() + ".")
		c.buttons(append(buttons, c.button("Start now", skip), c.button("Stop", Stop))...)
	default:
		drawHowTo(c)
		c.buttons(append(buttons, c.button("Skip", skip), c.button("Stop", Stop))...)
	}
}

func (g *nightGame) drawStandings(c *canvas, title string) {
	if len(g.Scores) == 0 || g.Scores[0].Points <= 0 {
		c.line("No points were won.")
		return
	}
	c.line("\n**" + title + "**")
	medals := []string{"🥇", "🥈", "🥉"}
	rank := 1
	for i, score := range g.Scores {
		if i == standingsShown {
			c.small(fmt.Sprintf("and %d more", len(g.Scores)-i))
			break
		}
		if i > 0 && score.Points != g.Scores[i-1].Points {
			rank = i + 1
		}
		place := "**" + strconv.Itoa(rank) + ".**"
		if g.over() && rank <= len(medals) && score.Points > 0 && c.Look != Text {
			place = medals[rank-1]
		}
		gain := ""
		if points := g.Round.puzzle().points(score.Seat); points > 0 && !g.over() {
			gain = " (+" + strconv.Itoa(points) + ")"
		}
		c.linef("%s %s %d%s", place, c.name(score.Seat), score.Points, gain)
	}
}
