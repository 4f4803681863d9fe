package storage

import (
	"fmt"
	"testing"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

func TestRunningForLeavesOutOtherPlayersGames(t *testing.T) {
	s := openRig(t, engines[0].create(t))
	var sessions []*Session
	for i, owner := range []ID{0, 7, 8} {
		session := newSession(home, ID(i+1), model.Name{Channel: lobby, Player: owner, Label: "hangman"})
		sessions = append(sessions, got(s.Apply(t.Context(), Change{Guild: home, Session: session}))(t))
	}
	equal(t, got(s.RunningFor(t.Context(), home, lobby, 7))(t), []*Session{sessions[1], sessions[0]})
	equal(t, got(s.RunningFor(t.Context(), home, lobby, 0))(t), sessions[:1])
}

// BenchmarkRunningFor finds the games that a /guess may be for, among other players' own.
func BenchmarkRunningFor(b *testing.B) {
	for _, games := range []ID{21, 2001} {
		b.Run(fmt.Sprint("games=", games), func(b *testing.B) {
			s := openRig(b, engines[0].create(b))
			s.fill(games, func(w kv.Writer, id ID) error {
				slot := model.Name{Channel: lobby, Player: id - 1, Label: "hangman"}
				w.Put(s.nameKey(slotKeys, home, slot), key{}.number(id))
				return saveSession(w, &storedSession{Session: *newSession(home, id, slot)})
			})
			for b.Loop() {
				equal(b, len(got(s.RunningFor(b.Context(), home, lobby, 1))(b)), 2)
			}
		})
	}
}
