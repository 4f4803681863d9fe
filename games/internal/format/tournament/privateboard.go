package tournament

import (
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/rps"
	"parlor/games/layout"
	"parlor/games/screen"
	"parlor/games/text"
)

// drawPrivate shows the mover their latest pairing. The notice is about their tap.
func (g *game) drawPrivate(t *engine.Turn, notice text.Message) *engine.Canvas {
	seat, c := t.Seat(), t.Canvas()
	at, _ := g.Bracket.find(seat)
	c.Round, c.Accent = g.Code.Round(at.number), screen.Running
	g.drawHeading(c, g.Bracket.roundName(at.number))
	seats, p := g.Bracket.pair(at.number, at.pairing), g.pairing(t, at.number, at.pairing).Value
	view, winner := p.Duel.View(), g.Bracket.winnerAt(at)
	if at.number > 1 && view.Played == 0 && !view.Thrown[at.side] && winner == pending {
		g.drawWayHere(t, c, g.Bracket.placeIn(at.number-1, seat))
	}
	if !slices.Contains(seats[:], nobody) {
		drawHands(c, view, seats, at.side)
		drawScore(c, view, seats, at.side)
	}

	switch {
	case g.End == stopped, g.Over() && (winner == seat || g.Bracket.winners()[0] == nobody):
		g.drawEnd(c)
		if p.Paid && winner == seat {
			c.Line(text.New("round.your_points").Count(points))
		}
		c.Welcome(t.NewUntil(t.Player.ID))
	case winner == pending:
		c.Line(notice)
		drawTurn(t, c, p, at, seats[at.side.Other()])
	case winner != seat:
		c.Accent = screen.Lost
		c.Line(c.Marked("💔", text.New("tournament.you_are_out")))
	default:
		c.Accent = screen.Won
		c.Line(g.throughLine(t, c, at))
		c.Welcome(t.NewUntil(t.Player.ID))
		c.Small(text.New("tournament.next_match_here"))
		c.Buttons(c.WithEmoji("⏭️", c.Button(text.New("tournament.next_match"), engine.Refresh)))
	}
	return c
}

// drawWayHere adds how the mover's last match ended, because the next can begin at once.
func (g *game) drawWayHere(t *engine.Turn, c *engine.Canvas, last place) {
	drawHands(c, g.pairing(t, last.number, last.pairing).Value.Duel.View(), g.Bracket.pair(last.number, last.pairing), last.side)
	if !g.Bracket.isBye(last) {
		c.Line(g.throughLine(t, c, last))
		c.Add(screen.Divider{})
	}
}

func (g *game) throughLine(t *engine.Turn, c *engine.Canvas, at place) text.Message {
	switch {
	case g.Bracket.isBye(at):
		return text.New("tournament.you_have_a_bye")
	case g.pairing(t, at.number, at.pairing).Value.Paid:
		return c.Marked("🎉", text.New("tournament.through_with_points").Count(points))
	}
	return c.Marked("🎉", text.New("tournament.through"))
}

// drawTurn adds who has yet to throw, and the buttons. The throws stay while the mover
// waits, so that nothing moves under their thumb.
func drawTurn(t *engine.Turn, c *engine.Canvas, p *pairing, at place, opponent int) {
	buttons, thrown := rps.ThrowButtons(c), p.Duel.Pending(at.side)
	for i := range buttons {
		if buttons[i].Verb = engine.Refresh; thrown != "" {
			buttons[i].Style = screen.Plain
		}
	}
	c.Buttons(buttons...)
	if thrown != "" {
		c.Line(c.Marked("⏳", text.New("tournament.waiting").Nest("Throw", rps.Noun(thrown)).Nest("Name", c.NameAt(opponent))))
		c.Buttons(race.RefreshButton(c))
		return
	}
	if p.Duel.View().Thrown[at.side.Other()] {
		c.Line(c.Marked("✅", text.New("duel.has_thrown").Nest("Name", c.NameAt(opponent))))
	}
	c.Line(c.Marked("👉", text.New("tournament.your_throw")))
	deadline := slices.MaxFunc([]time.Time{t.Span().End(), p.Since.Add(throwTime)}, time.Time.Compare)
	c.Small(text.New("tournament.deadline").With("Deadline", layout.Relative(deadline)))
}
