// Package round joins puzzles to formats. A [Puzzle], such as hangman, describes
// a secret to guess at. A format, such as the daily, deals a [Round] of any
// puzzle, and decides who may play it and what it is worth.
package round

import (
	"slices"

	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

// A Puzzle is all that a format knows of one kind of secret.
type Puzzle struct {
	// Command starts the puzzle as a game of its own. Its Name is also the
	// puzzle's leaderboard, its slot in a channel and its key in a saved round.
	engine.Command
	// Noun is the puzzle's name within a sentence.
	Noun text.Message
	// TakesWords tells whether guesses are letters and words, and not numbers.
	TakesWords bool
	Prompt     engine.Prompt

	// Deal is given options that are checked and have their defaults. It avoids
	// the secrets that channel has had lately; zero is the server as a whole.
	Deal func(t *engine.Turn, options engine.Options, channel uint64) (Deal, error)
	// Blank returns a State to load a saved one into.
	Blank func() State
	// HostChoice is zero if a host can never choose the secret.
	HostChoice HostChoice
	// CasualOptions names the options that a contest, such as a game night, does not offer.
	CasualOptions []string
	// Details describes the options, for a heading.
	Details func(c *engine.Canvas, options engine.Options) []text.Message
	// Variations offers other options, for the next game.
	Variations func(c *engine.Canvas, options engine.Options) []engine.Variation
	// Reveal words a State's Answer, which has been made safe to put in text.
	Reveal func(answer string) text.Message
	// Verdict words a Summary's Won and Count.
	Verdict func(summary Summary) text.Message
	// Count words a Summary's Count alone.
	Count func(n int) text.Message
	// Counts names what it is a count of, within a sentence.
	Counts text.Message

	// Stats and Lasting are as in engine.Kind.
	Stats   func(c *engine.Canvas, record model.Record, env engine.Env)
	Lasting map[screen.Verb]engine.Handler
}

// A Deal is a new secret.
type Deal struct {
	// State is nil if the puzzle has answered with a form, to ask for the secret.
	State State
	// Unranked tells that a player may know the secret or has made it easy, so it earns nothing.
	Unranked bool
	// Instructions are for whoever asked for the deal.
	Instructions text.Message
}

// A State is one secret and the guesses at it. Its JSON is a stored format.
type State interface {
	// Parse checks what was typed without playing it. play makes the guess for a
	// seat, and reports whether it was wrong.
	Parse(env engine.Env, typed string) (play func(seat int) (missed bool), err error)
	// Hint shows the hint to all. Only the seat that asks earns less for it.
	Hint(seat int) error
	Abandon()
	// Afresh returns the same secret, with no guesses.
	Afresh() State

	// Valid reports whether a loaded state is whole.
	Valid() bool
	Over() bool
	Won() bool
	// Lives is how many wrong guesses lose the round.
	Lives() int
	Points(seat int) int
	// Tag is the key under which statistics and badges count a win. The daily keeps one
	// record for all puzzles, so no two may use the same tag.
	Tag() string
	Summary() Summary
	// Answer returns the secret of a round that is over.
	Answer() string
	// NowBlocked reports whether the server has blocked a finished round's secret
	// since it was dealt.
	NowBlocked(env engine.Env) bool

	// LastGuess says what the latest guess did.
	LastGuess(language text.Language, by Mover) text.Message
	// Draw follows a Heading. It sets the accent, and adds the picture, the status line,
	// how the round stands and any rows of controls. It returns its last buttons, which
	// share a row with the format's. While the round runs, a keyboard may leave room for
	// only one of those, and for nothing but text in the body.
	Draw(c *engine.Canvas, status text.Message) []screen.Button
}

// Press is the verb of a Keypad's buttons. Their Arg is the key.
const Press screen.Verb = "key"

// A Keypad is a State whose guesses can be put together key by key, by each seat apart.
type Keypad interface {
	// Press notes a key, unless it completes a guess: that is returned, and nothing changes.
	Press(seat int, key string) (guess string, err error)
	// Pressed returns the keys that would put the guess so far together again.
	Pressed(seat int) []string
}

// A Summary tells how a round went, with no spoiler. Its JSON is a stored format.
type Summary struct {
	Won bool `json:"won,omitempty"`
	// Count is the figure that the puzzle is judged by, such as misses.
	Count  int      `json:"count"`
	Rows   [][]Mark `json:"rows"`
	Hinted bool     `json:"hinted,omitempty"`
}

// A Mark tells how close a guess, or a part of one, came.
type Mark int

// The marks.
const (
	Wrong Mark = iota
	Near
	Right
)

// Puzzles are those that a format offers. The first is its default.
type Puzzles []*Puzzle

// Named returns nil if there is no such puzzle.
func (ps Puzzles) Named(name string) *Puzzle {
	if i := slices.IndexFunc(ps, func(p *Puzzle) bool { return p.Name == name }); i >= 0 {
		return ps[i]
	}
	return nil
}

// Names returns the puzzles' names, in order.
func (ps Puzzles) Names() []string {
	names := make([]string, len(ps))
	for i, p := range ps {
		names[i] = p.Name
	}
	return names
}

// Slot returns the slot of a round that is open to a channel. A channel has one such
// round of each puzzle at a time, so that it is clear which a typed guess is meant for.
func (p *Puzzle) Slot(channel uint64) model.Name {
	return model.Name{Channel: channel, Label: p.Name}
}
