package storage

import (
	"fmt"
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/sessions"
)

func TestRunningForLeavesOutOtherPlayersGames(t *testing.T) {
	s := openRig(t, engines[0].create(t))
	var saved []*sessions.Session
	for i, owner := range []ID{0, 7, 8} {
		session := newSession(home, ID(i+1), model.Name{Channel: lobby, Player: owner, Label: "hangman"})
		saved = append(saved, got(s.Apply(t.Context(), Change{Guild: home, Session: session}))(t))
	}
	equal(t, got(s.Sessions.RunningFor(t.Context(), home, lobby, 7))(t), []*sessions.Session{saved[1], saved[0]})
	equal(t, got(s.Sessions.RunningFor(t.Context(), home, lobby, 0))(t), saved[:1])
}

// BenchmarkRunningFor finds the games that a /guess may be for, among other players' own.
func BenchmarkRunningFor(b *testing.B) {
	for _, games := range []ID{21, 2001} {
		b.Run(fmt.Sprint("games=", games), func(b *testing.B) {
			s := openRig(b, engines[0].create(b))
			s.fill(games, func(w kv.Writer, id ID) error {
				slot := model.Name{Channel: lobby, Player: id - 1, Label: "hangman"}
				_, _, err := s.Sessions.Save(w, *newSession(home, id, slot), noon, true)
				return err
			})
			for b.Loop() {
				equal(b, len(got(s.Sessions.RunningFor(b.Context(), home, lobby, 1))(b)), 2)
			}
		})
	}
}
