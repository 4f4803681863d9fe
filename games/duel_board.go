package games

import (
	"fmt"
	"strconv"

	"parlor/games/internal/rps"
)

func (g *duelGame) board(c *canvas) {
	view := g.Duel.View()
	challenger, opponent := playerAt(c.match.players, int(rps.Challenger)), playerAt(c.match.players, int(rps.Opponent))
	c.round = view.Played + 1
	c.heading("Duel", "best of "+strconv.Itoa(view.BestOf))

	switch {
	case view.Begun:
		if view.Played > 0 {
			drawHands(c, [2]string{label(challenger, handWidth, "Challenger"), label(opponent, handWidth, "Opponent")}, view.Last)
		}
		c.linef("%s %d – %d %s", boldName(challenger), view.Score[rps.Challenger], view.Score[rps.Opponent], boldName(opponent))
	case opponent.ID != 0:
		c.linef("%s challenges %s to rock paper scissors.", boldName(challenger), mention(opponent.ID))
		c.ping = opponent.ID
	case g.Named:
		c.linef("%s challenges %s to rock paper scissors.", boldName(challenger), boldName(opponent))
	default:
		c.linef("%s challenges anyone to rock paper scissors.", boldName(challenger))
	}

	if view.Over {
		g.drawEnd(c, view)
		if view.Begun && challenger.ID != 0 && opponent.ID != 0 {
			pair := fmt.Sprintf("%x,%x,%d", challenger.ID, opponent.ID, view.BestOf)
			c.buttons(Button{Control: Control{Game: duelName, Verb: rematch, Arg: pair, Lasting: true}, Label: "Rematch", Primary: true})
		}
		return
	}

	for seat, thrown := range view.Thrown {
		if thrown {
			c.line(c.name(seat) + " has thrown.")
		}
	}
	switch {
	case view.Begun:
		c.small(fmt.Sprintf("Round %d. Throw, or forfeit %s.", c.round, c.deadline()))
		c.buttons(throwButtons(c)...)
	case g.Named:
		c.small("Throw to accept; either can decline. Ends " + c.deadline() + ".")
		c.buttons(append(throwButtons(c), c.button("Decline", decline))...)
	default:
		c.small("The first to throw takes it up. Ends " + c.deadline() + ".")
		c.buttons(append(throwButtons(c), c.button("Withdraw", decline))...)
	}
}

func (g *duelGame) drawEnd(c *canvas, view rps.DuelView) {
	c.ping = 0
	if view.Winner == rps.Nobody {
		c.line(g.Ending)
		return
	}
	if view.Forfeit {
		c.line(c.name(int(view.Winner.Other())) + " walked away.")
	}
	if g.Paid {
		c.linef("%s wins! +%d points", c.name(int(view.Winner)), duelPoints)
		return
	}
	c.line(c.name(int(view.Winner)) + " wins!")
	c.small("For fun: a pair earns points once a day, within the daily limit.")
}
