package games

import (
	"encoding/json"
	"time"
)

const day = 24 * time.Hour

// A Name identifies a slot or a memo within a server. Any part may be zero.
type Name struct {
	Channel, Player, Other uint64
	Label                  string
}

// A Memo is JSON that outlives a match. It names nobody: players appear only in
// its Name, where they can be found and forgotten.
type Memo struct {
	Name Name
	// Was is what Env.Recall returned. If that has changed, play the move again.
	Was, Value []byte
	// Expires is when the memo goes; zero is never.
	Expires time.Time
}

// A note is a memo as a game reads and changes it. One turn keeps each only once.
type note[T any] struct {
	name  Name
	was   []byte
	value T
}

func recall[T any](env Env, name Name) *note[T] {
	n := &note[T]{name: name, was: env.Recall(name)}
	if n.found() && json.Unmarshal(n.was, &n.value) != nil {
		n.value = *new(T)
	}
	return n
}

func (n *note[T]) found() bool { return n.was != nil }

func (n *note[T]) keep(t *turn, expires time.Time) {
	value, err := json.Marshal(n.value)
	if err != nil {
		panic(err) // Notes are plain data, so only a bug gets here.
	}
	t.outcome.Memos = append(t.outcome.Memos, Memo{Name: n.name, Was: n.was, Value: value, Expires: expires})
}

// dayOf returns the start of the UTC day that holds t.
func dayOf(t time.Time) time.Time { return t.UTC().Truncate(day) }

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// enter counts a game of some kind toward a player's daily limit, and reports
// whether it can earn points.
func (t *turn) enter(player uint64, kind string) bool {
	if !t.Ranked || player == 0 {
		return false
	}
	played := recall[int](t.Env, Name{Player: player, Label: "games of " + kind + " on " + date(t.Now)})
	if played.value >= t.DailyLimit {
		return false
	}
	played.value++
	played.keep(t, dayOf(t.Now).Add(day))
	return true
}
