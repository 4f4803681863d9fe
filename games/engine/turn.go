package engine

import (
	"slices"
	"time"

	"parlor/games/model"

	"parlor/games/screen"
	"parlor/games/text"
)

// A Turn collects the effects of one move. They reach the match only if the move
// is accepted, so a game can refuse at any point before it changes its own state.
type Turn struct {
	Env
	Outcome Outcome

	match   *Match
	players []model.Player
	// newSpan is set if the move has begun a wait.
	newSpan *Span
	rewards []Reward
}

func newTurn(env Env, match *Match) *Turn {
	t := &Turn{Env: env, match: match, players: slices.Clone(match.players)}
	t.Stored = keptFirst{env.Stored, t}
	return t
}

func (t *Turn) finish() Outcome {
	t.match.players = t.players
	t.vacateSeats()
	t.keepRewards()
	t.match.span = t.Span()
	t.Outcome.Match = t.match
	return t.Outcome
}

// Seat returns the mover's seat, or NoSeat.
func (t *Turn) Seat() int {
	return slices.IndexFunc(t.players, func(p model.Player) bool { return p.ID == t.Player.ID })
}

// SeatOrJoin returns the mover's seat. A mover who has none is given the next.
func (t *Turn) SeatOrJoin() int {
	seat := t.Seat()
	if seat == NoSeat {
		return t.AddSeat(t.Player)
	}
	t.players[seat] = t.Player // Their name may have changed.
	return seat
}

// AddSeat gives a player the next seat, and returns it.
func (t *Turn) AddSeat(player model.Player) int {
	t.players = append(t.players, player)
	return len(t.players) - 1
}

// Seats returns how many seats are taken, by forgotten players too.
func (t *Turn) Seats() int { return len(t.players) }

// PlayerAt returns who has a seat: zero if nobody does, or they were forgotten.
func (t *Turn) PlayerAt(seat int) model.Player { return playerAt(t.players, seat) }

// NameAt returns a seat's name, safe to put in text.
func (t *Turn) NameAt(seat int) text.Message { return t.Canvas().NameAt(seat) }

// HasHost reports whether a player started the match, and not a timer.
func (t *Turn) HasHost() bool { return !t.match.hostless }

// Private reports whether only the host sees the board.
func (t *Turn) Private() bool { return t.match.Placement() == InPrivate }

// IsHost reports whether the mover started the match.
func (t *Turn) IsHost() bool { return t.HasHost() && t.Seat() == HostSeat }

// MayStop reports whether the mover may stop the match. A moderator and the host
// may, and anybody once the host has been forgotten.
func (t *Turn) MayStop() bool {
	return t.Moderator || t.IsHost() || t.HasHost() && t.PlayerAt(HostSeat).ID == 0
}

// Say words a message in the mover's language.
func (t *Turn) Say(message text.Message) string { return t.Language.Say(message) }

// Acknowledge sets the receipt: the answer to a command whose effect is on the board.
func (t *Turn) Acknowledge(message text.Message) { t.Outcome.Receipt = t.Say(message) }

// timesTold is how many games of a kind a player starts before they know its rules.
const timesTold = 3

// Instruct answers a start with the rules for a player's first few games, and after
// that with a few words. It says nothing for a private board, which is the answer.
func (t *Turn) Instruct(rules text.Message) {
	if !t.HasHost() || t.Private() {
		return
	}
	told := Recall(t.Env, model.Name{Player: t.Player.ID, Label: "times told the rules of " + t.match.kind.Name}, 0)
	if told.Value >= timesTold {
		t.Acknowledge(text.New("game.started"))
		return
	}
	told.Value++
	told.Keep(t, time.Time{})
	t.Acknowledge(rules)
}

// Tell sends the mover a private message.
func (t *Turn) Tell(message text.Message) { t.Outcome.Reply = new(screen.New(t.Say(message))) }

// Again returns the control that starts this game with the given options.
func (t *Turn) Again(options Options) screen.Control {
	return t.match.kind.again(options, t.match.private)
}
