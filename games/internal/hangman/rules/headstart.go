package rules

import (
	"math"
	"math/rand/v2"
	"slices"

	"parlor/games/internal/letters"
)

const headstartMinLetters = 4

// Headstart starts a game with part of the word showing, and a life for each
// distinct letter. It hides letters that occur once; in a word that does not
// suit, it goes on to hide whole groups of a repeated letter.
func Headstart(word Word, random *rand.Rand) *Game {
	keys := letters.Keys(word.Text)
	once, repeated := byOccurrence(keys)
	for _, group := range [][]string{once, repeated} {
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	}

	given := slices.Concat(once, repeated)
	lives := len(given)
	for toHide := hiddenPositions(len(keys)); toHide > 0; given = given[1:] {
		toHide -= occurrences(keys, given[0])
	}
	slices.Sort(given)
	return restore(state{Word: word, Lives: lives, Given: given})
}

// SuitsHeadstart reports whether text is a single word, long enough, with
// enough letters that occur once.
func SuitsHeadstart(text string) bool {
	keys := letters.Keys(text)
	once, _ := byOccurrence(keys)
	return len(keys) >= headstartMinLetters && len(once) >= hiddenPositions(len(keys)) && len(keys) == len(letters.Split(text))
}

func hiddenPositions(n int) int { return n - int(math.RoundToEven(float64(45*n)/100)) }

// byOccurrence sorts the distinct letters into those that occur once and the rest.
func byOccurrence(keys []string) (once, repeated []string) {
	for _, letter := range keys {
		switch {
		case occurrences(keys, letter) == 1:
			once = append(once, letter)
		case !slices.Contains(repeated, letter):
			repeated = append(repeated, letter)
		}
	}
	return once, repeated
}

func occurrences(keys []string, letter string) int {
	n := 0
	for _, key := range keys {
		if key == letter {
			n++
		}
	}
	return n
}
