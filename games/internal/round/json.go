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

// UnmarshalJSON loads all but the Puzzle and the State, which [Puzzles.Restore] adds.
func (r *Round) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &r.saved); err != nil {
		return err
	}
	return json.Unmarshal(data, (*ownFields)(r))
}

// Restore finishes loading a decoded round. It reports false if the round is damaged,
// or is of none of these puzzles.
func (ps Puzzles) Restore(r *Round) bool {
	for _, puzzle := range ps {
		if saved, found := r.saved[puzzle.Name]; found {
			state := puzzle.Blank()
			if json.Unmarshal(saved, state) != nil || !state.Valid() {
				return false
			}
			r.Puzzle, r.State, r.saved = puzzle, state, nil
			return true
		}
	}
	return false
}
