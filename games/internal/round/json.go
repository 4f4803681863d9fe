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

// Blank returns a round into which a saved one, of any of the puzzles, can be loaded.
func Blank(puzzles Puzzles) Round { return Round{loadable: puzzles} }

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

// UnmarshalJSON loads a saved round into one that Blank returned.
func (r *Round) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	for _, puzzle := range r.loadable {
		if state, found := fields[puzzle.Name]; found {
			r.Puzzle, r.State = puzzle, puzzle.Blank()
			if err := json.Unmarshal(state, r.State); err != nil {
				return err
			}
		}
	}
	return json.Unmarshal(data, (*ownFields)(r))
}
