package daily

import (
	"parlor/games/internal/engine"
	"parlor/games/internal/round"
)

// An attempt is the memo of one player's go at a daily. It exists from the start,
// so that there is never a second.
type attempt struct {
	// Summary is nil until the end.
	Summary *round.Summary `json:"result,omitempty"`
	// EnglishSummary is the text that earlier releases saved in place of Summary.
	EnglishSummary string `json:"summary,omitempty"`
	Shared         bool   `json:"shared,omitempty"`
	// After is how many of the puzzle's dailies the player had finished before.
	After int `json:"after,omitempty"`
}

func (a attempt) finished() bool { return a.Summary != nil || a.EnglishSummary != "" }

// isMisdated reports whether a clock that was ahead dated the attempt, and its date
// has now really come. In one real day nobody finishes so many dailies of a puzzle.
func (a attempt) isMisdated(now streak) bool {
	const mostInADay = 5
	return now.Finished-a.After > mostInADay
}

func (e edition) attempt(env engine.Env, player uint64) *engine.Recalled[attempt] {
	return engine.Recall(env, engine.Name{Player: player, Label: e.label()}, attempt{})
}
