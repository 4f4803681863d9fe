package round

import (
	"math"
	"time"

	"parlor/games/engine"
	"parlor/games/text"
)

// These keep one person from using up the lives that everybody shares.
const (
	// opening is the time in which a player who did not start a round may spend
	// only half of its lives.
	opening = time.Minute
	// crowdWindow is how long after somebody's guess the others count as a crowd.
	crowdWindow = time.Minute
	// missWait is what each of their misses makes a player wait in a crowd.
	missWait = 5 * time.Second
)

// checkPace refuses a guess that comes too soon. It refuses a right one too, or
// waiting would be a free way to test guesses.
func (r *Round) checkPace(t *engine.Turn, seat int) error {
	if r.Unpaced {
		return nil
	}
	var mover Guesser
	crowd := false
	for _, g := range r.Guessers {
		if g.Seat == seat {
			mover = g
		} else {
			crowd = crowd || t.Left(g.Last, crowdWindow) > 0
		}
	}
	var afterMiss, afterHalf time.Duration
	if crowd && mover.Missed {
		afterMiss = t.Left(mover.Last, time.Duration(mover.Misses)*missWait)
	}
	if !t.IsHost() && mover.Misses >= r.State.Lives()/2 {
		afterHalf = t.Left(r.Began, opening)
	}
	switch seconds := int(math.Ceil(max(afterMiss, afterHalf).Seconds())); {
	case afterHalf > 0:
		return text.New("round.half_spent").Count(seconds).Err()
	case afterMiss > 0:
		return text.New("round.cooldown").Count(seconds).Err()
	}
	return nil
}
