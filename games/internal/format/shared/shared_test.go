package shared_test

import (
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
)

var ann, bob, mod = gametest.Ann, gametest.Bob, gametest.Mod

func TestWhoMayGuessAndStop(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Start(ann, "hangman", engine.Options{"solo": "true"}).WithWord("planet")
	if g.Refuses(bob, gametest.Typed("e"), "only **Ann** can guess").Chat || !g.Refuses(bob, gametest.Typed("good luck"), "").Chat {
		t.Error("an onlooker's guess and chat are not told apart")
	}
	g.Refuses(bob, engine.Move{Verb: engine.Hint}, "solo")
	g.Refuses(bob, engine.Move{Verb: engine.Stop}, "Only **Ann** or a moderator")
	g.Guess(ann, "e").Press(mod, "Stop")
	g.Shows("The word was PLANET", "**Mod** stopped the game.")
}

func TestGuessesGoToTheirGame(t *testing.T) {
	s := gametest.NewServer(t)
	word, number := s.Hangman("planet").Match, s.Bagels(2, 123).Match
	for _, c := range []struct {
		player model.Player
		move   engine.Move
		want   [2]bool
	}{
		{bob, gametest.Typed("é"), [2]bool{true, false}},
		{bob, gametest.Typed("route 66"), [2]bool{true, false}},
		{bob, gametest.Typed("０１２"), [2]bool{false, true}},
		{bob, engine.Move{Verb: engine.Hint}, [2]bool{true, false}},
		{bob, engine.Move{Verb: engine.Stop}, [2]bool{}},
		{ann, engine.Move{Verb: engine.Stop}, [2]bool{true, true}},
		{mod, engine.Move{Verb: engine.Stop}, [2]bool{true, true}},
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
	if outcome := g.Match.Expire(g.As(model.Player{})); outcome.Match != nil {
		t.Fatal("the game ended early")
	}
	g.Shows(layout.Relative(g.Now.Add(time.Second)))
	g.Expire()
	g.Shows("Time ran out.")
}

func TestASoloGameLeavesTheChannelFree(t *testing.T) {
	s := gametest.NewServer(t)
	solo := engine.Setup{Game: "hangman", Options: engine.Options{"solo": "true"}}
	slots := map[model.Name]bool{games.All.Slots(engine.Setup{Game: "hangman"}, s.As(ann))[0]: true}
	slots[games.All.Slots(solo, s.As(ann))[0]], slots[games.All.Slots(solo, s.As(bob))[0]] = true, true
	if len(slots) != 3 {
		t.Errorf("three games hold %v", slots)
	}
	for _, setup := range []engine.Setup{solo, {Game: "hangman", Private: true}} {
		match := s.Begin(ann, setup).Match
		for _, move := range []engine.Move{gametest.Typed("e"), {Verb: engine.Hint}, {Verb: engine.Stop}} {
			if !match.Accepts(move, s.As(ann)) || match.Accepts(move, s.As(bob)) || match.Accepts(move, s.As(mod)) != (move.Verb == engine.Stop) {
				t.Errorf("%+v takes %+v from the wrong people", setup, move)
			}
		}
	}
}
