package rules

import (
	"slices"

	"parlor/games/internal/review/score"
)

// A Lesson is the coach's judgement of one guess.
type Lesson struct {
	score.Costs
	Guess int
	// Better wins in the fewest guesses on average. It is Guess, if that is as good as any.
	Better int
	// Before counts the numbers that could be the secret, and Left are those that
	// still could after the clue.
	Before int
	Left   []int
	// Probe marks a guess that earlier clues had ruled out.
	Probe bool
}

// luckiest is the most at level 1, where games differ the most in length.
var luckiest = map[Level]float64{HighLow: 5, InOrder: 2, Unordered: 2}

// Review judges each guess by what was known when it was made. It reports false if
// no secret gives these clues.
func Review(level Level, rows []Row) (lessons []Lesson, ok bool) {
	left := level.fitting(rows)
	if len(left) == 0 {
		return nil, false
	}
	var guesses []int
	for _, row := range rows {
		guesses = append(guesses, row.Guess)
	}
	// The search works on the renamed game, which is the one that the book has.
	names, s := level.lowestRenaming(guesses), newSearch(level)
	renamed := names.all(level.numbers())
	// Any secret that fits gives the same clues, and so stands in for the real one.
	secret := names.to(left[0])
	for i, guess := range guesses {
		lesson := s.judge(slices.Sorted(slices.Values(names.all(level.fitting(rows[:i])))), names.to(guess), secret)
		lesson.Guess, lesson.Left = guess, level.fitting(rows[:i+1])
		lesson.Better = level.numbers()[slices.Index(renamed, lesson.Better)]
		lessons = append(lessons, lesson)
	}
	return lessons, true
}

func (s *search) judge(possible []int, guess, secret int) Lesson {
	lesson := Lesson{Before: len(possible), Probe: !slices.Contains(possible, guess)}
	best, chosen := s.solve(possible, noLimit), len(possible)
	lesson.Actual, lesson.Luckiest = 1, luckiest[s.level]
	for _, group := range s.split(possible, guess) {
		total := s.solve(group, noLimit).total
		if chosen += total; slices.Contains(group, secret) {
			lesson.Actual = 1 + float64(total)/float64(len(group))
		}
	}
	if chosen == best.total {
		best = plan{guess, chosen}
	}
	n := float64(len(possible))
	lesson.Better, lesson.Best, lesson.Chosen = best.guess, float64(best.total)/n, float64(chosen)/n
	lesson.Blind = lesson.Best + s.blindLoss(possible)/n
	return lesson
}

// blindLoss estimates how much a guess at random adds to the best total. To search
// after every guess would take too long.
func (s *search) blindLoss(possible []int) float64 {
	sum, least := 0, noLimit
	for _, guess := range s.level.numbers() {
		estimate := s.rate(possible, guess).estimate
		sum, least = sum+estimate, min(least, estimate)
	}
	return (float64(sum)/float64(len(s.level.numbers())) - float64(least)) / estimateUnit
}
