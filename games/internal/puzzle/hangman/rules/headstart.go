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
	cells := word.spell(word.Text)
	once, repeated, counts := byOccurrence(cells)
	for _, group := range [][]string{once, repeated} {
		random.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	}

	all := slices.Concat(once, repeated)
	given := all
	for toHide := hiddenPositions(countLetters(cells)); toHide > 0; given = given[1:] {
		toHide -= counts[given[0]]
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
	once, _, _ := byOccurrence(cells)
	return countLetters(cells) == len(cells) && len(cells) >= headstartMinLetters && len(once) >= hiddenPositions(len(cells))
}

// hiddenPositions leaves about 45% of a word's letters showing.
func hiddenPositions(n int) int { return n - int(math.RoundToEven(float64(45*n)/100)) }

// byOccurrence sorts the distinct letters into those that occur once and the rest, in the
// word's order. It also counts how often each occurs.
func byOccurrence(cells []letters.Cell) (once, repeated []string, counts map[string]int) {
	counts = map[string]int{}
	for _, cell := range cells {
		counts[cell.Key]++
	}
	for _, cell := range cells {
		switch {
		case cell.Key == "":
		case counts[cell.Key] == 1:
			once = append(once, cell.Key)
		case !slices.Contains(repeated, cell.Key):
			repeated = append(repeated, cell.Key)
		}
	}
	return once, repeated, counts
}
