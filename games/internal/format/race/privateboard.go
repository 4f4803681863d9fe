package race

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/text"
)

func (v *visit) draw() *engine.Canvas {
	c := v.t.Canvas()
	c.Round = v.stage.round()
	var team text.Message
	if v.me.Team != lobby.NoTeam {
		team = v.me.Team.Badge(c)
	}
	c.Heading(v.board.Puzzle.Title, text.New("night.round").Int("Number", v.stage.Number).Int("Rounds", v.stage.Rounds), team)
	switch {
	case !v.stage.Open:
		v.drawClosed(c)
	case !v.isIn:
		c.Line(v.notice)
	case v.board.Over():
		v.drawFinished(c)
	default:
		buttons := v.board.State.Draw(c, v.status(c))
		if v.me.Team != lobby.NoTeam {
			v.drawMisses(c)
			buttons = append(buttons, c.WithEmoji("🔄", c.Button(text.New("race.refresh"), refresh)))
			c.Small(text.New("race.team_how_to").With("Deadline", v.stage.Span.Countdown()))
		} else {
			c.Small(text.New("race.how_to").With("Deadline", v.stage.Span.Countdown()))
		}
		c.Buttons(buttons...)
	}
	return c
}

// status says what the last guess did.
func (v *visit) status(c *engine.Canvas) text.Message {
	guesses := v.card.Value.Guesses
	if !v.notice.IsZero() || len(guesses) == 0 {
		return v.notice
	}
	seat := guesses[len(guesses)-1].Seat
	by := round.Mover{Name: teammateAt(c, seat), IsReader: seat == v.me.Seat, OnBoard: true}
	status := v.board.State.LastGuess(c.Language, by)
	if v.board.State.Won() {
		return c.Marked("🎉", status)
	}
	return status
}

// drawFinished keeps the answer from a side that has failed, or one player could
// spend their lives to tell it to the rest.
func (v *visit) drawFinished(c *engine.Canvas) {
	var buttons []engine.Button
	if v.board.State.Won() {
		buttons = v.board.State.Draw(c, v.status(c))
		v.drawPoints(c)
	} else {
		c.Line(v.status(c))
		if v.board.Puzzle.TakesWords {
			c.Line(c.Marked("💔", text.New("race.out_of_lives")))
		} else {
			c.Line(c.Marked("💔", text.New("race.out_of_guesses")))
		}
	}
	v.drawMisses(c)
	c.Small(text.New("race.waiting").With("Deadline", v.stage.Span.Countdown()))
	c.Buttons(append([]engine.Button{v.onward(c)}, buttons...)...)
}

func (v *visit) drawClosed(c *engine.Canvas) {
	v.board.State.Abandon()
	buttons := v.board.State.Draw(c, v.status(c))
	v.drawPoints(c)
	v.drawMisses(c)
	// A side with no points has no place, or all would be first while nobody has solved.
	side, standings := Racer{Entrant: v.me}.side(), v.stage.Standings
	if i := slices.IndexFunc(standings, func(s round.Score) bool { return s.Seat == side && s.Points > 0 }); i >= 0 && v.isIn {
		c.Line(c.Marked("🏁", text.New("race.place").Int("Rank", standings.Rank(i)).Int("Sides", len(standings)).Count(standings[i].Points)))
	}
	if v.stage.Over {
		c.Small(text.New("race.over"))
	} else {
		c.Small(text.New("night.next_round").With("Start", v.stage.Span.Countdown()))
		buttons = append([]engine.Button{v.onward(c)}, buttons...)
	}
	c.Buttons(buttons...)
}

func (v *visit) onward(c *engine.Canvas) engine.Button {
	if v.stage.Number >= v.stage.Rounds {
		return c.WithEmoji("🏁", c.Primary(text.New("race.see_result"), c.Control(refresh, "")))
	}
	return c.WithEmoji("⏭️", c.Primary(text.New("race.next_round"), c.Control(refresh, "")))
}

// drawPoints adds what the board has earned the mover on the server's leaderboard.
func (v *visit) drawPoints(c *engine.Canvas) {
	i := slices.IndexFunc(v.board.Guessers, func(g round.Guesser) bool { return g.Seat == v.me.Seat })
	switch points := v.board.State.Points(v.me.Seat); {
	case i < 0, points == 0, v.board.Unranked:
	case v.board.Guessers[i].Earns:
		c.Line(text.New("race.server_points").Count(points))
	default:
		c.Small(text.New("race.past_limit"))
	}
}
