package engine

import (
	"encoding/json"
	"slices"
	"time"

	"parlor/games/model"
)

// A Recalled is a memo as a game reads and changes it.
type Recalled[T any] struct {
	Value T
	name  model.Name
	was   []byte
}

// Recall reads a memo into blank. A memo that is missing or damaged gives blank.
func Recall[T any](env Env, name model.Name, blank T) *Recalled[T] {
	r := &Recalled[T]{Value: blank, name: name, was: env.Stored.Memo(name).Value}
	if r.Found() && json.Unmarshal(r.was, &r.Value) != nil {
		r.Value = blank
	}
	return r
}

// Found reports whether the memo existed.
func (r *Recalled[T]) Found() bool { return r.was != nil }

// Keep saves the Value with the move. The rest of the turn recalls it.
func (r *Recalled[T]) Keep(t *Turn, expires time.Time) {
	value := encodeMemo(r.Value)
	if kept := t.kept(r.name); kept != nil {
		kept.Value, kept.Expires = value, expires
		return
	}
	t.Outcome.Memos = append(t.Outcome.Memos, model.Memo{Name: r.name, Was: r.was, Value: value, Expires: expires})
}

// Amend changes a memo inside the move's transaction. With Keep, a move is played again
// if the memo has changed meanwhile. With Amend, a crowd can add to one count at once.
func Amend[T any](t *Turn, name model.Name, expires time.Time, change func(*T)) {
	t.Outcome.Memos = append(t.Outcome.Memos, model.Memo{Name: name, Expires: expires, Amend: func(was []byte) []byte {
		var value T
		_ = json.Unmarshal(was, &value) // One that is missing or damaged starts afresh.
		change(&value)
		return encodeMemo(value)
	}})
}

func encodeMemo[T any](value T) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err) // Memos are plain data, so only a bug gets here.
	}
	return encoded
}

// kept returns nil unless this turn has kept the memo.
func (t *Turn) kept(name model.Name) *model.Memo {
	if i := slices.IndexFunc(t.Outcome.Memos, func(memo model.Memo) bool { return memo.Name == name && memo.Amend == nil }); i >= 0 {
		return &t.Outcome.Memos[i]
	}
	return nil
}

// keptFirst is a Reader that looks for a memo first among those that a turn has kept.
type keptFirst struct {
	Reader
	turn *Turn
}

func (k keptFirst) Memo(name model.Name) model.Memo {
	if kept := k.turn.kept(name); kept != nil {
		return *kept
	}
	return k.Reader.Memo(name)
}
