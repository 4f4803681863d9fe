package engine

import (
	"math/rand/v2"
	"time"

	"parlor/games/internal/layout"
	"parlor/games/internal/pack"
	"parlor/games/text"
)

// A Player is a person and their display name. A forgotten one is zero.
type Player struct {
	ID   uint64
	Name string
}

// Env is the world as one move finds it.
type Env struct {
	// Player is who moves, or zero for a timer. Moderator tells whether they may
	// stop any game.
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
	Look    layout.Look
	// Language is that of receipts, replies and forms.
	Language text.Language

	// Recall returns the value of a memo, or nil.
	Recall func(Name) []byte
	// Pack returns the server's pack of that name, or nil.
	Pack func(name string) []pack.Word
}

// A Setup asks for a new match.
type Setup struct {
	Game    string
	Options Options
	// Opponent is the person named in the command, if any.
	Opponent      Player
	OpponentIsBot bool
	// Private asks for a board that only the player sees.
	Private bool
}

// A Verb says what a move does. Verbs live on in the controls of old messages.
type Verb string

// The verbs that commands and replies give.
const (
	Guess Verb = "guess"
	Hint  Verb = "hint"
	Stop  Verb = "stop"
)

// The verbs of controls that any game can have. A game declares the rest itself.
const (
	// Ask opens the Prompt of the game that the control's Arg names.
	Ask Verb = "ask"
	// Again starts a match with the options in the control's Arg.
	Again Verb = "again"
	// Privately is Again, on a private board.
	Privately Verb = "private"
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

// IsStale reports whether a move comes from a control of another round.
func IsStale(move Move, round int) bool { return move.Round != 0 && move.Round != round }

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
