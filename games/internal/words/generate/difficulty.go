package main

import (
	"slices"
	"strings"

	"parlor/games/internal/words"
)

// byFrequency is the alphabet from the most used English letter to the least.
const byFrequency = "etaoinshrdlcumwfgypbvkjxqz"

// difficulty grades a word by the misses of a good player, a third of the
// misses of a naive one, and its rarity.
func difficulty(solverMisses, naiveMisses, level int) words.Difficulty {
	rarity := 2
	switch {
	case level <= levelCommon:
		rarity = 0
	case level <= levelFamiliar:
		rarity = 1
	}
	switch score := float64(solverMisses+rarity) + float64(naiveMisses)/3; {
	case score < 5:
		return words.Easy
	case score < 8:
		return words.Medium
	default:
		return words.Hard
	}
}

// naiveMisses counts the misses of a player who always guesses byFrequency.
func naiveMisses(word string) int {
	misses := 0
	for _, letter := range byFrequency[:strings.LastIndexAny(byFrequency, word)] {
		if !strings.ContainsRune(word, letter) {
			misses++
		}
	}
	return misses
}

// solverMisses counts, for each word of a vocabulary, the misses of a player
// who knows that vocabulary and always guesses the letter found in the most
// words that still fit the board.
func solverMisses(vocabulary []string) map[string]int {
	misses := make(map[string]int, len(vocabulary))

	// Words that have shown the same board so far get the same next guess, so
	// one walk of the decision tree plays every game.
	var play func(fitting []string, untried string, missed int)
	play = func(fitting []string, untried string, missed int) {
		if len(fitting) == 1 {
			misses[fitting[0]] = missed
			return
		}
		guess := likeliestLetter(fitting, untried)
		untried = strings.Replace(untried, string(guess), "", 1)
		for places, group := range groupBy(fitting, func(word string) uint64 { return placesOf(guess, word) }) {
			if places == 0 {
				play(group, untried, missed+1)
			} else {
				play(group, untried, missed)
			}
		}
	}

	distinct := slices.Compact(slices.Sorted(slices.Values(vocabulary)))
	for _, sameLength := range groupBy(distinct, func(word string) int { return len(word) }) {
		play(sameLength, byFrequency, 0)
	}
	return misses
}

// likeliestLetter picks the untried letter found in the most words; of equals,
// the first.
func likeliestLetter(fitting []string, untried string) rune {
	var best rune
	most := -1
	for _, letter := range untried {
		count := 0
		for _, word := range fitting {
			if strings.ContainsRune(word, letter) {
				count++
			}
		}
		if count > most {
			best, most = letter, count
		}
	}
	return best
}

// placesOf has a bit set for each position of letter in word.
func placesOf(letter rune, word string) uint64 {
	var places uint64
	for i, r := range word {
		if r == letter {
			places |= 1 << i
		}
	}
	return places
}

func groupBy[K comparable](list []string, key func(string) K) map[K][]string {
	groups := make(map[K][]string)
	for _, word := range list {
		k := key(word)
		groups[k] = append(groups[k], word)
	}
	return groups
}
