package rules

import "slices"

// A renaming swaps digits for each other, and places for each other. At levels 2 and 3
// a game is the same game after it. The zero renaming changes nothing.
type renaming struct {
	// digits lists the old digits in the order of their new names, and places likewise.
	digits []int
	places [3]int
}

func (r renaming) to(number int) (renamed int) {
	if r.digits == nil {
		return number
	}
	for _, place := range r.places {
		renamed = 10*renamed + slices.Index(r.digits, digits(number)[place])
	}
	return renamed
}

func (r renaming) all(numbers []int) []int {
	renamed := make([]int, len(numbers))
	for i, number := range numbers {
		renamed[i] = r.to(number)
	}
	return renamed
}

// lowestRenaming makes each guess in turn as low as it can be, so that the first is
// 012. The book has only games that open so.
func (l Level) lowestRenaming(guesses []int) (best renaming) {
	if l == HighLow {
		return best
	}
	for _, places := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		r := renaming{places: places}
		name := func(digit int) {
			if !slices.Contains(r.digits, digit) {
				r.digits = append(r.digits, digit)
			}
		}
		for _, guess := range guesses {
			for _, place := range places {
				name(digits(guess)[place])
			}
		}
		for digit := range 10 {
			name(digit)
		}
		if best.digits == nil || slices.Compare(r.all(guesses), best.all(guesses)) < 0 {
			best = r
		}
	}
	return best
}

// distinctGuesses leaves out each guess that differs from a lower one only in digits
// that the possible secrets treat alike.
func (l Level) distinctGuesses(possible []int) []int {
	if l == HighLow {
		return l.numbers()
	}
	var isPossible [10][10][10]bool
	for _, number := range possible {
		d := digits(number)
		isPossible[d[0]][d[1]][d[2]] = true
	}
	areAlike := func(a, b int) bool {
		swap := [10]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
		swap[a], swap[b] = b, a
		return !slices.ContainsFunc(possible, func(number int) bool {
			d := digits(number)
			return !isPossible[swap[d[0]]][swap[d[1]]][swap[d[2]]]
		})
	}
	// lower holds, for each digit, a bit for each lower digit that is like it.
	var lower [10]int
	for a := range 10 {
		for b := range a {
			if areAlike(a, b) {
				lower[a] |= 1 << b
			}
		}
	}
	distinct := make([]int, 0, len(l.numbers()))
	for _, guess := range l.numbers() {
		if d := digits(guess); lower[d[0]] == 0 && lower[d[1]]&^(1<<d[0]) == 0 && lower[d[2]]&^(1<<d[0]|1<<d[1]) == 0 {
			distinct = append(distinct, guess)
		}
	}
	return distinct
}
