package rules

import (
	"encoding/json"
	"errors"
)

// The reasons for which a throw is refused.
var (
	ErrOver   = errors.New("the duel is over")
	ErrThrown = errors.New("a throw is final")
)

// A Side is one of a duel's two players.
type Side int

// The sides, and neither.
const (
	Challenger Side = 0
	Opponent   Side = 1
	Nobody     Side = -1
)

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

type duelState struct {
	BestOf int `json:"best_of"`
	// Played counts the rounds revealed, ties included.
	Played  int      `json:"played"`
	Score   [2]int   `json:"score"`
	Last    [2]Throw `json:"last"`
	Pending [2]Throw `json:"pending"`
	// Left marks who walked away. If both did, nobody wins.
	Left [2]bool `json:"left"`
}

// A Duel hides each throw until both are in.
type Duel struct{ state duelState }

// NewDuel starts a duel that goes to whoever first wins most of bestOf rounds.
func NewDuel(bestOf int) *Duel { return &Duel{duelState{BestOf: bestOf}} }

// Throw records a side's throw, and decides the round if it is the second.
func (d *Duel) Throw(side Side, throw Throw) error {
	s := &d.state
	switch {
	case d.View().Over:
		return ErrOver
	case s.Pending[side] != "":
		return ErrThrown
	}
	s.Pending[side] = throw
	if s.Pending[side.Other()] == "" {
		return nil
	}
	s.Played++
	s.Last, s.Pending = s.Pending, [2]Throw{}
	for _, side := range []Side{Challenger, Opponent} {
		if s.Last[side].Beats(s.Last[side.Other()]) {
			s.Score[side]++
		}
	}
	return nil
}

// Leave ends the duel because a side gave up. That loses a begun duel.
func (d *Duel) Leave(side Side) { d.state.Left[side] = true }

// Expire ends the duel because time ran out: whoever owes a throw has left.
func (d *Duel) Expire() {
	for side, throw := range d.state.Pending {
		d.state.Left[side] = throw == ""
	}
}

// Pending returns a side's hidden throw, or "" if it has none. Only that side may be shown it.
func (d *Duel) Pending(side Side) Throw { return d.state.Pending[side] }

// A DuelView is all that anybody may know of a duel.
type DuelView struct {
	BestOf, Played int
	Score          [2]int
	// Last is the latest revealed round, if Played is not zero.
	Last   [2]Throw
	Thrown [2]bool
	// Begun tells whether the opponent has accepted, by throwing.
	Begun, Over bool
	Winner      Side
	// Forfeit tells that Winner won because the other side left.
	Forfeit bool
}

// View returns what anybody may know.
func (d *Duel) View() DuelView {
	s := d.state
	v := DuelView{
		BestOf: s.BestOf, Played: s.Played, Score: s.Score, Last: s.Last, Winner: Nobody,
		Thrown: [2]bool{s.Pending[Challenger] != "", s.Pending[Opponent] != ""},
	}
	v.Begun = s.Played > 0 || v.Thrown[Opponent]
	for _, side := range []Side{Challenger, Opponent} {
		switch {
		case s.Score[side] > s.BestOf/2:
			v.Winner = side
		case v.Begun && s.Left[side.Other()] && !s.Left[side]:
			v.Winner, v.Forfeit = side, true
		}
	}
	v.Over = v.Winner != Nobody || s.Left[Challenger] || s.Left[Opponent]
	return v
}

// MarshalJSON saves the duel, hidden throws included.
func (d *Duel) MarshalJSON() ([]byte, error) { return json.Marshal(d.state) }

// UnmarshalJSON loads a saved duel, and refuses one that could not have been played.
func (d *Duel) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &d.state); err != nil {
		return err
	}
	s := d.state
	possible := s.BestOf > 0 && s.BestOf%2 == 1 && s.Played >= 0 && (s.Pending[Challenger] == "" || s.Pending[Opponent] == "")
	for side, pending := range s.Pending {
		possible = possible && (pending == "" || pending.Valid()) && (s.Played == 0 || s.Last[side].Valid())
	}
	if !possible {
		return errors.New("not a possible duel")
	}
	return nil
}
