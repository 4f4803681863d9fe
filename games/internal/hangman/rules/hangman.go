// Package rules holds the rules of hangman. A Game hides its word: all that
// can be seen of it is a View.
package rules

import (
	"encoding/json"
	"errors"
	"slices"

	"parlor/games/internal/letters"
)

// ClassicLives is the number of misses that lose a classic game.
const ClassicLives = 6

// The reasons for which a guess or a hint is refused. None costs anything.
var (
	ErrOver     = errors.New("the game is over")
	ErrNoFit    = errors.New("neither a letter nor a word that fits the board")
	ErrRepeat   = errors.New("already tried")
	ErrAlphabet = errors.New("a letter of another alphabet")
	ErrNoHint   = errors.New("the word has no hint")
)

// A Word is a secret word or phrase.
type Word struct {
	Text    string `json:"word"`
	Meaning string `json:"meaning,omitempty"`
	// Alphabet is the letters on offer, or empty if any letter may be tried.
	Alphabet string `json:"alphabet,omitempty"`
}

// state is what is saved. All else follows from it.
type state struct {
	Word
	Lives int `json:"lives"`
	// Given letters show from the start.
	Given     []string `json:"given,omitempty"`
	Tries     []try    `json:"tries,omitempty"`
	Hinted    bool     `json:"hinted,omitempty"`
	Abandoned bool     `json:"abandoned,omitempty"`
}

type try struct {
	Seat int `json:"seat"`
	Guess
}

// A Game is one word and the guesses at it.
type Game struct {
	state state
	cells []letters.Cell
	// hidden holds the word's distinct letters that are not on the board.
	hidden []string
	// revealed[i] is how many distinct letters the i-th try put on the board.
	revealed []int
	misses   int
}

// Classic starts a game with every letter hidden.
func Classic(word Word) *Game { return restore(state{Word: word, Lives: ClassicLives}) }

func restore(s state) *Game {
	cells := letters.Split(s.Text)
	g := &Game{state: s, cells: cells, hidden: make([]string, 0, len(cells)), revealed: make([]int, 0, len(s.Tries)+1)}
	for _, cell := range cells {
		if cell.Key != "" && !g.hides(cell) && !slices.Contains(s.Given, cell.Key) {
			g.hidden = append(g.hidden, cell.Key)
		}
	}
	for _, t := range s.Tries {
		g.apply(t.Guess)
	}
	return g
}

// Play makes a guess that Parse has just accepted, and returns how many of the
// word's positions it revealed. Zero is a miss.
func (g *Game) Play(seat int, guess Guess) int {
	before := g.blanks()
	g.state.Tries = append(g.state.Tries, try{seat, guess})
	g.apply(guess)
	return before - g.blanks()
}

func (g *Game) apply(guess Guess) {
	before := len(g.hidden)
	switch {
	case !guess.Whole:
		g.hidden = slices.DeleteFunc(g.hidden, func(letter string) bool { return letter == guess.Text })
	case guess.Text == letters.Fold(g.state.Text):
		g.hidden = nil
	}
	g.revealed = append(g.revealed, before-len(g.hidden))
	if len(g.hidden) == before {
		g.misses++
	}
}

func (g *Game) hides(cell letters.Cell) bool { return slices.Contains(g.hidden, cell.Key) }

// tried reports whether a letter or a word has been guessed, or was given.
func (g *Game) tried(text string) bool {
	return slices.Contains(g.state.Given, text) || slices.ContainsFunc(g.state.Tries, func(t try) bool { return t.Text == text })
}

func (g *Game) blanks() int {
	blanks := 0
	for _, cell := range g.cells {
		if g.hides(cell) {
			blanks++
		}
	}
	return blanks
}

// Hint puts the word's meaning on the board.
func (g *Game) Hint() error {
	switch {
	case g.Over():
		return ErrOver
	case g.state.Meaning == "":
		return ErrNoHint
	case g.state.Hinted:
		return ErrRepeat
	}
	g.state.Hinted = true
	return nil
}

// Abandon ends the game with no winner.
func (g *Game) Abandon() { g.state.Abandoned = !g.Won() }

// Won reports whether the whole word has been found.
func (g *Game) Won() bool { return len(g.hidden) == 0 }

// Over reports whether the game is won, lost or abandoned.
func (g *Game) Over() bool { return g.Won() || g.misses >= g.state.Lives || g.state.Abandoned }

// Points returns what a seat has earned: nothing unless the game is won.
func (g *Game) Points(seat int) int {
	const finishBonus, most = 2, 10
	points, helped := 0, false
	for i, t := range g.state.Tries {
		switch {
		case t.Seat != seat:
		case g.revealed[i] == 0:
			points--
		default:
			helped = true
			points += g.revealed[i]
			if i == len(g.state.Tries)-1 && !g.state.Hinted {
				points += finishBonus
			}
		}
	}
	if !g.Won() || !helped {
		return 0
	}
	return min(max(points, 1), most)
}

// MarshalJSON saves the game, secret included.
func (g *Game) MarshalJSON() ([]byte, error) { return json.Marshal(g.state) }

// UnmarshalJSON loads a saved game, and refuses one that could not have been played.
func (g *Game) UnmarshalJSON(data []byte) error {
	var s state
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	*g = *restore(s)
	if s.Lives < 1 || g.misses > s.Lives || g.Won() && g.misses == len(s.Tries) {
		return errors.New("not a possible game of hangman")
	}
	return nil
}
