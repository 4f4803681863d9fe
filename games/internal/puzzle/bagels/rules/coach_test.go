package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"parlor/games/internal/proptest"
	"parlor/games/internal/review/score"
	"parlor/games/internal/review/scoretest"
)

var levels = []Level{HighLow, InOrder, Unordered}

// A strategy chooses a guess, given the secrets that are possible.
type strategy func(random *rand.Rand, possible []int) int

// play returns the rows of one game.
func (choose strategy) play(level Level, secret int, random *rand.Rand) []Row {
	g, possible := &Game{state{Level: level, Secret: secret}}, slices.Clone(level.numbers())
	for !g.Over() {
		if guess, err := g.Parse(level.Format(choose(random, possible))); err == nil {
			g.Play(0, guess)
			possible = slices.DeleteFunc(possible, func(other int) bool { return level.clue(other, guess) != level.clue(secret, guess) })
		}
	}
	return g.View().Rows
}

func coach(level Level) strategy {
	s := newSearch(level)
	return func(_ *rand.Rand, possible []int) int { return s.solve(possible, noLimit).guess }
}

func anyOf(random *rand.Rand, numbers []int) int { return numbers[random.IntN(len(numbers))] }

func TestTheCoachTakesTheFewestGuesses(t *testing.T) {
	for level, want := range map[Level]int{HighLow: 573, InOrder: 2904, Unordered: 3575} {
		total, longest, perfect := 0, 0, coach(level)
		for _, secret := range level.numbers() {
			rows := perfect.play(level, secret, nil)
			if total, longest = total+len(rows), max(longest, len(rows)); rows[len(rows)-1].Guess != secret {
				t.Errorf("level %d: the coach does not find %d", level, secret)
			}
		}
		if t.Logf("level %d: %d guesses in all, and at most %d", level, total, longest); total != want {
			t.Errorf("want %d in all", want)
		}
	}
}

// bruteForce tries every guess at every turn, and shares only the clues with the search.
type bruteForce map[string]int

func (known bruteForce) least(level Level, possible []int) int {
	key := fmt.Sprint(possible)
	if len(possible) > 1 && known[key] == 0 {
		known[key] = math.MaxInt16 // So a guess that tells nothing is never the best.
		least := known[key]
		for _, guess := range level.numbers() {
			least = min(least, known.total(level, possible, guess))
		}
		known[key] = least
	}
	return max(known[key], 1)
}

func (known bruteForce) total(level Level, possible []int, guess int) int {
	groups, total := map[Clue][]int{}, len(possible)
	for _, secret := range possible {
		if clue := level.clue(secret, guess); secret != guess {
			groups[clue] = append(groups[clue], secret)
		}
	}
	for _, group := range groups {
		total += known.least(level, group)
	}
	return total
}

func TestReviewAgreesWithBruteForce(t *testing.T) {
	const fewEnough = 6
	for _, level := range levels {
		known, random := bruteForce{}, proptest.Random(uint64(level))
		for range proptest.Times(4) {
			g, possible := randomGame(level, random), slices.Clone(level.numbers())
			lessons, _ := Review(level, g.View().Rows)
			for i, try := range g.state.Tries {
				got, n := lessons[i], len(possible)
				isTotal := func(mean float64, total int) bool { return int(math.Round(mean*float64(n))) == total }
				if n <= fewEnough {
					least := known.least(level, possible)
					if !isTotal(got.Best, least) || known.total(level, possible, got.Better) != least || !isTotal(got.Chosen, known.total(level, possible, try.Number)) {
						t.Errorf("%+v, guess %d: got %+v, and the least total is %d", g.state, i+1, got, least)
					}
				}
				isProbe := !slices.Contains(possible, try.Number)
				possible = slices.DeleteFunc(possible, func(other int) bool { return level.clue(other, try.Number) != level.clue(g.state.Secret, try.Number) })
				if got.Guess != try.Number || got.Before != n || got.Probe != isProbe || !slices.Equal(got.Left, possible) {
					t.Errorf("%+v, guess %d: got %+v, want %v left of %d", g.state, i+1, got, possible, n)
				}
			}
		}
	}
}

func TestCluesThatNoSecretGivesAreRefused(t *testing.T) {
	if _, ok := Review(HighLow, []Row{{10, Clue(TooHigh)}, {20, Clue(TooLow)}}); ok {
		t.Error("a number below 10 and above 20 was reviewed")
	}
}

func TestScoresOfSimulatedPlayers(t *testing.T) {
	for _, level := range levels {
		player := func(choose strategy) scoretest.Player {
			return func(random *rand.Rand) (costs []score.Costs) {
				lessons, _ := Review(level, choose.play(level, anyOf(random, level.numbers()), random))
				for _, lesson := range lessons {
					costs = append(costs, lesson.Costs)
				}
				return costs
			}
		}
		blind := func(random *rand.Rand, _ []int) int { return anyOf(random, level.numbers()) }
		t.Run(fmt.Sprint("level ", level), func(t *testing.T) {
			scoretest.Check(t, 50, player(coach(level)), player(anyOf), player(blind))
		})
	}
}
