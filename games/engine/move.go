package engine

import (
	"strconv"
	"time"

	"parlor/games/internal/typed"
	"parlor/games/letters"
	"parlor/games/model"
	"parlor/games/screen"
)

// A Setup asks for a new match.
type Setup struct {
	Game    string
	Options Options
	// Opponent is the person named in the command, if any.
	Opponent      model.Player
	OpponentIsBot bool
	// Private asks for a board that only the player sees.
	Private bool
	// StartsAt, if set, is when a scheduled event begins. It has a lobby until then.
	StartsAt time.Time
	// Nonstop tells that the next match follows unasked, and that this one has no
	// time limit until its first move.
	Nonstop bool
}

// The verbs that commands and replies give.
const (
	Guess screen.Verb = "guess"
	Hint  screen.Verb = "hint"
	Stop  screen.Verb = "stop"
)

// The verbs of controls that any game can have. A game declares the rest itself.
const (
	// Ask opens the Prompt of the game that the control's Arg names.
	Ask screen.Verb = "ask"
	// Again starts a match with the options in the control's Arg.
	Again screen.Verb = "again"
	// Privately is Again, on a private board.
	Privately screen.Verb = "private"
	// Join and Leave are a lobby's.
	Join  screen.Verb = "join"
	Leave screen.Verb = "leave"
)

// A Move is what a player does.
type Move struct {
	Verb screen.Verb
	// Round and Arg come from the Control that was used, if one was.
	Round int
	Arg   string
	// Text is what was typed or picked.
	Text string
	// InChat tells that Text is a message in the channel, which gets no private answer.
	InChat bool
	// Fields are those of a submitted form.
	Fields Options
}

// IsStale reports whether a move comes from a control of another round.
func IsStale(move Move, round int) bool { return move.Round != 0 && move.Round != round }

// An Outcome is what a move asks of its caller: save Match, Memos, Cards and Results
// together, and only then show anything.
type Outcome struct {
	// Match is set if it changed.
	Match *Match
	// Unseen tells that the change does not show on the board.
	Unseen bool
	// Discard drops Match, leaving its board as it is.
	Discard bool
	Memos   []model.Memo
	Cards   []model.Card
	Results []model.Result
	Gains   []model.Gain
	// Finished names the game that the Results come from.
	Finished string
	Turnout  model.Turnout
	// Logged, if set, is a manager's change among the Memos, for the admins' log.
	Logged *LogEntry

	// Receipt privately answers a command whose effect shows on a board.
	Receipt string
	// Reply is a message of its own, seen only by the player unless Public.
	Reply  *screen.Screen
	Public bool
	// InPlace puts Reply in the place of the message whose control was used. A game
	// sets it only for the controls of a private one.
	InPlace bool
	// Live, if set, tells that Reply is a private board, which is in this audience.
	Live *Audience
	// Notify are the private boards that the change concerns.
	Notify []Audience
	// Sheet goes with Reply.
	Sheet *Sheet
	// Announcement is posted in the channel, where that is possible. Unlike a change
	// to the board, it can notify players.
	Announcement *screen.Screen
	// Form is to be filled in first.
	Form *screen.Form
	// Start is another match to begin.
	Start *Setup
}

// A LogEntry words a change as a command. Options are names and values.
type LogEntry struct {
	Command string
	Options [][2]string
}

// IsBareGuess reports whether text is only a letter, or only a short number,
// however it is decorated.
func IsBareGuess(text string) bool {
	const longest = 64 // bytes: room for a server's own emoji
	if len(text) > longest {
		return false
	}
	bare := typed.Bare(text)
	if _, err := strconv.ParseUint(bare, 10, 16); err == nil {
		return len(bare) <= 3
	}
	cells := letters.Alphabet("").Spell(bare)
	return len(cells) == 1 && cells[0].Key != ""
}
