package engine

import (
	"strconv"
	"time"

	"parlor/games/model"

	"parlor/games/layout"
)

// TakeUp lets a lasting control reach the channel's running match whose game is the
// one that is meant. From then on the turn has that match's seats and clock, and a
// deadline that has come is settled first.
//
// The match is saved only if the turn calls Wait or KeepMatch. A refusal would undo
// the settling, so a game answers with a reply once it has taken a match up.
func TakeUp[G Game](t *Turn, meant func(G) bool) (game G, found bool) {
	isMeant := func(match *Match) bool {
		game, found = match.game.(G)
		return found && meant(game)
	}
	match := t.match
	if match.game == nil {
		match = t.Stored.Running(isMeant)
	}
	if match == nil || !isMeant(match) {
		return game, false
	}
	if match == t.match {
		return game, true
	}

	t.match, t.players = match, append(t.players, match.players...)
	if match.Extend(t.Env, 0) {
		t.KeepMatch()
	} else if !game.Over() && !t.Now.Before(match.Deadline()) {
		mover, moderator := t.Player, t.Moderator
		t.Player, t.Moderator = model.Player{}, false
		game.Expire(t)
		t.Player, t.Moderator = mover, moderator
		t.KeepMatch()
	}
	return game, true
}

// KeepMatch saves the match that TakeUp found with the move.
func (t *Turn) KeepMatch() { t.Outcome.Match = t.match }

// roundsPerKey is more than any match has.
const roundsPerKey = 100

// A Key tells a match from the others that its channel has had. A lasting control
// has no session, and a form keeps no Arg, so the Key travels in Control.Round.
type Key int

// lastLoneKey is the highest Key of a match that had its channel to itself, as those
// that release 0720b48 stored did.
const lastLoneKey = 10_000_000

// NewKey draws a Key. It is no secret, and is never zero.
func NewKey(t *Turn) Key { return Key(lastLoneKey + 1 + t.Random.IntN(lastLoneKey)) }

// Label returns a memo's label that no other match in the channel uses.
func (k Key) Label(label string) string {
	if k <= lastLoneKey {
		return label
	}
	return label + " of match " + strconv.Itoa(int(k))
}

// Round returns the Control.Round of one round of this match.
func (k Key) Round(number int) int { return int(k)*roundsPerKey + number }

// KeyOf returns the Key in a move's Round, or zero if it has none.
func KeyOf(move Move) Key { return Key(move.Round / roundsPerKey) }

// A Span is a copy of a match's wait, for the moves that do not load the match.
type Span struct {
	Since time.Time     `json:"since"`
	Wait  time.Duration `json:"wait"`
}

// Span returns the match's wait, as this move has left it so far.
func (t *Turn) Span() Span {
	c := t.match.clock
	if t.clock != nil {
		c = *t.clock
	}
	return Span{c.Since, c.Wait + c.Stagger}
}

// IsRunning reports whether a Span can be relied on. If not, only the match knows
// whether its time is up, since it may have been given more.
func (s Span) IsRunning(t *Turn) bool { return t.Left(s.Since, s.Wait) > 0 }

// End returns when the Span is up.
func (s Span) End() time.Time { return s.Since.Add(s.Wait) }

// Countdown returns the End, as a countdown.
func (s Span) Countdown() string { return layout.Relative(s.End()) }

// Canvas returns a canvas for the mover's private board, whose controls are all
// lasting. It knows names only if the turn has a match.
func (t *Turn) Canvas() *Canvas {
	scene := Scene{Language: t.Language, Look: t.Look, Colour: t.Colour, NoReplies: true}
	return &Canvas{Scene: scene, Lasting: true, match: &Match{kind: t.match.kind, players: t.players, private: true}, reader: t.Player}
}

// Show answers with a private board. inPlace is for a control that is itself on a
// private board, which the new one then replaces.
func (t *Turn) Show(c *Canvas, inPlace bool) {
	t.Outcome.Reply, t.Outcome.InPlace = new(c.Board()), inPlace
}
