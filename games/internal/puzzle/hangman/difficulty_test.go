package hangman

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
)

var difficulties = []string{"easy", "medium", "hard"}

// spelled is a word as the simulated players see it: a letter for each place on the
// board, and "" for a space or a mark.
type spelled struct {
	text    string
	letters []string
}

func spellAll(language text.Language, texts []string) (list []spelled) {
	for _, text := range texts {
		word := spelled{text: text}
		for _, cell := range letters.Alphabet(language.Alphabet()).Spell(text) {
			word.letters = append(word.letters, cell.Key)
		}
		list = append(list, word)
	}
	return list
}

// commonestFirst orders the untried letters by how many of the words have them.
func commonestFirst(list []spelled, tried []string) []string {
	count := map[string]int{}
	for _, word := range list {
		for i, letter := range word.letters {
			if slices.Index(word.letters, letter) == i && !slices.Contains(tried, letter) {
				count[letter]++
			}
		}
	}
	return slices.SortedFunc(maps.Keys(count), func(a, b string) int { return cmp.Or(count[b]-count[a], cmp.Compare(a, b)) })
}

// solve notes the misses of a player who knows the list, and tries the letter that the
// most fitting words have. The first guess is "", which shows the word's shape.
func solve(fitting []spelled, tried []string, missed int, misses map[string]int) {
	guess := tried[len(tried)-1]
	byBoard := map[string][]spelled{}
	for _, word := range fitting {
		board := []byte(strings.Repeat("_", len(word.letters)))
		for i, letter := range word.letters {
			if letter == guess {
				board[i] = '*'
			}
		}
		byBoard[string(board)] = append(byBoard[string(board)], word)
	}
	for board, left := range byBoard {
		missed := missed
		if guess != "" && !strings.Contains(board, "*") {
			missed++
		}
		if untried := commonestFirst(left, tried); len(left) > 1 && len(untried) > 0 {
			solve(left, append(slices.Clone(tried), untried[0]), missed, misses)
			continue
		}
		for _, word := range left {
			misses[word.text] = missed
		}
	}
}

// missesInOrder returns the misses of a player who tries the letters in one fixed order.
func missesInOrder(list []spelled) map[string]int {
	order, misses := commonestFirst(list, []string{""}), map[string]int{}
	for _, word := range list {
		missed := 0
		for _, letter := range order {
			if slices.Contains(word.letters, letter) {
				misses[word.text] = missed
			} else {
				missed++
			}
		}
	}
	return misses
}

// With -v this prints the figures of docs/dictionary.md.
func TestMissesRiseWithDifficulty(t *testing.T) {
	const leastRise = 1.15
	for _, language := range words.Languages() {
		all := poolsIn[language]()
		list, solver := spellAll(language, textsOf(all[wordRequest{}])), map[string]int{}
		solve(list, []string{""}, 0, solver)
		for player, misses := range map[string]map[string]int{"solver": solver, "fixed order": missesInOrder(list)} {
			easier := 0.0
			for _, difficulty := range difficulties {
				pool, total := all[wordRequest{difficulty: difficulty}], 0
				for _, word := range pool {
					total += misses[word.Text]
				}
				mean := float64(total) / float64(len(pool))
				t.Logf("%s, %s, %s: %.2f misses in %d of %d words", language, player, difficulty, mean, len(pool), len(list))
				if mean <= leastRise*easier {
					t.Errorf("%s, %s: %.2f misses at %s, after %.2f", language, player, mean, difficulty, easier)
				}
				easier = mean
			}
		}
	}
}

func TestEveryPoolHasEveryDifficulty(t *testing.T) {
	const fewest, fewestWithNoTheme = 10, 150
	for _, language := range words.Languages() {
		familiarity := map[string]words.Familiarity{}
		for _, e := range words.In(language) {
			familiarity[e.Word] = e.Familiarity
		}
		all := poolsIn[language]()
		for _, theme := range append(themesIn(language), "") {
			for _, headstart := range []bool{false, true} {
				seen := map[string]bool{}
				for _, difficulty := range difficulties {
					request := wordRequest{headstart, theme, difficulty}
					if n := len(all[request]); n < fewest || theme == "" && n < fewestWithNoTheme {
						t.Errorf("%s, %+v: only %d words", language, request, n)
					}
					for _, word := range textsOf(all[request]) {
						if seen[word] || difficulty == "easy" && familiarity[word] != words.Basic {
							t.Errorf("%s, %+v: %s is unfamiliar, or has two difficulties", language, request, word)
						}
						seen[word] = true
					}
				}
			}
		}
	}
}
