package round_test

import (
	"testing"

	"parlor/games/internal/gametest"
)

func TestOnlyAPlayersOwnDoingEndsTheirStreak(t *testing.T) {
	strangerLoses := func(g *gametest.Game) {
		g.Pass(gametest.Idle / 2)
		g.Guess(ann, "q", "w", "z", "x", "j", "k")
	}
	for name, c := range map[string]struct {
		play   func(*gametest.Game)
		spared bool
	}{
		"another's misses":           {strangerLoses, true},
		"another's miss, then time":  {func(g *gametest.Game) { g.Guess(ann, "q").Expire() }, true},
		"another's stop":             {func(g *gametest.Game) { g.Press(ann, "Stop") }, true},
		"a miss of their own":        {func(g *gametest.Game) { g.Guess(bob, "q").Press(ann, "Stop") }, false},
		"leaving a board to run out": {func(g *gametest.Game) { g.Expire() }, false},
	} {
		g := gametest.NewServer(t).Hangman("planet").Guess(bob, "e")
		c.play(g)
		if result := g.Results[0]; result.Player != bob || result.Won || result.Tied != c.spared {
			t.Errorf("%s gives %+v", name, result)
		}
	}

	g := gametest.NewServer(t).Hangman("planet").Guess(ann, "e").Guess(bob, "q")
	if g.Press(ann, "Stop"); g.Results[0].Tied || g.Results[1].Tied {
		t.Errorf("giving up, and missing, give %+v", g.Results)
	}
}

func TestTheHintCostsOnlyWhoeverAsksForIt(t *testing.T) {
	gametest.NewServer(t).Hangman("planet").Guess(bob, "hint").Guess(ann, "planet").WantPoints(ann, 8)
	gametest.NewServer(t).Hangman("planet").Guess(bob, "hint", "planet").WantPoints(bob, 3)
}
