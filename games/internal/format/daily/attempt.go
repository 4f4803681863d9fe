package daily

import (
	"parlor/games/engine"
	"parlor/games/internal/round"
	"parlor/games/model"
)

// An attempt is the memo of one player's go at a daily. It exists from the start,
// so that there is never a second.
type attempt struct {
	// Summary is nil until the end.
	Summary *round.Summary `json:"result,omitempty"`
	// EnglishSummary is the text that earlier releases saved in place of Summary.
	EnglishSummary string `json:"summary,omitempty"`
	Shared         bool   `json:"shared,omitempty"`
}

func (a attempt) finished() bool { return a.Summary != nil || a.EnglishSummary != "" }

func (e edition) attempt(env engine.Env, player uint64) *engine.Recalled[attempt] {
	return engine.Recall(env, model.Name{Player: player, Label: e.label()}, attempt{})
}
