package games

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Player is a person and their display name. A forgotten one is zero.
type Player struct {
	ID   uint64
	Name string
}

// Env is the world as one move finds it.
type Env struct {
	// Player is who moves; Moderator tells whether they may stop any game.
	Player    Player
	Moderator bool
	Channel   uint64
	Now       time.Time
	// UpSince is since when players have been able to move without a break.
	UpSince time.Time
	Random  *rand.Rand

	// Ranked tells whether games here earn points.
	Ranked bool
	// Idle is how long a game may be left alone.
	Idle time.Duration
	// DailyLimit is how many games of each kind earn a player points in a day.
	DailyLimit int
	// Blocked are the server's own additions to the word filter.
	Blocked []string
	Look    Look

	// Recall returns the value of a memo, or nil.
	Recall func(Name) []byte
	// Pack returns the server's pack of that name, or nil.
	Pack func(name string) []Word
}

// Options are the options of a command or the fields of a form, by name.
type Options map[string]string

// choice returns an option that must be one of allowed, the first by default.
func (o Options) choice(name string, allowed ...string) (string, error) {
	value := cmp.Or(o[name], allowed[0])
	if !slices.Contains(allowed, value) {
		return "", refuse("`%s` must be one of: %s.", name, strings.Join(slices.Sorted(slices.Values(allowed)), ", "))
	}
	return value, nil
}

// number returns an option that must be a whole number in a range.
func (o Options) number(name string, fallback, least, most int) (int, error) {
	n, err := strconv.Atoi(cmp.Or(o[name], strconv.Itoa(fallback)))
	if err != nil || n < least || n > most {
		return 0, refuse("`%s` must be from %d to %d.", name, least, most)
	}
	return n, nil
}

// A Setup asks for a new match.
type Setup struct {
	Game    string
	Options Options
	// Opponent is the person named in the command, if any.
	Opponent      Player
	OpponentIsBot bool
}

// A Verb says what a move does. Verbs live on in the controls of old messages.
type Verb string

// The verbs that commands and replies give.
const (
	Guess Verb = "guess"
	Hint  Verb = "hint"
	Stop  Verb = "stop"
)

// The verbs that only controls give.
const (
	ask     Verb = "ask"
	again   Verb = "again"
	skip    Verb = "skip"
	throw   Verb = "throw"
	decline Verb = "decline"
	rematch Verb = "rematch"
	review  Verb = "review"
	share   Verb = "share"
)

// A Move is what a player does.
type Move struct {
	Verb Verb
	// Round and Arg come from the Control that was used, if one was.
	Round int
	Arg   string
	// Text is what was typed or picked.
	Text string
	// Fields are those of a submitted form.
	Fields Options
}

// stale reports whether the move comes from a control of another round.
func (m Move) stale(round int) bool { return m.Round != 0 && m.Round != round }

// An Outcome is what a move asks of its caller: save Match, Memos and Results
// together, and only then show anything.
type Outcome struct {
	// Match is set if it changed.
	Match *Match
	// Discard drops Match, leaving its board as it is.
	Discard bool
	Memos   []Memo
	Results []Result

	// Receipt privately answers a command whose effect shows on a board.
	Receipt string
	// Reply is a message of its own, seen only by the player unless Public.
	Reply  *Board
	Public bool
	// Form is to be filled in first.
	Form *Form
	// Start is another match to begin.
	Start *Setup
}

// A Result is how one game ended for one player.
type Result struct {
	Player Player
	// Game is the leaderboard, and Record the line of statistics, that it counts in.
	Game, Record string
	Won, Tied    bool
	Points       int
	// Tag, if any, is counted in the Record.
	Tag string
}

// A RefusedError is a move that was not allowed, with a sentence for the player.
type RefusedError struct {
	Sentence string
	// Chat marks text that was probably not meant as a guess.
	Chat bool
	// Reason is the *text.Error that Sentence words in English.
	Reason error
}

// Unwrap returns the Reason.
func (e *RefusedError) Unwrap() error { return e.Reason }

func (e *RefusedError) Error() string { return e.Sentence }

func refuse(format string, args ...any) error {
	return &RefusedError{Sentence: fmt.Sprintf(format, args...)}
}

func refuseAsChat(sentence string) error { return &RefusedError{Sentence: sentence, Chat: true} }
