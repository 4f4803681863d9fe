package rules

import (
	"cmp"
	"slices"
	"strings"
)

// A Position is one place of the word. Text is empty while it is still to be guessed.
type Position struct {
	Text string
	// Letter is false for a space, a digit or punctuation.
	Letter bool
}

// A Key is a letter on offer.
type Key struct {
	Letter string
	// Tried also holds for a letter that was given. Missed tells that it cost a life.
	Tried, Missed bool
}

// Untried returns the letters of the keys that can still be guessed.
func Untried(keys []Key) (untried []string) {
	for _, key := range keys {
		if !key.Tried {
			untried = append(untried, key.Letter)
		}
	}
	return untried
}

// A View is all that players may know of a game.
type View struct {
	Positions []Position
	// MissedLetters are in the alphabet's order, so that they cannot be made to spell anything.
	MissedLetters []string
	// WrongWords come oldest first. A masked one is empty.
	WrongWords []string
	// Hits tells, guess by guess, whether it was right.
	Hits []bool
	// Keys are the alphabet, in order.
	Keys          []Key
	Lives, Misses int
	// HasHint tells whether a hint can still be asked for.
	HasHint, Hinted bool
	// Meaning is empty until it is given or asked for, or the game ends.
	Meaning   string
	Over, Won bool
}

// View returns what players may know.
func (g *Game) View() View {
	v := View{
		Lives: g.state.Lives, Misses: g.misses, Over: g.Over(), Won: g.Won(),
		Hinted: g.state.Hinted, HasHint: g.state.Meaning != "" && !g.state.Hinted && !g.state.MeaningGiven,
	}
	if !v.HasHint || v.Over {
		v.Meaning = g.state.Meaning
	}

	v.Positions = make([]Position, len(g.cells))
	for i, cell := range g.cells {
		v.Positions[i].Letter = cell.Key != ""
		if v.Over || !g.hides(cell) {
			v.Positions[i].Text = cell.Shown
		}
	}

	v.Hits = make([]bool, len(g.state.Tries))
	for i, t := range g.results {
		switch {
		case t.hit:
			v.Hits[i] = true
		case !t.Whole:
			v.MissedLetters = append(v.MissedLetters, t.Text)
		case t.Masked:
			v.WrongWords = append(v.WrongWords, "")
		default:
			v.WrongWords = append(v.WrongWords, t.Text)
		}
	}
	place := func(letter string) int { return strings.Index(g.state.Alphabet+letter, letter) } // last, if it is not on offer
	slices.SortFunc(v.MissedLetters, func(a, b string) int { return cmp.Or(place(a)-place(b), strings.Compare(a, b)) })

	v.Keys = make([]Key, 0, len(g.state.Alphabet))
	for letter := range strings.SplitSeq(g.state.Alphabet, "") {
		key := g.key(letter)
		tried := g.tried(key)
		missed := tried && slices.ContainsFunc(g.results, func(r result) bool { return !r.Whole && !r.hit && g.holds(key, r.key) })
		v.Keys = append(v.Keys, Key{letter, tried, missed})
	}
	return v
}

// LastGuess returns the letter that was tried last and how often the word has it.
// The letter is empty if that guess was a whole word, or if there has been none.
func (g *Game) LastGuess() (letter string, occurs int) {
	if len(g.results) == 0 || g.results[len(g.results)-1].Whole {
		return "", 0
	}
	last := g.results[len(g.results)-1]
	return last.Text, g.occurrences(last.key)
}
