// Package score turns what each guess of a game cost into its skill and its luck.
package score

import "math"

// Most is the highest score. The lowest is 0.
const Most = 99

// Costs weigh one guess, in what its puzzle counts: guesses, or misses. A cost is the
// mean cost of the rest of the game over the secrets that were still possible, this
// guess included, if the coach makes the later ones.
type Costs struct {
	// Best is the cost of the coach's guess, Chosen of the player's, and Blind of a
	// guess made at random.
	Best, Chosen, Blind float64
	// Actual is Chosen, once it is known how the guess turned out.
	Actual float64
	// Luckiest is how much luck must save in a game to score Most.
	Luckiest float64
}

// rounding is less than any real difference between two costs.
const rounding = 1e-9

// IsBest reports whether no guess was better.
func (c Costs) IsBest() bool { return c.Chosen-c.Best < rounding }

// Skill is Most for the coach's guesses, and 0 for those that are no better than blind
// ones. It does not look at how they turned out. A guess weighs as much as was at stake.
func Skill(guesses ...Costs) int {
	var lost, atStake float64
	for _, c := range guesses {
		lost += c.Chosen - c.Best
		atStake += max(c.Blind, c.Chosen) - c.Best
	}
	if lost < rounding {
		return Most
	}
	return min(scaled(1-lost/atStake), Most-1)
}

// Luck is in the middle if the guesses turned out as they would on average. Any guess,
// good or bad, is expected to do just that, so luck does not follow from skill.
func Luck(guesses ...Costs) int {
	var saved float64
	for _, c := range guesses {
		saved += (c.Chosen - c.Actual) / c.Luckiest
	}
	return scaled((1 + saved + rounding) / 2)
}

func scaled(share float64) int { return int(math.Round(Most * min(max(share, 0), 1))) }
