// Package rules holds the rules of hangman. A Game hides its word: all that
// can be seen of it is a View.
package rules

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"parlor/games/letters"
)

const (
	// ClassicLives is the number of misses that lose a classic game.
	ClassicLives = 6
	// version is that of the rules that new games have. Games of version 0 spell Æ
	// as two letters, match only whole characters, and pay in full after a hint.
	version = 1
)

// The reasons for which a guess or a hint is refused. None costs anything.
var (
	ErrOver     = errors.New("the game is over")
	ErrChat     = errors.New("not meant as a guess")
	ErrLength   = errors.New("a try with too many or too few letters")
	ErrMismatch = errors.New("a try that the letters on the board rule out")
	ErrRepeat   = errors.New("already tried")
	ErrAlphabet = errors.New("a letter of another alphabet")
	ErrNoHint   = errors.New("the word has no hint")
)

// A Word is a secret word or phrase.
type Word struct {
	Text    string `json:"word"`
	Meaning string `json:"meaning,omitempty"`
	// Also are other answers that solve it, such as a feminine form.
	Also []string `json:"also,omitempty"`
	// Alphabet is the letters on offer, or empty if any letter may be tried. It
	// decides which accented letters are letters of their own.
	Alphabet string `json:"alphabet,omitempty"`
}

func (w Word) spell(text string) []letters.Cell { return letters.Alphabet(w.Alphabet).Spell(text) }

// state is what is saved. All else follows from it.
type state struct {
	Word
	Version int `json:"version,omitempty"`
	Lives   int `json:"lives"`
	// Given letters show from the start.
	Given     []string `json:"given,omitempty"`
	Tries     []try    `json:"tries,omitempty"`
	Hinted    bool     `json:"hinted,omitempty"`
	Abandoned bool     `json:"abandoned,omitempty"`
	// MeaningGiven shows the meaning from the start, which is nobody's hint.
	MeaningGiven bool `json:"meaning_given,omitempty"`
	// HintedBy is the seat that asked for the hint. Earlier releases did not save it.
	HintedBy *int `json:"hinted_by,omitempty"`
}

type try struct {
	Seat int `json:"seat"`
	Guess
}

// A result is a try, and what came of it.
type result struct {
	try
	key string
	// hit tells that the word has the letter, though it may all have been showing.
	hit bool
	// revealed is how many distinct letters it put on the board.
	revealed int
}

// A Game is one word and the guesses at it.
type Game struct {
	state state
	cells []letters.Cell
	// answer is the key of the whole word.
	answer string
	// hidden holds the word's distinct letters that are not on the board.
	hidden  []string
	results []result
	misses  int
}

// Classic starts a game with every letter hidden.
func Classic(word Word) *Game {
	return restore(state{Word: word, Version: version, Lives: ClassicLives})
}

// Evened starts a classic game with more lives for a short word, because each
// guess at it is likelier to miss.
func Evened(word Word) *Game {
	const longEnough, mostExtra = 7, 3
	g := Classic(word)
	return g.WithLives(ClassicLives + min(max(longEnough-g.Letters(), 0), mostExtra))
}

// WithLives returns a game that has not begun, with another number of lives.
func (g *Game) WithLives(lives int) *Game {
	s := g.state
	s.Lives = lives
	return restore(s)
}

// WithMeaning returns a game that has not begun, with its meaning on the board.
func (g *Game) WithMeaning() *Game {
	s := g.state
	s.MeaningGiven = true
	return restore(s)
}

// Afresh returns a game of the same word that has not begun.
func (g *Game) Afresh() *Game {
	s := g.state
	s.Tries, s.Hinted, s.HintedBy, s.Abandoned = nil, false, nil, false
	return restore(s)
}

