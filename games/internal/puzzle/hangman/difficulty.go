package hangman

import (
	"cmp"
	"maps"
	"slices"

	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
)

const (
	// fewestOfADifficulty is how many words a theme keeps for each difficulty, if it can.
	fewestOfADifficulty = 20
	// firstGuessWeight is how much a word's cost owes to lacking the letters that are tried first.
	firstGuessWeight = 20
)

// A ratedWord is an entry of the dictionary with an estimate of the misses that it costs.
type ratedWord struct {
	words.Entry
	letters []string
	cost    float64
}

// rate charges a word for each letter that it lacks. A letter costs a miss if it is
// commoner than the word's rarest, since whoever goes from common to rare will try it.
// The commonest cost more, since even a player who knows the words begins with those.
func rate(language text.Language) []*ratedWord {
	entries := words.In(language)
	rated := make([]*ratedWord, len(entries))
	share := map[string]float64{} // of the words that have each letter
	for i, entry := range entries {
		word := &ratedWord{Entry: entry}
		for _, cell := range letters.Alphabet(language.Alphabet()).Spell(entry.Word) {
			if cell.Key == "" {
				continue
			}
			if !slices.Contains(word.letters, cell.Key) {
				share[cell.Key] += 1 / float64(len(entries))
			}
			word.letters = append(word.letters, cell.Key)
		}
		rated[i] = word
	}
	alphabet := slices.Sorted(maps.Keys(share))
	for _, word := range rated {
		rarest := 1.0
		for _, letter := range word.letters {
			rarest = min(rarest, share[letter])
		}
		for _, letter := range alphabet {
			if share := share[letter]; !slices.Contains(word.letters, letter) {
				word.cost += firstGuessWeight * share * share
				if share > rarest {
					word.cost++
				}
			}
		}
	}
	return rated
}

// byDifficulty returns the words of a pool that each difficulty draws, and all of them
// under none. Every pool is graded by itself, so that each theme has all three. Some
// of the cheaper words have no difficulty, which keeps medium apart from easy.
func byDifficulty(all []*ratedWord) map[words.Difficulty][]*ratedWord {
	ordered := slices.SortedStableFunc(slices.Values(all), func(a, b *ratedWord) int { return cmp.Compare(a.cost, b.cost) })
	taken := map[*ratedWord]bool{}
	fewest := min(fewestOfADifficulty, len(all)/4)
	// take returns the first share of the untaken words that have one of the familiarities.
	take := func(share float64, familiarities ...words.Familiarity) []*ratedWord {
		list := slices.DeleteFunc(slices.Clone(ordered), func(word *ratedWord) bool { return taken[word] || !slices.Contains(familiarities, word.Familiarity) })
		list = list[:min(len(list), max(int(share*float64(len(list))), fewest))]
		for _, word := range list {
			taken[word] = true
		}
		return list
	}
	easy := take(1.0/2, words.Basic)
	slices.Reverse(ordered)
	hard := take(1.0/4, words.Common, words.Rare)
	medium := take(3.0/4, words.Basic, words.Common)
	return map[words.Difficulty][]*ratedWord{"": all, words.Easy: easy, words.Medium: medium, words.Hard: hard}
}
