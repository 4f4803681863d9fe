package tournament

import (
	"parlor/games/engine"
	"parlor/games/internal/format/race"
	"parlor/games/internal/lobby"
	"parlor/games/internal/rps"
	"parlor/games/internal/rps/rules"
	"parlor/games/screen"
	"parlor/games/text"
)

func (g *game) Draw(c *engine.Canvas) {
	if g.Lobby != nil && g.Over() {
		g.Lobby.DrawFolded(c, g.End == stopped)
		return
	}
	var stage text.Message
	if g.Lobby == nil && !g.Over() {
		stage = g.Bracket.roundName(g.Bracket.number())
	}
	g.drawHeading(c, stage)
	switch {
	case g.Lobby != nil && g.isPuzzle():
		g.Lobby.Draw(c, text.New("contest.pitch"))
	case g.Lobby != nil:
		g.Lobby.Draw(c, text.New("tournament.pitch"))
	default:
		g.drawBracket(c)
	}
}

func (g *game) drawHeading(c *engine.Canvas, stage text.Message) {
	c.Heading(c.Title(), stage)
	c.Subheading(g.Contest.Title(), text.New("duel.best_of").Count(g.BestOf))
}

func (g *game) drawBracket(c *engine.Canvas) {
	c.Accent = screen.Running
	if g.Over() {
		g.drawEnd(c)
	} else if playing := len(g.Bracket.undecided()); playing > 0 && !g.Bracket.isAtFinal() {
		c.Subhead(c.Say(c.Marked("⚔️", text.New("tournament.playing").Count(playing))))
	}
	g.Bracket.draw(c)
	if g.Final != nil {
		g.drawFinal(c)
	}
	g.Contest.DrawLastPair(c)
	if g.Over() {
		c.Buttons(c.PlayAgain(race.Options(g.BestOf, g.Contest.Game)))
		return
	}
	if byes := g.Bracket.byes(); byes > 0 {
		c.Line(text.New("tournament.byes").Count(byes))
	}
	if g.isPuzzle() {
		g.Contest.DrawClock(c)
		c.Buttons(race.PlayButton(c, g.Contest.Round()), lobby.LeaveButton(c), c.StopButton())
		return
	}
	c.Small(text.New("tournament.how_to"))
	c.Small(text.New("tournament.deadline").With("Deadline", c.Deadline()))

	leave, stop := lobby.LeaveButton(c), c.StopButton()
	c.Round, c.Lasting = g.Code.Round(g.Bracket.number()), true
	c.Buttons(rps.ThrowButtons(c)...)
	c.Buttons(c.WithEmoji("👀", c.Button(text.New("tournament.my_match"), look)), leave, stop)
}

func (g *game) drawFinal(c *engine.Canvas) {
	view, seats := g.Final.Duel.View(), g.Bracket.pair(g.Bracket.number(), 0)
	drawHands(c, view, seats, 0)
	drawScore(c, view, seats, 0)
	for side, thrown := range view.Thrown {
		if thrown && !g.Over() {
			c.Line(c.Marked("✅", text.New("duel.has_thrown").Nest("Name", c.NameAt(seats[side]))))
		}
	}
}

func (g *game) drawEnd(c *engine.Canvas) {
	c.Accent = screen.Neutral
	switch champion := g.Bracket.winners()[0]; {
	case g.End == stopped:
		c.Line(text.New("tournament.stopped"))
	case champion < 0:
		c.Line(text.New("tournament.no_champion"))
	default:
		c.Accent = screen.Won
		c.Headline(c.Say(c.Marked("🏆", text.New("tournament.champion").Nest("Name", c.NameAt(champion)))))
	}
}

// drawHands adds the last hand, if there has been one.
func drawHands(c *engine.Canvas, view rules.DuelView, seats [2]int, left rules.Side) {
	if right := left.Other(); view.Played > 0 {
		standIns := [2]string{seatNumber(c, seats[left]), seatNumber(c, seats[right])}
		rps.DrawHands(c, [2]int{seats[left], seats[right]}, standIns, [2]rules.Throw{view.Last[left], view.Last[right]})
	}
}

func drawScore(c *engine.Canvas, view rules.DuelView, seats [2]int, left rules.Side) {
	rps.DrawScore(c, [2]int{seats[left], seats[left.Other()]}, [2]int{view.Score[left], view.Score[left.Other()]})
}