func restore(s state) *Game {
	g := &Game{state: s, results: make([]result, 0, len(s.Tries)+1)}
	g.cells = g.split(s.Text)
	g.answer, g.hidden = joinKeys(g.cells), make([]string, 0, len(g.cells))
	for _, cell := range g.cells {
		if cell.Key != "" && !g.hides(cell) && !slices.Contains(s.Given, cell.Key) {
			g.hidden = append(g.hidden, cell.Key)
		}
	}
	for _, t := range s.Tries {
		g.apply(t)
	}
	return g
}

func (g *Game) split(text string) []letters.Cell {
	if g.state.Version == 0 {
		return letters.Split(text)
	}
	return g.state.spell(text)
}

// key returns the form in which letters and words are compared: their letters alone.
func (g *Game) key(text string) string {
	if len(text) == 1 && text >= "A" && text <= "Z" {
		return text // Most guesses are, and each is read again at every move.
	}
	return joinKeys(g.split(text))
}

func joinKeys(cells []letters.Cell) string {
	var keys strings.Builder
	for _, cell := range cells {
		keys.WriteString(cell.Key)
	}
	return keys.String()
}

// holds reports whether a character is a letter, or is partly made of it.
func (g *Game) holds(character, letter string) bool {
	return character == letter || g.state.Version > 0 && strings.Contains(character, letter)
}

// occurrences counts the positions that hold a letter.
func (g *Game) occurrences(letter string) (n int) {
	for _, cell := range g.cells {
		if cell.Key != "" && g.holds(cell.Key, letter) {
			n++
		}
	}
	return n
}

// Play makes a guess that Parse has just accepted, and reports whether it missed.
func (g *Game) Play(seat int, guess Guess) (missed bool) {
	g.state.Tries = append(g.state.Tries, try{seat, guess})
	return !g.apply(try{seat, guess})
}

func (g *Game) apply(t try) (hit bool) {
	r, before := result{try: t, key: g.key(t.Text)}, len(g.hidden)
	switch {
	case !t.Whole:
		g.hidden = slices.DeleteFunc(g.hidden, func(character string) bool { return g.holds(character, r.key) })
		r.hit = g.occurrences(r.key) > 0
	case r.key == g.answer:
		g.hidden, r.hit = nil, true
	}
	r.revealed = before - len(g.hidden)
	if g.results = append(g.results, r); !r.hit {
		g.misses++
	}
	return r.hit
}

func (g *Game) hides(cell letters.Cell) bool { return slices.Contains(g.hidden, cell.Key) }

// tried reports whether a letter was given, or it or a part of it has been guessed.
func (g *Game) tried(letter string) bool {
	return slices.Contains(g.state.Given, letter) || slices.ContainsFunc(g.results, func(r result) bool { return !r.Whole && g.holds(letter, r.key) })
}

// Letters returns how many of the word's positions are letters.
func (g *Game) Letters() int { return countLetters(g.cells) }

// Lives returns how many misses lose the game.
func (g *Game) Lives() int { return g.state.Lives }

func (g *Game) blanks() int {
	blanks := 0
	for _, cell := range g.cells {
		if g.hides(cell) {
			blanks++
		}
	}
	return blanks
}

// Hint puts the word's meaning on the board, at the cost of the seat that asks.
func (g *Game) Hint(seat int) error {
	switch {
	case g.Over():
		return ErrOver
	case g.state.Meaning == "":
		return ErrNoHint
	case g.state.Hinted, g.state.MeaningGiven:
		return ErrRepeat
	}
	g.state.Hinted, g.state.HintedBy = true, &seat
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
	const finishBonus, most, mostWithHint = 2, 10, 3
	points, helped := 0, false
	tookHint := g.state.Hinted && (g.state.HintedBy == nil || *g.state.HintedBy == seat)
	for i, r := range g.results {
		switch {
		case r.Seat != seat:
		case !r.hit:
			points--
		case r.revealed > 0:
			helped = true
			points += r.revealed
			if i == len(g.results)-1 && !tookHint {
				points += finishBonus
			}
		}
	}
	if !g.Won() || !helped {
		return 0
	}
	if tookHint && g.state.Version > 0 {
		points = min(points, mostWithHint)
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
