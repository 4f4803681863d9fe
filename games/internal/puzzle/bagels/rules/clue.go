package rules

import "slices"

// A Mark is one word of a clue.
type Mark int

// The marks of levels 2 and 3, then those of level 1.
const (
	Bagels Mark = iota
	Pico
	Fermi
	TooLow
	TooHigh
	Correct
)

// A Clue answers a guess. At levels 2 and 3 it is three marks, as the digits of
// a number in base 3; at level 1 it is one mark.
type Clue int

// clues is how many different clues there can be.
const clues = 27

func (l Level) clue(secret, guess int) Clue {
	if l == HighLow {
		switch {
		case guess < secret:
			return Clue(TooLow)
		case guess > secret:
			return Clue(TooHigh)
		}
		return Clue(Correct)
	}

	var marks [3]Mark
	s := digits(secret)
	for i, digit := range digits(guess) {
		switch digit {
		case s[i]:
			marks[i] = Fermi
		case s[0], s[1], s[2]:
			marks[i] = Pico
		}
	}
	if l == Unordered {
		// Best first. The coach asks for a million clues, and sorting would be most of its time.
		best, worst := max(marks[0], marks[1], marks[2]), min(marks[0], marks[1], marks[2])
		marks = [3]Mark{best, marks[0] + marks[1] + marks[2] - best - worst, worst}
	}
	return Clue(marks[0]*9 + marks[1]*3 + marks[2])
}

// fitting returns the secrets that would have given these clues, in order.
func (l Level) fitting(rows []Row) []int {
	return slices.DeleteFunc(slices.Clone(l.numbers()), func(secret int) bool {
		return slices.ContainsFunc(rows, func(row Row) bool { return l.clue(secret, row.Guess) != row.Clue })
	})
}

// Marks spells out a clue.
func (l Level) Marks(clue Clue) []Mark {
	if l == HighLow {
		return []Mark{Mark(clue)}
	}
	marks := []Mark{Mark(clue / 9), Mark(clue / 3 % 3), Mark(clue % 3)}
	if absent := slices.Index(marks, Bagels); l == Unordered && absent >= 0 {
		return marks[:max(absent, 1)]
	}
	return marks
}
