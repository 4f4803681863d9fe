package rules

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// A plan is the best way to play on from a set of possible secrets.
type plan struct {
	// guess is noGuess if the search has shown only that no plan is below total.
	guess int
	// total is the sum, over those secrets, of the guesses that each then takes.
	total int
}

const noGuess, noLimit = -1, math.MaxInt32

// A search finds plans by branch and bound: it gives up on a guess as soon as that
// cannot beat the best so far.
type search struct {
	*tables
	level Level
	// book and found hold plans by the fingerprint of their secrets.
	book, found map[uint64]plan
}

func newSearch(level Level) *search {
	return &search{tables: tablesOf[level](), level: level, book: books()[level], found: map[uint64]plan{}}
}

// solve returns the best plan, or one with a total of limit or more if none is below it.
func (s *search) solve(possible []int, limit int) plan {
	if len(possible) <= 2 {
		return plan{possible[0], s.floor[len(possible)]}
	}
	key := fingerprint(possible)
	if known, ok := s.book[key]; ok {
		return known
	}
	if known, ok := s.found[key]; ok && (known.guess != noGuess || known.total >= limit) {
		return known
	}
	best := plan{noGuess, limit}
	for left := s.candidates(possible, limit); len(left) > 0; {
		// The most promising guess usually rules out most of the others.
		next := slices.MinFunc(left, func(a, b candidate) int { return cmp.Compare(a.estimate, b.estimate) })
		if total := s.follow(possible, next, best.total); total < best.total {
			best = plan{next.guess, total}
		}
		left = slices.DeleteFunc(left, func(c candidate) bool { return c == next || c.floor >= best.total })
	}
	s.found[key] = best
	return best
}

// follow returns a candidate's total, or stops once that has reached the limit.
func (s *search) follow(possible []int, c candidate, limit int) int {
	total := c.floor
	for _, group := range s.split(possible, c.guess) {
		total -= s.floor[len(group)]
		if total += s.solve(group, limit-total).total; total >= limit {
			break
		}
	}
	return total
}

// split groups the secrets that a guess does not win by their clue, the largest group first.
func (s *search) split(possible []int, guess int) [][]int {
	var sizes [clues]int
	for _, secret := range possible {
		sizes[s.clues[guess][secret]]++
	}
	groups, room := make([][]int, clues), make([]int, len(possible))
	for clue, size := range sizes {
		groups[clue], room = room[:0:size], room[size:]
	}
	for _, secret := range possible {
		if clue := s.clues[guess][secret]; secret != guess {
			groups[clue] = append(groups[clue], secret)
		}
	}
	groups = slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
	slices.SortFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	return groups
}

// estimateUnit is one guess, in an estimate.
const estimateUnit = 1000

// A candidate is a guess, rated by the sizes of the groups that it leaves.
type candidate struct {
	guess int
	// Its total is never below floor, and is usually near estimate.
	floor, estimate int
	// tells is false if every secret gives the same clue.
	tells bool
}

func (s *search) rate(possible []int, guess int) candidate {
	var sizes [math.MaxUint8 + 1]uint8 // No guess leaves more than 252 secrets.
	var floor, estimate, size int
	row, growth := &s.clues[guess], &s.growth
	for _, secret := range possible {
		if secret != guess {
			size = int(sizes[row[secret]])
			sizes[row[secret]]++
			floor, estimate = floor+growth[size].floor, estimate+growth[size].estimate
		}
	}
	return candidate{guess, len(possible) + floor, len(possible)*estimateUnit + estimate, size+1 < len(possible)}
}

// candidates returns the guesses that may give a total below limit.
func (s *search) candidates(possible []int, limit int) (worth []candidate) {
	// With a guess that cannot win, every secret takes at least two.
	unbeatenByProbes := 2 * len(possible)
	for _, guess := range possible {
		if c := s.rate(possible, guess); c.floor <= unbeatenByProbes {
			worth = append(worth, c)
		}
	}
	if worth != nil || limit <= unbeatenByProbes {
		return worth
	}
	for _, guess := range s.level.distinctGuesses(possible) {
		switch c := s.rate(possible, guess); {
		case c.floor == unbeatenByProbes:
			return []candidate{c}
		case c.tells && c.floor < limit:
			worth = append(worth, c)
		}
	}
	return worth
}

// fingerprint stands for a set of numbers, in any order. It is saved in the book.
func fingerprint(numbers []int) (sum uint64) {
	for _, number := range numbers {
		x := uint64(number+1) * 0x9e3779b97f4a7c15 // This is the mixer of SplitMix64.
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		sum += x ^ x>>31
	}
	return sum
}

// tables hold what a search asks for most often.
type tables struct {
	// clues are by guess, then secret.
	clues [][1000]uint8
	// floor is the least total that so many secrets can have.
	floor []int
	// growth is what one more secret adds to the floor and estimate of a group of that size.
	growth [math.MaxUint8 + 1]struct{ floor, estimate int }
}

var tablesOf = map[Level]func() *tables{
	HighLow:   sync.OnceValue(func() *tables { return newTables(HighLow, 2, 2.6) }),
	InOrder:   sync.OnceValue(func() *tables { return newTables(InOrder, 23, 8.7) }),
	Unordered: sync.OnceValue(func() *tables { return newTables(Unordered, 8, 5.2) }),
}

// newTables is given how many clues a wrong guess can get, and by about how much a
// good guess divides the secrets.
func newTables(level Level, wrongClues int, division float64) *tables {
	numbers := level.numbers()
	t := &tables{clues: make([][1000]uint8, slices.Max(numbers)+1), floor: []int{0}}
	for _, guess := range numbers {
		for _, secret := range numbers {
			t.clues[guess][secret] = uint8(level.clue(secret, guess))
		}
	}
	// At best one secret takes one guess, one for each clue takes two, and so on.
	for guesses, room := 1, 1; len(t.floor) <= len(t.growth); guesses, room = guesses+1, room*wrongClues {
		for range room {
			t.floor = append(t.floor, t.floor[len(t.floor)-1]+guesses)
		}
	}
	estimate := func(n int) int {
		return max(t.floor[n]*estimateUnit, int(float64(n*estimateUnit)*(1+math.Log(float64(max(n, 1)))/math.Log(division))))
	}
	for n := range t.growth {
		t.growth[n].floor, t.growth[n].estimate = t.floor[n+1]-t.floor[n], estimate(n+1)-estimate(n)
	}
	return t
}
