package round_test

import (
	"testing"
	"time"

	"parlor/games/internal/gametest"
	"parlor/games/model"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestAMissWaitsOnlyInACrowd(t *testing.T) {
	g := gametest.NewServer(t).Hangman("lighthouse").Guess(ann, "z", "y")
	g.Guess(bob, "l", "i")
	g.Refuses(ann, gametest.Typed("g"), "in 10 s")
	g.Pass(9500 * time.Millisecond)
	g.Refuses(ann, gametest.Typed("g"), "in 1 s")
	if refusal := g.Refuses(ann, gametest.Typed("nice one"), "didn't cost"); !refusal.Chat {
		t.Error("chat is answered during the wait")
	}
	g.Pass(500 * time.Millisecond)
	g.Guess(ann, "g", "h", "x")
	g.Refuses(ann, gametest.Typed("t"), "in 15 s")
	g.Pass(50 * time.Second)
	g.Guess(ann, "w", "v").Shows("1 life left")
}

func TestOnlyAWinPays(t *testing.T) {
	for name, end := range map[string]func(*gametest.Game){
		"lost":    func(g *gametest.Game) { g.Guess(ann, "b", "c", "d", "f", "g", "h") },
		"stopped": func(g *gametest.Game) { g.Press(ann, "Stop") },
		"expired": func(g *gametest.Game) { g.Expire() },
	} {
		g := gametest.NewServer(t).Hangman("planet").Guess(ann, "p", "l", "a")
		end(g)
		g.Shows("The word was PLANET")
		if want := (model.Result{Player: ann, Game: "hangman", Record: "hangman"}); !g.Over() || len(g.Results) != 1 || g.Results[0] != want {
			t.Errorf("%s: results %+v", name, g.Results)
		}
	}
}

func TestDailyLimit(t *testing.T) {
	s := gametest.NewServer(t)
	for range 100 {
		s.Bagels(1, 7).Guess(ann, "7")
	}
	s.WantPoints(ann, 70)
	if len(s.Results) != 100 || !s.Results[99].Won {
		t.Errorf("%d games were recorded, the last as %+v", len(s.Results), s.Results[len(s.Results)-1])
	}
	s.Bagels(1, 7).Guess(bob, "9").Guess(ann, "7").Shows("Points: **Bob** +1", "No more points today for **Ann**")
	s.Hangman("planet").Guess(ann, "planet").WantPoints(ann, 78)
	s.Pass(12 * time.Hour)
	s.Bagels(1, 7).Guess(ann, "7").WantPoints(ann, 85)
}

func TestAGameCountsFromItsFirstGuess(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 2
	s.Hangman("planet").Guess(ann, "hint").Press(ann, "Stop")
	s.MyWord("planet", "").Guess(bob, "p")
	s.Hangman("planet").Guess(ann, "p").Guess(bob, "l").Press(ann, "Stop")
	s.Hangman("planet").Guess(ann, "p").Guess(bob, "planet")
	s.Hangman("planet").Guess(ann, "p").Guess(bob, "planet")
	s.WantPoints(ann, 1)
	s.WantPoints(bob, 7)
}

func TestAJoinerSpendsAtMostHalfTheLivesInTheFirstMinute(t *testing.T) {
	s := gametest.NewServer(t)
	word, number := s.Hangman("planet").Guess(bob, "q", "p", "x", "z"), s.Bagels(1, 7).Guess(bob, "1", "2", "3")
	s.Pass(45 * time.Second)
	word.Refuses(bob, gametest.Typed("j"), "in 15 s")
	word.Refuses(bob, gametest.Typed("planet"), "in 15 s")
	number.Refuses(bob, gametest.Typed("4"), "in 15 s")
	s.Pass(15 * time.Second)
	word.Guess(bob, "j", "k", "v")
	number.Guess(bob, "4", "5", "6", "7")
	if !s.Hangman("planet").Guess(ann, "q", "x", "z", "j", "k", "v").Over() {
		t.Error("the starter did not lose")
	}
}
