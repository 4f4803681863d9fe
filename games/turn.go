package games

import (
	"slices"
	"time"
)

// A turn is one move in the making. What it gathers reaches the match only in
// finish, so a game can refuse at any point before it changes its own state.
type turn struct {
	Env
	match   *Match
	players []Player
	clock   *clock
	outcome Outcome
}

func newTurn(env Env, match *Match) *turn {
	return &turn{Env: env, match: match, players: slices.Clone(match.players)}
}

func (t *turn) finish() Outcome {
	t.match.players = t.players
	if t.clock != nil {
		t.match.clock = *t.clock
	}
	t.outcome.Match = t.match
	return t.outcome
}

// wait gives the players d for their next move.
func (t *turn) wait(d time.Duration) { t.clock = &clock{Since: t.Now, Wait: d} }

// starter is the seat of whoever began the match.
const starter = 0

// noSeat is the seat of somebody who is not in the match.
const noSeat = -1

// seat returns the mover's seat, or noSeat.
func (t *turn) seat() int {
	return slices.IndexFunc(t.players, func(p Player) bool { return p.ID == t.Player.ID })
}

// sit returns the mover's seat, giving them one if need be.
func (t *turn) sit() int {
	seat := t.seat()
	if seat == noSeat {
		seat = len(t.players)
		t.players = append(t.players, Player{})
	}
	t.players[seat] = t.Player
	return seat
}

// name returns a seat's name, safe to put in text.
func (t *turn) name(seat int) string { return boldName(playerAt(t.players, seat)) }

// inCharge reports whether the mover may stop the match. Anybody may once its
// starter has been forgotten.
func (t *turn) inCharge() bool {
	return t.Moderator || t.seat() == starter || playerAt(t.players, starter).ID == 0
}

// report records a result for a seat, unless its player has been forgotten.
func (t *turn) report(seat int, result Result) {
	if result.Player = playerAt(t.players, seat); result.Player.ID != 0 {
		t.outcome.Results = append(t.outcome.Results, result)
	}
}

// tell sends the mover a private message.
func (t *turn) tell(text string) { t.outcome.Reply = &Board{Text: text} }

func playerAt(players []Player, seat int) Player {
	if seat < 0 || seat >= len(players) {
		return Player{}
	}
	return players[seat]
}
