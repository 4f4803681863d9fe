package rules

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/letters"
)

const headstartMinLetters = 4

// Headstart starts a game with part of the word showing, and a life for each
// distinct letter. It hides letters that occur once; in a word that does not
// suit, it goes on to hide whole groups of a repeated letter.
func Headstart(word Word, random *rand.Rand) *Game {
	keys := keysOf(word.spell(word.Text))
	once, repeated := byOccurrence(keys)
	for _, group := range [][]string{once, repeated} {
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	}

	all := slices.Concat(once, repeated)
	given := all
	for toHide := hiddenPositions(len(keys)); toHide > 0; given = given[1:] {
		toHide -= occurrences(keys, given[0])
	}
	// A given S could not be guessed, and so could not reveal a hidden ß.
	hidden := all[:len(all)-len(given)]
	given = slices.DeleteFunc(given, func(letter string) bool {
		return slices.ContainsFunc(hidden, func(character string) bool { return strings.Contains(character, letter) })
	})
	slices.Sort(given)
	return restore(state{Word: word, Version: version, Lives: len(all), Given: given})
}

// SuitsHeadstart reports whether text is a single word, long enough, with
// enough letters that occur once.
func SuitsHeadstart(text string) bool {
	// A whole pack may be searched, and spelling is slow.
	if strings.Contains(text, " ") || utf8.RuneCountInString(text) < headstartMinLetters {
		return false
	}
	cells := letters.Alphabet("").Spell(text) // More letters of their own could only help.
	keys := keysOf(cells)
	once, _ := byOccurrence(keys)
	return len(keys) >= headstartMinLetters && len(once) >= hiddenPositions(len(keys)) && len(keys) == len(cells)
}

func keysOf(cells []letters.Cell) []string {
	keys := make([]string, 0, len(cells))
	for _, cell := range cells {
		if cell.Key != "" {
			keys = append(keys, cell.Key)
		}
	}
	return keys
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
