package games

import (
	"fmt"

	"parlor/games/internal/rps"
)

const (
	rpsName   = "rps"
	rpsPoints = 1
)

var rpsKind = kind{
	name:      rpsName,
	title:     "Rock paper scissors",
	ranks:     true,
	placement: AsAnswer,
	help:      "**`/rps rock`** One throw against me. Rock smashes scissors, scissors cuts paper, paper covers rock.",
	start:     startRPS,
	blank:     func() game { return &rpsGame{} },
	stats:     rpsStats,
	lasting:   map[Verb]func(*turn, Move) error{throw: throwAnew},
}

// An rpsGame is one player's run of throws against the bot, on one message.
type rpsGame struct {
	Player rps.Throw `json:"player"`
	Bot    rps.Throw `json:"bot"`
	Wins   int       `json:"wins"`
	Losses int       `json:"losses"`
	Ties   int       `json:"ties"`
	// Earns tells whether the last throw could earn a point, and Limited that
	// only the daily limit kept it from doing so.
	Earns   bool `json:"earns,omitempty"`
	Limited bool `json:"limited,omitempty"`
}

func startRPS(t *turn, setup Setup) (game, error) {
	g := &rpsGame{}
	return g, g.throw(t, setup.Options["choice"])
}

// throwAnew answers a button that is not the mover's own with a new message.
func throwAnew(t *turn, move Move) error {
	t.outcome.Start = &Setup{Game: rpsName, Options: Options{"choice": move.Arg}}
	return nil
}

func parseThrow(text string) (rps.Throw, error) {
	hand, ok := rps.Parse(text)
	if !ok {
		return "", refuse("Throw rock, paper or scissors.")
	}
	return hand, nil
}

func (g *rpsGame) throw(t *turn, text string) error {
	hand, err := parseThrow(text)
	if err != nil {
		return err
	}
	g.Player, g.Bot = hand, rps.Random(t.Random)
	g.Earns = t.enter(t.Player.ID, rpsName)
	g.Limited = t.Ranked && !g.Earns

	result := Result{Game: rpsName, Record: rpsName, Tag: string(hand), Won: hand.Beats(g.Bot), Tied: hand == g.Bot}
	switch {
	case result.Won:
		g.Wins++
		if g.Earns {
			result.Points = rpsPoints
		}
	case result.Tied:
		g.Ties++
	default:
		g.Losses++
	}
	t.report(t.sit(), result)
	t.wait(day)
	return nil
}

func (g *rpsGame) play(t *turn, move Move) error {
	switch {
	case move.Verb != throw:
		return errStale
	case t.seat() != starter:
		return throwAnew(t, move)
	}
	return g.throw(t, move.Arg)
}

// expire lets the tally go. The buttons still work, by throwAnew.
func (g *rpsGame) expire(t *turn) { t.outcome.Discard = true }

func (g *rpsGame) accepts(*turn, Move) bool { return false }
func (g *rpsGame) over() bool               { return false }
func (g *rpsGame) valid() bool              { return g.Player.Valid() && g.Bot.Valid() }

func (g *rpsGame) board(c *canvas) {
	c.heading(c.match.kind.title, c.name(starter))
	drawHands(c, [2]string{label(playerAt(c.match.players, starter), handWidth, "You"), "Parlor"}, [2]rps.Throw{g.Player, g.Bot})
	switch {
	case g.Player.Beats(g.Bot) && g.Earns:
		c.linef("**You win!** +%d point", rpsPoints)
	case g.Player.Beats(g.Bot):
		c.line("**You win!**")
	case g.Player == g.Bot:
		c.line("**It's a tie!**")
	default:
		c.line("**You lose.**")
	}
	if g.Wins+g.Losses+g.Ties > 1 {
		c.small(fmt.Sprintf("Won %d · lost %d · tied %d", g.Wins, g.Losses, g.Ties))
	}
	if g.Limited {
		c.small("For fun, past today's limit.")
	}
	c.buttons(throwButtons(c)...)
}

func throwButtons(c *canvas) []Button {
	var buttons []Button
	for _, hand := range rps.Throws() {
		buttons = append(buttons, Button{Control: c.control(throw, string(hand)), Label: capital(string(hand)), Primary: true})
	}
	return buttons
}
