package race

import (
	"slices"
	"strconv"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/lobby"
	"parlor/games/internal/round"
	"parlor/games/text"
)

const (
	// volleyTime is how close together a team's guesses count as made at once. It
	// is long enough for a miss to reach a teammate's board, and for them to notice it.
	volleyTime = 4 * time.Second
	// missesRoom is how much of a team's board may go to who has missed.
	missesRoom = 200
)

// teammatesMisses counts the misses on the board that are not the mover's.
func (m *privateMove) teammatesMisses() (misses int) {
	for _, g := range m.board.Guessers {
		if g.Seat != m.me.Seat {
			misses += g.Misses
		}
	}
	return misses
}

// checkVolley refuses a guess that was made without seeing a teammate's recent miss,
// so that guesses made at once cost one life between them. It refuses a right one
// too, or a volley would be a free way to test guesses.
func (m *privateMove) checkVolley(typed string) error {
	justMissed := func(g round.Guesser) bool {
		return g.Seat != m.me.Seat && g.Misses > 0 && m.t.Left(g.Last, volleyTime) > 0
	}
	if m.teammatesMisses() <= m.ticket.Value.MissesSeen || !slices.ContainsFunc(m.board.Guessers, justMissed) {
		return nil
	}
	if _, err := m.board.State.Parse(m.t.Env, typed); err != nil {
		return err
	}
	return text.New("race.teammate_just_missed").Err()
}

// catchUpWithTeam notes what the mover is about to see of their teammates' guesses.
// A card holds no names, so it asks the match for theirs.
func (m *privateMove) catchUpWithTeam() {
	if m.me.Team == lobby.NoTeam || !m.isIn {
		return
	}
	if slices.ContainsFunc(m.board.Guessers, func(g round.Guesser) bool { return g.Seat != m.me.Seat }) {
		m.loadHeat()
	}
	if misses := m.teammatesMisses(); misses != m.ticket.Value.MissesSeen {
		m.ticket.Value.MissesSeen = misses
		m.ticket.Keep(m.t, m.t.Now.Add(keptFor))
	}
}

// teammateAt returns a teammate's name, which is not known once the night has ended.
func teammateAt(c *engine.Canvas, seat int) text.Message {
	if c.PlayerAt(seat).ID == 0 {
		return text.New("race.teammate")
	}
	return c.NameAt(seat)
}

// drawMisses adds who has spent the team's lives, once a teammate has spent one.
func (m *privateMove) drawMisses(c *engine.Canvas) {
	if m.teammatesMisses() == 0 || m.stage.Over {
		return
	}
	var counts []string
	for _, g := range m.board.Guessers {
		if g.Misses > 0 {
			counts = append(counts, c.Say(teammateAt(c, g.Seat))+" "+strconv.Itoa(g.Misses))
		}
	}
	c.List(counts, missesRoom, func(list text.Message) text.Message { return text.New("race.misses_by").Nest("Names", list) })
}

// Members returns the seats of those who have played for a team, or were there to.
func (r *Race) Members(team int) (seats []int) {
	for _, racer := range r.Racers {
		if racer.Side() == team && (!racer.Away || racer.Earned > 0) {
			seats = append(seats, racer.Seat)
		}
	}
	return seats
}
