package race

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/screen"
	"parlor/games/text"
)

func (m *privateMove) draw() *engine.Canvas {
	c := m.t.Canvas()
	c.Round = m.stage.round()
	m.drawHeading(c)
	switch {
	case !m.stage.Open:
		m.drawClosed(c)
	case !m.isIn:
		c.Accent = screen.Neutral
		c.Line(m.notice)
	case m.board.Over():
		m.drawFinished(c)
	default:
		m.drawRunning(c)
	}
	return c
}

func (m *privateMove) drawHeading(c *engine.Canvas) {
	if m.stage.Pair != nil {
		m.drawPairHeading(c)
		return
	}
	c.Heading(m.board.Puzzle.Title, text.New("night.round").Int("Number", m.stage.Number).Int("Rounds", m.stage.Rounds))
	if m.me.Team != lobby.NoTeam {
		c.Subheading(m.me.Team.Badge(c))
	}
}

func (m *privateMove) drawRunning(c *engine.Canvas) {
	if m.me.Team != lobby.NoTeam {
		c.LinesBelow++ // For who has missed.
	}
	buttons, whose := m.board.State.Draw(c, m.status(c)), text.New("race.how_to")
	if m.me.Team != lobby.NoTeam {
		m.drawMisses(c)
		buttons, whose = append(buttons, RefreshButton(c)), text.New("race.team_how_to")
	}
	if len(m.card.Value.Guesses) == 0 {
		c.Small(whose)
	}
	c.Small(text.New("race.ends").With("Deadline", m.stage.Span.Countdown()))
	c.Buttons(buttons...)
}

// status says what the last guess did.
func (m *privateMove) status(c *engine.Canvas) text.Message {
	guesses := m.card.Value.Guesses
	if !m.notice.IsZero() || len(guesses) == 0 {
		return m.notice
	}
	seat := guesses[len(guesses)-1].Seat
	by := round.Mover{Name: teammateAt(c, seat), IsReader: seat == m.me.Seat, OnBoard: true}
	status := m.board.State.LastGuess(c.Language, by)
	if m.board.State.Won() {
		return c.Marked("🎉", status)
	}
	return status
}

// drawFinished keeps the answer from a side that has failed, or one player could
// spend their lives to tell it to the rest.
func (m *privateMove) drawFinished(c *engine.Canvas) {
	var buttons []screen.Button
	if m.board.State.Won() {
		buttons = m.board.State.Draw(c, m.status(c))
	} else {
		c.Accent = screen.Lost
		c.Line(m.status(c))
		if m.board.Puzzle.TakesWords {
			c.Line(c.Marked("💔", text.New("race.out_of_lives")))
		} else {
			c.Line(c.Marked("💔", text.New("race.out_of_guesses")))
		}
	}
	m.drawMisses(c)
	waiting := text.New("race.waiting").With("Deadline", m.stage.Span.Countdown())
	if m.stage.Pair != nil {
		m.drawCredits(c)
		waiting = text.New("contest.waiting").With("Deadline", m.stage.Span.Countdown())
	}
	c.Small(waiting)
	c.Buttons(append(buttons, RefreshButton(c))...)
}

func (m *privateMove) drawClosed(c *engine.Canvas) {
	m.board.State.Abandon()
	buttons := m.board.State.Draw(c, m.status(c))
	m.drawMisses(c)
	m.drawPlace(c)
	switch {
	case m.stage.Pair != nil && m.isIn:
		buttons = append(m.drawPairResult(c), buttons...)
	case m.stage.Pair != nil:
	case m.stage.Over:
		c.Small(text.New("race.over"))
	default:
		c.Small(text.New("race.next_round_here").With("Start", m.stage.Span.Countdown()))
		buttons = append([]screen.Button{onwardButton(c, text.New("race.next_round"))}, buttons...)
	}
	c.Buttons(buttons...)
}

// drawPlace adds where the mover's side stands in the night. A side with no points has
// no place, or all would be first while nobody has solved.
func (m *privateMove) drawPlace(c *engine.Canvas) {
	side, standings := m.me.Side(), m.stage.Standings
	if i := slices.IndexFunc(standings, func(s round.Score) bool { return s.Seat == side && s.Points > 0 }); i >= 0 && m.isIn {
		place := text.New("race.place").Int("Rank", standings.Rank(i)).Int("Sides", len(standings)).Count(standings[i].Points)
		c.Write(c.Say(c.Marked("🏁", place)) + standings[i].Gained())
	}
}

// RefreshButton returns the button that catches up a private board while it waits for
// others. It is for a board that no token can reach, as after a restart.
func RefreshButton(c *engine.Canvas) screen.Button {
	return c.Button(text.New("race.refresh"), engine.Refresh)
}

// onwardButton is the RefreshButton of a round that has ended.
func onwardButton(c *engine.Canvas, label text.Message) screen.Button {
	return c.WithEmoji("⏭️", c.Primary(label, c.Control(engine.Refresh, "")))
}
