// Package rules holds the rules of rock paper scissors, for one throw and for a
// duel between two people.
package rules

import "math/rand/v2"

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

// Parse returns the throw of that name, and whether there is one.
func Parse(name string) (Throw, bool) { return Throw(name), Throw(name).Valid() }

// Random draws a throw uniformly.
func Random(random *rand.Rand) Throw { return Throws()[random.IntN(3)] }

// Valid reports whether t is one of the three throws.
func (t Throw) Valid() bool { return t == Rock || t == Paper || t == Scissors }

// Beats reports whether t wins against other.
func (t Throw) Beats(other Throw) bool {
	return t == Rock && other == Scissors || t == Scissors && other == Paper || t == Paper && other == Rock
}
