package predictor

import (
	"errors"
	"slices"
	"strings"

	"parlor/games/internal/rps/rules"
)

// A hand is a throw's place in rules.Throws, where each beats the one before it.
type hand int

func handOf(throw rules.Throw) hand {
	throws := rules.Throws()
	return hand(slices.Index(throws[:], throw))
}

func (h hand) throw() rules.Throw { return rules.Throws()[h] }

// A Step is the way from one throw to another. People's habits are in their steps more
// than in their throws.
type Step int

// The steps.
const (
	// Stay leads to the same throw.
	Stay Step = iota
	// Up leads to the throw that beats this one.
	Up
	// Down leads to the throw that this one beats.
	Down
)

func (h hand) take(step Step) hand { return (h + hand(step)) % 3 }
func (h hand) stepTo(to hand) Step { return Step(to-h+3) % 3 }

// A round is one throw from each side.
type round struct {
	player, bot hand
	// random tells that the bot left its throw to chance.
	random bool
}

// result is Up if the player won, Down if they lost, and Stay for a tie.
func (r round) result() Step { return r.bot.stepTo(r.player) }

// A history is rounds, oldest first. It is saved as text that a player can read in their
// export: "rp ss?" is their rock against paper, then scissors against a random scissors.
type history []round

const initials = "rps"

// MarshalText saves the history.
func (h history) MarshalText() (saved []byte, _ error) {
	for i, r := range h {
		if i > 0 {
			saved = append(saved, ' ')
		}
		saved = append(saved, initials[r.player], initials[r.bot])
		if r.random {
			saved = append(saved, '?')
		}
	}
	return saved, nil
}

// UnmarshalText loads a saved history.
func (h *history) UnmarshalText(saved []byte) error {
	var rounds history
	for word := range strings.FieldsSeq(string(saved)) {
		pair, random := strings.CutSuffix(word, "?")
		if len(pair) != 2 || strings.Trim(pair, initials) != "" {
			return errors.New("not a round of rock paper scissors")
		}
		rounds = append(rounds, round{hand(strings.IndexByte(initials, pair[0])), hand(strings.IndexByte(initials, pair[1])), random})
	}
	*h = rounds
	return nil
}

// ago returns an earlier round. The last is 1 ago.
func (h history) ago(n int) round { return h[len(h)-n] }
