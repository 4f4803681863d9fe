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
	// volleyTime is how close together a team's guesses count as made at once.
	volleyTime = 10 * time.Second
	// missesRoom is how much of a team's board may go to who has missed.
	missesRoom = 200
)

// teammatesMisses counts the misses on the board that are not the mover's.
func (v *visit) teammatesMisses() (misses int) {
	for _, g := range v.board.Guessers {
		if g.Seat != v.me.Seat {
			misses += g.Misses
		}
	}
	return misses
}

// checkVolley refuses a guess that was made without seeing a teammate's recent miss,
// so that guesses made at once cost one life between them. It refuses a right one
// too, or a volley would be a free way to test guesses.
func (v *visit) checkVolley(typed string) error {
	justMissed := func(g round.Guesser) bool {
		return g.Seat != v.me.Seat && g.Misses > 0 && v.t.Left(g.Last, volleyTime) > 0
	}
	if v.teammatesMisses() <= v.ticket.Value.MissesSeen || !slices.ContainsFunc(v.board.Guessers, justMissed) {
		return nil
	}
	if _, err := v.board.State.Parse(v.t.Env, typed); err != nil {
		return err
	}
	return text.New("race.teammate_just_missed").Err()
}

// catchUpWithTeam notes what the mover is about to see of their teammates' guesses.
// A card holds no names, so it asks the match for theirs.
func (v *visit) catchUpWithTeam() {
	if v.me.Team == lobby.NoTeam || !v.isIn {
		return
	}
	if slices.ContainsFunc(v.board.Guessers, func(g round.Guesser) bool { return g.Seat != v.me.Seat }) {
		v.takeUp()
	}
	if misses := v.teammatesMisses(); misses != v.ticket.Value.MissesSeen {
		v.ticket.Value.MissesSeen = misses
		v.ticket.Keep(v.t, v.t.Now.Add(keptFor))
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
func (v *visit) drawMisses(c *engine.Canvas) {
	if v.teammatesMisses() == 0 || v.stage.Over {
		return
	}
	var counts []string
	for _, g := range v.board.Guessers {
		if g.Misses > 0 {
			counts = append(counts, c.Say(teammateAt(c, g.Seat))+" "+strconv.Itoa(g.Misses))
		}
	}
	c.List(counts, missesRoom, func(list text.Message) text.Message { return text.New("race.misses_by").Nest("Names", list) })
}
