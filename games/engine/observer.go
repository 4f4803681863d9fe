package engine

import (
	"slices"
	"time"

	"parlor/games/model"
)

// A Finish is how one game ended for one seat.
type Finish struct {
	// Result needs no Player, because Report fills that in from the Seat.
	model.Result
	Seat int
	// DailyOf is the date of the puzzle if the game was a daily, and otherwise zero.
	DailyOf time.Time
	// Unrecorded tells that a player may have known the secret, as with a pack's
	// word. Such a game counts as model.Practice, and not in its own record.
	Unrecorded bool
	// Event is set if what ended is a whole event, such as a game night, and names its
	// game. The event's rounds have been reported already, so only Player and Won are set.
	Event string
}

// An Observer sees every game that ends, once, with a Finish for each of its players.
// Like a game it is pure, and what it keeps on the turn is saved with the move.
type Observer func(t *Turn, finishes []Finish)

// ObservedBy returns a copy of the games that reports to these observers, in order.
func (ks Kinds) ObservedBy(observers ...Observer) (copies Kinds) {
	for _, k := range ks {
		k = new(*k)
		k.observers = observers
		copies = append(copies, k)
	}
	return copies
}

// ReportEvent tells the observers that the match, an event of several games, has ended.
// It is given the seats that took part, and those of them that won.
func (t *Turn) ReportEvent(players, winners []int) {
	var finishes []Finish
	for _, seat := range players {
		if !t.IsVacant(seat) {
			finishes = append(finishes, Finish{Result: model.Result{Won: slices.Contains(winners, seat)}, Seat: seat, Event: t.match.kind.Name})
		}
	}
	t.Report(finishes...)
}

// Report tells the observers of a game that has ended, and adds its results to the
// outcome. It leaves out players who have been forgotten. The observers have run by the
// time it returns, so the game can recall what they kept and show that on its board.
func (t *Turn) Report(finishes ...Finish) {
	var known []Finish
	for _, finish := range finishes {
		if finish.Player = t.PlayerAt(finish.Seat); finish.Player.ID == 0 {
			continue
		}
		known = append(known, finish)
		switch {
		case finish.Event != "":
		case finish.Unrecorded:
			practice := model.Result{Player: finish.Player, Game: finish.Game, Record: model.Practice, Won: finish.Won, Tied: finish.Tied}
			t.Outcome.Results = append(t.Outcome.Results, practice)
		default:
			t.Outcome.Results = append(t.Outcome.Results, finish.Result)
		}
	}
	if len(known) == 0 {
		return
	}
	t.Outcome.Finished = t.match.kind.Name
	for _, observe := range t.match.kind.observers {
		observe(t, known)
	}
}
