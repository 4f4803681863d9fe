package rules

import (
	"slices"
	"unicode"
)

// What can stand beside a letter, apart from another.
const (
	// edge is a space, or an end of the word.
	edge = mostLetters + iota
	anything
)

// letterPairs counts how often one letter follows another in a language's words.
type letterPairs [anything + 1][anything + 1]float64

func countPairs(alphabet []rune, words []string) *letterPairs {
	pairs := new(letterPairs)
	for _, word := range words {
		before := edge
		for _, r := range word + " " {
			letter := slices.Index(alphabet, unicode.ToUpper(r))
			if letter < 0 && unicode.IsLetter(r) {
				continue // It has an accent, and is rare enough to pass over.
			} else if letter < 0 {
				letter = edge
			}
			pairs[before][letter]++
			pairs[before][anything]++
			pairs[anything][letter]++
			before = letter
		}
	}
	return pairs
}

// missChances returns the chance, for each letter, that none of the board's blanks holds it.
func (p *letterPairs) missChances(t Trail, b moment) []float64 {
	at := func(i int) int {
		if i < 0 || i == t.Size || t.Gaps>>i&1 != 0 {
			return edge
		}
		if step := slices.IndexFunc(b.steps, func(s Step) bool { return s.revealed>>i&1 != 0 }); step >= 0 {
			return b.steps[step].Letter
		}
		return anything
	}
	chances := slices.Repeat([]float64{1}, len(b.alphabet))
	for i := range t.Size {
		if at(i) != anything {
			continue
		}
		weights, sum := make([]float64, len(chances)), 0.0
		for letter := range weights {
			if b.untried>>letter&1 != 0 {
				// A pair that no word has is unlikely, but not impossible.
				weights[letter] = (p[at(i-1)][letter] + 1) * (p[letter][at(i+1)] + 1) / (p[anything][letter] + float64(len(weights)))
				sum += weights[letter]
			}
		}
		for letter, weight := range weights {
			if weight > 0 {
				chances[letter] *= 1 - weight/sum
			}
		}
	}
	return chances
}
