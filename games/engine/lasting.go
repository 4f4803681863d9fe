package engine

import (
	"strconv"

	"parlor/games/model"
)

// LoadRunning gives a lasting control the first running match in the channel whose game
// passes meant. From then on the turn has that match's seats and clock. If the match's
// deadline has passed, it expires first.
//
// The match is saved only if the turn calls Wait or KeepMatch. A refusal would undo
// the expiry too, so after this call a game answers with a reply and not an error.
func LoadRunning[G Game](t *Turn, meant func(G) bool) (game G, found bool) {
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

// KeepMatch saves the match that LoadRunning found with the move.
func (t *Turn) KeepMatch() { t.Outcome.Match = t.match }

// roundsPerCode is more rounds than any match has.
const roundsPerCode = 100

// A MatchCode tells a match from the others that its channel has had. It travels in
// Control.Round, because a lasting control has no session and a form keeps no Arg.
type MatchCode int

// lastLoneCode is the highest code that release 0720b48 drew. Its channels had one
// race at a time, so the labels of those matches' memos hold no code.
const lastLoneCode = 10_000_000

// NewMatchCode draws a code. It is no secret, and is never zero.
func NewMatchCode(t *Turn) MatchCode {
	return MatchCode(lastLoneCode + 1 + t.Random.IntN(lastLoneCode))
}

// Label returns a memo's label that no other match in the channel uses.
func (c MatchCode) Label(label string) string {
	if c <= lastLoneCode {
		return label
	}
	return label + " of match " + strconv.Itoa(int(c))
}

// Round returns the Control.Round of one round of this match.
func (c MatchCode) Round(number int) int { return int(c)*roundsPerCode + number }

// MatchCodeOf returns the code in a move's Round, or zero if it has none.
func MatchCodeOf(move Move) MatchCode { return MatchCode(move.Round / roundsPerCode) }

// Canvas returns a canvas for the mover's private board, whose controls are all
// lasting. It knows names only if the turn has a match.
func (t *Turn) Canvas() *Canvas {
	scene := Scene{Language: t.Language, Look: t.Look, Colour: t.Colour, NoReplies: true}
	return &Canvas{Scene: scene, Lasting: true, match: &Match{kind: t.match.kind, players: t.players, private: true}, reader: t.Player}
}

// Show answers with a private board. inPlace is for a control that is itself on a
// private board, which the new one then replaces.
func (t *Turn) Show(c *Canvas, inPlace bool) {
	t.drawOwnRewards(c)
	t.Outcome.Reply, t.Outcome.InPlace = new(c.Screen), inPlace
}
