package round

import (
	"encoding/json"
	"fmt"
)

// A saved round is one JSON object: the State under its puzzle's name, and beside
// it the round's own fields.
//
//	{"hangman": {...}, "guessers": [...], "status": {...}}

// ownFields is a Round without its JSON methods.
type ownFields Round

// registered holds every puzzle, by name.
var registered = map[string]*Puzzle{}

// Register lets saved rounds of these puzzles load. It is called before any game runs.
func Register(puzzles ...*Puzzle) {
	for _, puzzle := range puzzles {
		registered[puzzle.Name] = puzzle
	}
}

// Named returns nil if no such puzzle is registered.
func Named(name string) *Puzzle { return registered[name] }

// Valid reports whether a loaded round is whole.
func (r *Round) Valid() bool { return r.State != nil && r.State.Valid() }

// MarshalJSON saves the round, secret included.
func (r Round) MarshalJSON() ([]byte, error) {
	state, err := json.Marshal(r.State)
	if err != nil {
		return nil, err
	}
	own, err := json.Marshal(ownFields(r))
	if err != nil {
		return nil, err
	}
	if string(own) == "{}" {
		return fmt.Appendf(nil, `{%q:%s}`, r.Puzzle.Name, state), nil
	}
	return fmt.Appendf(nil, `{%q:%s,%s`, r.Puzzle.Name, state, own[1:]), nil
}

// UnmarshalJSON loads a saved round of any registered puzzle.
func (r *Round) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	for name, state := range fields {
		if puzzle := Named(name); puzzle != nil {
			r.Puzzle, r.State = puzzle, puzzle.Blank()
			if err := json.Unmarshal(state, r.State); err != nil {
				return err
			}
		}
	}
	return json.Unmarshal(data, (*ownFields)(r))
}
