package tournament

import (
	"fmt"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/layout"
	"parlor/games/text"
)

func (g *game) Draw(c *engine.Canvas) {
	bestOf := text.New("tournament.best_of").Count(g.BestOf)
	switch {
	case g.Lobby != nil && g.Over():
		g.Lobby.DrawFolded(c)
		return
	case g.Lobby != nil:
		c.Heading(c.Title(), bestOf)
		c.Line(text.New("tournament.pitch"))
		g.Lobby.Draw(c)
		return
	case g.Over():
		c.Heading(c.Title(), bestOf)
	default:
		c.Heading(c.Title(), g.Bracket.roundName(g.Bracket.number()), bestOf)
	}

	g.Bracket.draw(c)
	if g.Final != nil {
		drawHands(c, g.Final.Duel.View(), g.Bracket.pair(g.Bracket.number(), 0), 0)
	}
	if g.Over() {
		c.Line(g.endLine(c))
		c.Buttons(c.PlayAgain(g.options()))
		return
	}
	if g.Final != nil {
		for side, thrown := range g.Final.Duel.View().Thrown {
			if thrown {
				c.Line(text.New("tournament.has_thrown").Nest("Name", c.NameAt(g.Bracket.pair(g.Bracket.number(), 0)[side])))
			}
		}
	} else {
		c.Line(text.New("tournament.playing").Count(len(g.Bracket.undecided())))
		if byes := g.Bracket.byes(); byes > 0 {
			c.Line(text.New("tournament.byes").Count(byes))
		}
	}
	c.Small(text.New("tournament.how_to").With("Deadline", c.Deadline()))

	leave, stop := lobby.LeaveButton(c), c.StopButton()
	c.Round, c.Lasting = g.Code.Round(g.Bracket.number()), true
	c.Buttons(rps.ThrowButtons(c)...)
	c.Buttons(c.WithEmoji("👀", c.Button(text.New("tournament.my_match"), look)), leave, stop)
}

func (g *game) endLine(c *engine.Canvas) text.Message {
	switch champion := g.Bracket.winners()[0]; {
	case g.End == stopped:
		return text.New("tournament.stopped")
	case champion < 0:
		return text.New("tournament.no_champion")
	default:
		return c.Marked("🏆", text.New("tournament.champion").Nest("Name", c.NameAt(champion)))
	}
}

// drawHands adds the last hand, if there has been one, and the score.
func drawHands(c *engine.Canvas, view rules.DuelView, seats [2]int, left rules.Side) {
	right := left.Other()
	if view.Played > 0 {
		standIns := [2]string{seatNumber(c, seats[left]), seatNumber(c, seats[right])}
		rps.DrawHands(c, [2]int{seats[left], seats[right]}, standIns, [2]rules.Throw{view.Last[left], view.Last[right]})
	}
	c.Write(fmt.Sprintf("%s %d – %d %s", c.Say(c.NameAt(seats[left])), view.Score[left], view.Score[right], c.Say(c.NameAt(seats[right]))))
}

// drawPrivate shows the mover one of their pairings. The notice is about their tap.
func (g *game) drawPrivate(t *engine.Turn, at place, notice text.Message) *engine.Canvas {
	c := t.Canvas()
	c.Round = g.Code.Round(at.number)
	c.Heading(c.Title(), g.Bracket.roundName(at.number), text.New("tournament.best_of").Count(g.BestOf))
	seats, p := g.Bracket.pair(at.number, at.pairing), g.pairing(t, at.number, at.pairing).Value
	view, winner, isBye := p.Duel.View(), g.Bracket.winnerAt(at), slices.Contains(seats[:], nobody)
	if !isBye {
		drawHands(c, view, seats, at.side)
	}

	buttons := append(rps.ThrowButtons(c), c.WithEmoji("🔄", c.Button(text.New("tournament.refresh"), refresh)))
	for i := range buttons {
		buttons[i].Verb = refresh
	}
	switch {
	case g.End == stopped, g.Over() && (winner == seats[at.side] || g.Bracket.winners()[0] == nobody):
		c.Line(g.endLine(c))
	case winner == pending && view.Thrown[at.side]:
		c.Line(notice)
		c.Line(text.New("tournament.waiting").Nest("Name", c.NameAt(seats[at.side.Other()])))
		c.Buttons(buttons...)
	case winner == pending:
		deadline := slices.MaxFunc([]time.Time{t.Span().End(), p.Since.Add(throwTime)}, time.Time.Compare)
		if view.Played == 0 {
			c.Line(notice)
		}
		c.Line(text.New("tournament.your_throw").With("Deadline", layout.Relative(deadline)))
		c.Buttons(buttons...)
	case winner != seats[at.side]:
		c.Line(text.New("tournament.you_are_out"))
	default:
		c.Line(throughLine(isBye, p.Paid))
		c.Buttons(c.WithEmoji("⏭️", c.Primary(text.New("tournament.next_match"), c.Control(refresh, ""))))
	}
	return c
}

func throughLine(isBye, paid bool) text.Message {
	switch {
	case isBye:
		return text.New("tournament.you_have_a_bye")
	case paid:
		return text.New("tournament.through_with_points").Count(points)
	}
	return text.New("tournament.through")
}
