// Package rules holds the rules of rock paper scissors, for one throw and for a
// duel between two people.
package rules

import (
	"cmp"
	"math/rand/v2"

	"parlor/games/internal/letters"
	"parlor/games/internal/typed"
)

// A Throw is a hand. The empty Throw is none.
type Throw string

// The throws.
const (
	Rock     Throw = "rock"
	Paper    Throw = "paper"
	Scissors Throw = "scissors"
)

// Throws returns the three throws, in their usual order.
func Throws() [3]Throw { return [...]Throw{Rock, Paper, Scissors} }

// Parse reads a throw as people type it.
func Parse(text string) (Throw, bool) {
	// An emoji alone is the throw, and not its decoration.
	switch cmp.Or(typed.Word(text), letters.Fold(text)) {
	case "ROCK", "R", "1", "🪨", "✊":
		return Rock, true
	case "PAPER", "P", "2", "📄", "✋":
		return Paper, true
	case "SCISSORS", "SCISSOR", "S", "3", "✂", "✌":
		return Scissors, true
	}
	return "", false
}

// Random draws a throw uniformly.
func Random(random *rand.Rand) Throw { return Throws()[random.IntN(3)] }

// Valid reports whether t is one of the three throws.
func (t Throw) Valid() bool { return t == Rock || t == Paper || t == Scissors }

// Beats reports whether t wins against other.
func (t Throw) Beats(other Throw) bool {
	return t == Rock && other == Scissors || t == Scissors && other == Paper || t == Paper && other == Rock
}
