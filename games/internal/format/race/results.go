package race

import (
	"cmp"
	"slices"
	"time"

	"parlor/games/engine"
	"parlor/games/internal/report"
	"parlor/games/internal/round"
)

const (
	// solvePoints go to each side that solves a round, with 1 for each side that it beat.
	solvePoints = 3
	// hintCost is added to the time of a side that took the hint.
	hintCost = 20 * time.Second
)

// finish records a board that has ended, and pays for it as for any game.
func (r *Race) finish(t *engine.Turn, board *round.Round) {
	for _, try := range report.Tries(t, board) {
		// Boards may subtract different times for one outage. A later finish must not rank as faster.
		if len(r.Tries) > 0 && !r.OwnClocks {
			try.Millis = max(try.Millis, r.Tries[len(r.Tries)-1].Millis)
		}
		r.Tries = append(r.Tries, try)
	}
	board.Report(t)
	for _, g := range board.Guessers {
		if racer := r.racer(g.Seat); racer != nil && r.Teams > 0 {
			racer.Earned += board.State.Points(g.Seat)
		}
	}
}

// results returns a try for each side that is done, best first. Its Seat is the side.
func (r *Race) results() (results []report.Try) {
	for _, try := range r.Tries {
		if r.Teams > 0 {
			try.Seat = r.racer(try.Seat).Side()
		}
		// The members of a team finish together.
		if last := len(results) - 1; last >= 0 && results[last].Seat == try.Seat {
			results[last].Misses += try.Misses
		} else {
			results = append(results, try)
		}
	}
	slices.SortStableFunc(results, func(a, b report.Try) int {
		switch {
		case a.Solved == b.Solved:
			return cmp.Or(a.Misses-b.Misses, rankedMillis(a)-rankedMillis(b))
		case a.Solved:
			return -1
		}
		return 1
	})
	return results
}

func rankedMillis(try report.Try) int {
	if try.Hinted {
		return try.Millis + int(hintCost.Milliseconds())
	}
	return try.Millis
}

func (r *Race) doneSides() map[int]bool {
	done := make(map[int]bool, len(r.Tries))
	for _, result := range r.results() {
		done[result.Seat] = true
	}
	return done
}

// going returns the sides that are not done, in order.
func (r *Race) going() (sides []int) {
	done := r.doneSides()
	for _, racer := range r.Racers {
		if !racer.Away && !done[racer.Side()] {
			sides = append(sides, racer.Side())
		}
	}
	slices.Sort(sides)
	return slices.Compact(sides)
}

// dropVacantStandings takes players who are gone off the standings. A team always stays.
func (r *Race) dropVacantStandings(t *engine.Turn) {
	if r.Teams == 0 {
		r.Standings = r.Standings.WithoutVacant(t)
	}
}

// endBoards ends the boards that are still going, and returns the sides that have guessed.
func (r *Race) endBoards(t *engine.Turn, stage Stage) map[int]bool {
	done := r.doneSides()
	for _, racer := range r.Racers {
		if done[racer.Side()] {
			continue
		}
		board := recallGuesses(t, stage, t.PlayerAt(racer.Seat).ID, racer.Team).Value.replay(t, stage)
		if len(board.Guessers) > 0 {
			done[racer.Side()] = true
			board.State.Abandon()
			r.finish(t, &board)
		}
	}
	return done
}

// Close ends a night's round, scores it and returns its tries. A side that made no guess
// is away from now on, if it has had its chance: the time has run out, or another side
// has finished.
func (r *Race) Close(t *engine.Turn, stage Stage, timedOut bool) []report.Try {
	hadChance := timedOut || len(r.Tries) > 0
	guessed := r.endBoards(t, stage)
	for i, racer := range r.Racers {
		if hadChance && !racer.Away && !guessed[racer.Side()] {
			r.goOnWithout(t, &r.Racers[i])
		}
	}

	results := r.results()
	gains := make([]round.Score, len(results))
	for i, result := range results {
		gains[i].Seat = result.Seat
		if result.Solved {
			gains[i].Points = solvePoints + len(results) - 1 - i
		}
	}
	r.Standings = r.Standings.After(gains)
	r.dropVacantStandings(t)
	return r.Tries
}
