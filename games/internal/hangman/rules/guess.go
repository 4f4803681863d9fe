package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/letters"
)

// maxLetterRunes bounds the marks that can be piled on one letter.
const maxLetterRunes = 8

// A Guess is a letter or a whole-word attempt.
type Guess struct {
	// Text is folded. An attempt takes the board's spaces and punctuation.
	Text  string `json:"text"`
	Whole bool   `json:"whole,omitempty"`
	// Masked keeps a wrong attempt off the board.
	Masked bool `json:"masked,omitempty"`
}

// Parse reads text as a new guess. It looks only at what is on the board, so a
// refusal gives nothing away. With ErrRepeat the guess is returned too.
func (g *Game) Parse(text string) (Guess, error) {
	if g.Over() {
		return Guess{}, ErrOver
	}
	typed := letters.Split(text)
	if slices.ContainsFunc(typed, func(c letters.Cell) bool { return utf8.RuneCountInString(c.Key) > maxLetterRunes }) {
		return Guess{}, ErrNoFit
	}

	var guess Guess
	if len(typed) == 1 && typed[0].Key != "" {
		guess.Text = typed[0].Key
		if !g.offers(guess.Text) {
			return Guess{}, ErrAlphabet
		}
	} else {
		attempt, fits := g.lay(typed)
		if !fits {
			return Guess{}, ErrNoFit
		}
		guess = Guess{Text: attempt, Whole: true}
	}
	if g.tried(guess.Text) {
		return guess, ErrRepeat
	}
	return guess, nil
}

func (g *Game) offers(letter string) bool {
	return g.state.Alphabet == "" || strings.Contains(g.state.Alphabet, letter)
}

// lay puts typed text over the board. It fits if it has the letters that show,
// and an untried one in each blank. Punctuation may be left out, or typed as a
// space, but none may be added: "oh nice" is no attempt at a word of six letters.
func (g *Game) lay(typed []letters.Cell) (attempt string, fits bool) {
	var laid strings.Builder
	for _, cell := range g.cells {
		if cell.Key == "" {
			laid.WriteString(cell.Shown)
			if len(typed) > 0 && (typed[0].Shown == cell.Shown || typed[0].Shown == " " && cell.Shown == "-") {
				typed = typed[1:]
			}
			continue
		}
		if len(typed) == 0 || typed[0].Key == "" {
			return "", false
		}
		letter := typed[0].Key
		if blank := g.hides(cell); !blank && letter != cell.Key || blank && (g.tried(letter) || !g.offers(letter)) {
			return "", false
		}
		laid.WriteString(letter)
		typed = typed[1:]
	}
	return laid.String(), len(typed) == 0
}
