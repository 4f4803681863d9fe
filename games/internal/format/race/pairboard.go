package race

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/internal/report"
	"parlor/games/internal/rps"
	"parlor/games/screen"
	"parlor/games/text"
)

// Title names the contest's puzzle, for a heading. It is zero if the Contest is.
func (c *Contest) Title() text.Message {
	if c.IsZero() {
		return text.Message{}
	}
	return c.puzzles.Named(c.Game).Title
}

// DrawClock adds when the puzzles end, or the next begin.
func (c *Contest) DrawClock(canvas *engine.Canvas) {
	if c.paused() {
		canvas.Small(text.New("night.next_round").With("Start", canvas.Deadline()))
	} else {
		canvas.Small(text.New("contest.deadline").With("Deadline", canvas.Deadline()))
	}
}

// DrawLastPair adds how a duel or a final stands, and nothing of a board that is in play.
func (c *Contest) DrawLastPair(canvas *engine.Canvas) {
	if len(c.Pairs) == 0 || !c.Pairs[0].IsLast {
		return
	}
	p := c.Pairs[0]
	if p.hasScore(c.BestOf) {
		rps.DrawScore(canvas, p.Seats, p.Score)
	}
	if !p.isOpen() {
		canvas.Line(reveal(p.Deal))
	}
	p.drawTries(canvas, p.Race.results(), p.isOpen(), canvas.NameAt)
	if p.End == ByLot {
		canvas.Line(p.End.Line())
	}
}

// hasScore reports whether there is more than one puzzle to keep a score of.
func (t Tally) hasScore(bestOf int) bool { return max(bestOf, t.Dealt) > 1 }

// drawTries gives each player a line, the better first.
func (t Tally) drawTries(c *engine.Canvas, tries []report.Try, isOpen bool, nameAt func(seat int) text.Message) {
	for _, try := range tries {
		c.Line(describe(c, nameAt(try.Seat), try))
	}
	drawTieBreak(c, tries)
	for _, seat := range t.Seats {
		switch {
		case slices.ContainsFunc(tries, func(try report.Try) bool { return try.Seat == seat }):
		case isOpen:
			c.Line(c.Marked("🏃", text.New("race.lane_going").Nest("Name", nameAt(seat))))
		default:
			c.Line(c.Marked("💤", text.New("contest.lane_idle").Nest("Name", nameAt(seat))))
		}
	}
}

// drawTieBreak explains a win by time that the rounded seconds do not show.
func drawTieBreak(c *engine.Canvas, tries []report.Try) {
	if len(tries) < 2 {
		return
	}
	winner, loser := tries[0], tries[1]
	switch {
	case !loser.Solved, winner.Misses != loser.Misses, winner.Seconds() < loser.Seconds():
	case loser.Hinted && !winner.Hinted:
		c.Small(text.New("contest.hint_time").Int("Seconds", int(hintCost.Seconds())))
	default:
		c.Small(text.New("contest.by_time"))
	}
}

// Line explains an ending that neither player brought about by winning.
func (e Ending) Line() text.Message {
	switch e {
	case ByLot:
		return text.New("contest.by_lot")
	case Tied:
		return text.New("contest.tied")
	case Deserted:
		return text.New("duel.deserted")
	case CalledOff:
		return text.New("contest.called_off")
	}
	return text.Message{}
}

// drawPairHeading starts the private board of one of a pair.
func (m *privateMove) drawPairHeading(c *engine.Canvas) {
	var number text.Message
	if pair := m.stage.Pair; pair.hasScore(m.stage.Rounds) {
		number = text.New("contest.round").Int("Number", pair.Dealt)
	}
	c.Heading(m.board.Puzzle.Title, c.Title(), number)
}

// drawCredits adds what the mover's own board has earned.
func (m *privateMove) drawCredits(c *engine.Canvas) {
	m.board.Status.Seat = m.me.Seat // A replayed board has no status, and would call its finisher a helper.
	m.board.DrawCredits(c)
}

// drawPairResult adds how a puzzle that has ended went for both, and what comes next. It
// returns the button that leads there, if any. A Stage holds no names.
func (m *privateMove) drawPairResult(c *engine.Canvas) []screen.Button {
	pair, me := m.stage.Pair, m.me.Seat
	m.drawCredits(c)
	c.Add(screen.Divider{})
	pair.drawTries(c, m.stage.Tries, false, func(seat int) text.Message {
		if seat == me {
			return text.New("contest.you")
		}
		return text.New("contest.opponent")
	})
	if side := pair.sideOf(me); pair.hasScore(m.stage.Rounds) {
		c.Line(text.New("contest.score").Int("Mine", pair.Score[side]).Int("Theirs", pair.Score[1-side]))
	}
	c.Line(pair.End.Line())

	switch {
	case pair.End == "":
		c.Small(text.New("contest.next_round_here"))
		return []screen.Button{onwardButton(c, text.New("race.next_round"))}
	case pair.Winner == engine.NoSeat:
		c.Accent = screen.Neutral
		return nil
	case pair.Winner != me:
		c.Accent = screen.Lost
		c.Line(text.New("contest.you_lost"))
		return nil
	}
	c.Accent = screen.Won
	if pair.Points > 0 {
		c.Line(c.Marked("🏆", text.New("rps.match.won_with_points").Count(pair.Points)))
	} else {
		c.Line(c.Marked("🏆", text.New("contest.you_won")))
	}
	if pair.IsLast {
		return nil
	}
	c.Small(text.New("tournament.next_match_here"))
	return []screen.Button{onwardButton(c, text.New("tournament.next_match"))}
}
