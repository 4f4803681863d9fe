// Package rules holds the rules of Bagels, the number game, and a coach for it.
// A Game hides its secret: all that can be seen of it is a View.
//
// The coach searches exactly, starting from a book of openings that go generate
// rebuilds. To measure its scores: RAPID_CHECKS=2000 go test -v -run Simulated
// ./games/internal/puzzle/...
package rules

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"

	"parlor/games/internal/typed"
)

// The reasons for which a guess is refused. None costs anything.
var (
	ErrOver          = errors.New("the game is over")
	ErrNotNumber     = errors.New("not a number")
	ErrRange         = errors.New("not a number of this level")
	ErrRepeatedDigit = errors.New("a digit is repeated")
	ErrRepeat        = errors.New("already tried")
)

type state struct {
	Level     Level `json:"level"`
	Secret    int   `json:"secret"`
	Tries     []try `json:"tries,omitempty"`
	Abandoned bool  `json:"abandoned,omitempty"`
}

type try struct {
	Seat   int `json:"seat"`
	Number int `json:"number"`
}

// A Game is one secret number and the guesses at it.
type Game struct{ state state }

// New starts a game with a secret drawn uniformly.
func New(level Level, random *rand.Rand) *Game {
	numbers := level.numbers()
	return &Game{state{Level: level, Secret: numbers[random.IntN(len(numbers))]}}
}

// A guess is digits, which may be set apart as in "1 2 3" or "1-2-3".
var (
	separator = regexp.MustCompile(`[ ,.-]+`)
	numeral   = regexp.MustCompile(`^\d+(` + separator.String() + `\d+)*$`)
)

// Parse reads text as a new guess, without looking at the secret. With
// ErrRepeat the number is returned too.
func (g *Game) Parse(text string) (int, error) {
	if g.Over() {
		return 0, ErrOver
	}
	level := g.state.Level
	text = typed.Bare(text)
	if !numeral.MatchString(text) {
		return 0, ErrNotNumber
	}
	if level != HighLow {
		text = separator.ReplaceAllString(text, "")
	}

	number, err := strconv.Atoi(text)
	switch {
	case err != nil, level == HighLow && !level.allows(number), level != HighLow && len(text) != 3:
		return 0, ErrRange
	case !level.allows(number):
		return 0, ErrRepeatedDigit
	case slices.ContainsFunc(g.state.Tries, func(t try) bool { return t.Number == number }):
		return number, ErrRepeat
	}
	return number, nil
}

// Play makes a guess that Parse has just accepted.
func (g *Game) Play(seat, number int) { g.state.Tries = append(g.state.Tries, try{seat, number}) }

// Afresh returns a game of the same secret that has not begun.
func (g *Game) Afresh() *Game { return &Game{state{Level: g.state.Level, Secret: g.state.Secret}} }

// Abandon ends the game with no winner.
func (g *Game) Abandon() { g.state.Abandoned = !g.Won() }

// Won reports whether the secret has been guessed.
func (g *Game) Won() bool {
	return len(g.state.Tries) > 0 && g.state.Tries[len(g.state.Tries)-1].Number == g.state.Secret
}

// Over reports whether the game is won, lost or abandoned.
func (g *Game) Over() bool {
	return g.Won() || len(g.state.Tries) >= g.state.Level.Guesses() || g.state.Abandoned
}

// Points returns what a seat has earned: nothing unless the game is won. The finisher
// earns 1, and 1 more for each guess that is left.
func (g *Game) Points(seat int) int {
	switch tries := g.state.Tries; {
	case !g.Won():
		return 0
	case tries[len(tries)-1].Seat == seat:
		return 1 + g.state.Level.Guesses() - len(tries)
	case slices.ContainsFunc(tries, func(t try) bool { return t.Seat == seat }):
		return 1
	}
	return 0
}

// A Row is a guess and its clue.
type Row struct {
	Guess int
	Clue  Clue
}

// A View is all that players may know of a game.
type View struct {
	Level     Level
	Rows      []Row
	Over, Won bool
	// Answer is empty until the game is over.
	Answer string
}

// Range returns the least and the most that the secret of a HighLow game can be.
func (v View) Range() (least, most int) {
	possible := v.Level.fitting(v.Rows)
	return possible[0], possible[len(possible)-1]
}

// RuledOut returns the digits, in order, that are in no number that fits the clues.
// A HighLow game has a Range instead.
func (v View) RuledOut() (out []string) {
	if v.Level == HighLow {
		return nil
	}
	possible := v.Level.fitting(v.Rows)
	for digit := range 10 {
		if !slices.ContainsFunc(possible, func(number int) bool { return hasDigit(number, digit) }) {
			out = append(out, strconv.Itoa(digit))
		}
	}
	return out
}

// View returns what players may know.
func (g *Game) View() View {
	v := View{Level: g.state.Level, Over: g.Over(), Won: g.Won()}
	for _, t := range g.state.Tries {
		v.Rows = append(v.Rows, Row{t.Number, v.Level.clue(g.state.Secret, t.Number)})
	}
	if v.Over {
		v.Answer = v.Level.Format(g.state.Secret)
	}
	return v
}

// MarshalJSON saves the game, secret included.
func (g *Game) MarshalJSON() ([]byte, error) { return json.Marshal(g.state) }

// UnmarshalJSON loads a saved game, and refuses one that could not have been played.
func (g *Game) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &g.state); err != nil {
		return err
	}
	s := g.state
	if !s.Level.Valid() || !s.Level.allows(s.Secret) || len(s.Tries) > s.Level.Guesses() ||
		slices.ContainsFunc(s.Tries, func(t try) bool { return !s.Level.allows(t.Number) }) {
		return errors.New("not a possible game of Bagels")
	}
	return nil
}
