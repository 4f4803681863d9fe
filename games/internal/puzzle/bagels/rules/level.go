package rules

import (
	"fmt"
	"slices"
	"strconv"
)

// A Level is 1, 2 or 3.
type Level int

// The levels, by the clues that they give.
const (
	HighLow Level = 1 + iota
	InOrder
	Unordered
)

// Valid reports whether l is one of the levels.
func (l Level) Valid() bool { return l >= HighLow && l <= Unordered }

// Guesses returns how many guesses a game has.
func (l Level) Guesses() int {
	if l == Unordered {
		return 10
	}
	return 7
}

// Format writes a number as players see it, leading zero included.
func (l Level) Format(number int) string {
	if l == HighLow {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%03d", number)
}

// allows reports whether number can be a secret, or a guess.
func (l Level) allows(number int) bool {
	if l == HighLow {
		return number >= 1 && number <= 99
	}
	d := digits(number)
	return number >= 0 && number <= 999 && d[0] != d[1] && d[0] != d[2] && d[1] != d[2]
}

// numbers returns all that the level allows, in order. The slice is shared.
func (l Level) numbers() []int { return allowed[l] }

var allowed = func() (numbers [Unordered + 1][]int) {
	for level := HighLow; level.Valid(); level++ {
		for number := range 1000 {
			if level.allows(number) {
				numbers[level] = append(numbers[level], number)
			}
		}
	}
	return numbers
}()

func digits(number int) [3]int { return [3]int{number / 100, number / 10 % 10, number % 10} }

func hasDigit(number, digit int) bool {
	d := digits(number)
	return slices.Contains(d[:], digit)
}
