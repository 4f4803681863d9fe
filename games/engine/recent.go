package engine

import (
	"slices"

	"parlor/games/model"
)

const (
	// boardsKept leaves room for a board of each puzzle in each format.
	boardsKept = 6
	// boardsKeptFor outlasts a daily. The privacy policy states it.
	boardsKeptFor = 2 * Day
)

func recallBoards(env Env) *Recalled[[]uint64] {
	return Recall(env, model.Name{Channel: env.Channel, Player: env.Player.ID, Label: "boards used last"}, []uint64(nil))
}

// RecentBoards returns the sessions whose boards env.Player has used in the channel,
// the latest first. A typed guess is meant for the first of them that can take it.
func RecentBoards(env Env) []uint64 { return recallBoards(env).Value }

// NoteBoard puts a session first among the mover's RecentBoards.
func (t *Turn) NoteBoard(session uint64) {
	if session == 0 || t.Player.ID == 0 || t.match.Traits().TakesNoGuesses {
		return
	}
	boards := recallBoards(t.Env)
	if slices.Index(boards.Value, session) == 0 {
		return
	}
	others := slices.DeleteFunc(boards.Value, func(other uint64) bool { return other == session })
	boards.Value = append([]uint64{session}, others[:min(len(others), boardsKept-1)]...)
	boards.Keep(t, t.Now.Add(boardsKeptFor))
}

// ReturnTo notes that env.Player has asked for the match's board, and makes no move.
func (m *Match) ReturnTo(env Env) Outcome {
	t := newTurn(env, m)
	t.NoteBoard(env.Session)
	return t.Outcome
}
