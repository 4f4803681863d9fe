package shared_test

import (
	"testing"
	"time"

	"parlor/games"
	"parlor/games/internal/gametest"
	"parlor/games/internal/layout"
)

var ann, bob, mod = gametest.Ann, gametest.Bob, gametest.Mod

func TestWhoMayGuessAndStop(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Start(ann, "hangman", games.Options{"solo": "true"}).WithWord("planet")
	if g.Refuses(bob, gametest.Typed("e"), "only **Ann** may guess").Chat || !g.Refuses(bob, gametest.Typed("good luck"), "").Chat {
		t.Error("an onlooker's guess and chat are not told apart")
	}
	g.Refuses(bob, games.Move{Verb: games.Hint}, "solo")
	g.Refuses(bob, games.Move{Verb: games.Stop}, "Only **Ann** or a moderator")
	g.Guess(ann, "e").Press(mod, "Stop")
	g.Shows("The word was PLANET", "**Mod** stopped the game.")
}

func TestGuessesGoToTheirGame(t *testing.T) {
	s := gametest.NewServer(t)
	word, number := s.Hangman("planet").Match, s.Bagels(2, 123).Match
	for _, c := range []struct {
		player games.Player
		move   games.Move
		want   [2]bool
	}{
		{bob, gametest.Typed("é"), [2]bool{true, false}},
		{bob, gametest.Typed("route 66"), [2]bool{true, false}},
		{bob, gametest.Typed("０１２"), [2]bool{false, true}},
		{bob, games.Move{Verb: games.Hint}, [2]bool{true, false}},
		{bob, games.Move{Verb: games.Stop}, [2]bool{}},
		{ann, games.Move{Verb: games.Stop}, [2]bool{true, true}},
		{mod, games.Move{Verb: games.Stop}, [2]bool{true, true}},
	} {
		if got := [2]bool{word.Accepts(c.move, s.As(c.player)), number.Accepts(c.move, s.As(c.player))}; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestIdleTimeCountsFromTheLastMove(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	g.Pass(gametest.Idle - time.Second)
	g.Guess(bob, "p")
	g.Pass(gametest.Idle - time.Second)
	g.Refuses(bob, gametest.Typed("p"), "already tried")
	if outcome := g.Match.Expire(g.As(games.Player{})); outcome.Match != nil {
		t.Fatal("the game ended early")
	}
	g.Shows(layout.Relative(g.Now.Add(time.Second)))
	g.Expire()
	g.Shows("Time ran out.")
}

func TestASoloGameLeavesTheChannelFree(t *testing.T) {
	s := gametest.NewServer(t)
	solo := games.Setup{Game: "hangman", Options: games.Options{"solo": "true"}}
	slots := map[games.Name]bool{games.Slots(games.Setup{Game: "hangman"}, s.As(ann))[0]: true}
	slots[games.Slots(solo, s.As(ann))[0]], slots[games.Slots(solo, s.As(bob))[0]] = true, true
	if len(slots) != 3 {
		t.Errorf("three games hold %v", slots)
	}
	for _, setup := range []games.Setup{solo, {Game: "hangman", Private: true}} {
		match := s.Begin(ann, setup).Match
		for _, move := range []games.Move{gametest.Typed("e"), {Verb: games.Hint}, {Verb: games.Stop}} {
			if !match.Accepts(move, s.As(ann)) || match.Accepts(move, s.As(bob)) || match.Accepts(move, s.As(mod)) != (move.Verb == games.Stop) {
				t.Errorf("%+v takes %+v from the wrong people", setup, move)
			}
		}
	}
}
