package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Lesson is the coach's judgement of one guess.
type Lesson struct {
	Guess int
	// Before and After count the numbers that could still be the secret.
	Before, After int
	// RuledOut marks a guess that earlier clues had shown to be wrong.
	RuledOut bool
	// Best is a guess that leaves the fewest numbers, on average.
	Best int
}

// Review judges each guess by what was known when it was made.
func Review(level Level, rows []Row) []Lesson {
	all := level.numbers()
	possible := slices.Clone(all)
	lessons := make([]Lesson, len(rows))
	for i, row := range rows {
		// Of equally good guesses, prefer one that could win, and the player's own.
		guesses := slices.Concat([]int{row.Guess}, possible, all)
		ruledOut := !slices.Contains(possible, row.Guess)
		if ruledOut {
			guesses = guesses[1:]
		}
		lessons[i] = Lesson{Guess: row.Guess, Before: len(possible), RuledOut: ruledOut, Best: level.best(possible, guesses)}
		possible = slices.DeleteFunc(possible, func(secret int) bool { return level.clue(secret, row.Guess) != row.Clue })
		lessons[i].After = len(possible)
	}
	return lessons
}

// best returns the first of guesses that minimises the expected number of
// secrets left. A win leaves none.
func (l Level) best(possible, guesses []int) int {
	best, least := 0, math.MaxInt
	for _, guess := range guesses {
		var groups [clues]int
		for _, secret := range possible {
			if secret != guess {
				groups[l.clue(secret, guess)]++
			}
		}
		left := 0
		for _, size := range groups {
			left += size * size
		}
		if left < least {
			best, least = guess, left
		}
	}
	return best
}

// packedRow is the width of a row in base 36: a guess times clues, plus its clue.
const packedRow = 3

// Pack writes a game's public history as a short text, so that a button can
// carry it after the game is gone.
func Pack(level Level, rows []Row) string {
	var packed strings.Builder
	packed.WriteString(strconv.Itoa(int(level)))
	for _, row := range rows {
		fmt.Fprintf(&packed, "%0*s", packedRow, strconv.FormatInt(int64(row.Guess*clues+int(row.Clue)), 36))
	}
	return packed.String()
}

// Unpack reads what Pack wrote.
func Unpack(packed string) (level Level, rows []Row, ok bool) {
	if len(packed)%packedRow != 1 {
		return 0, nil, false
	}
	level = Level(packed[0] - '0')
	for text := range slices.Chunk([]byte(packed[1:]), packedRow) {
		n, err := strconv.ParseUint(string(text), 36, 16)
		row := Row{Guess: int(n / clues), Clue: Clue(n % clues)}
		if err != nil || !level.allows(row.Guess) {
			return 0, nil, false
		}
		rows = append(rows, row)
	}
	return level, rows, level.Valid() && len(rows) <= level.Guesses()
}
