package games

import (
	"testing"
	"time"
)

func TestAMissWaitsOnlyInACrowd(t *testing.T) {
	g := newServer(t).hangman("lighthouse").guess(ann, "z", "y")
	g.guess(bob, "l", "i")
	g.refuses(ann, typed("g"), "in 10 s")
	g.pass(9500 * time.Millisecond)
	g.refuses(ann, typed("g"), "in 1 s")
	if refusal := g.refuses(ann, typed("nice one"), "cost nothing"); !refusal.Chat {
		t.Error("chat is answered during the wait")
	}
	g.pass(500 * time.Millisecond)
	g.guess(ann, "g", "h", "x")
	g.refuses(ann, typed("t"), "in 15 s")
	g.pass(50 * time.Second)
	g.guess(ann, "w", "v").shows("1 life left")
}

func TestWhoMayGuessAndStop(t *testing.T) {
	s := newServer(t)
	g := s.start(ann, hangmanName, Options{"solo": "true"}).withWord("planet")
	if g.refuses(bob, typed("e"), "only **Ann** may guess").Chat || !g.refuses(bob, typed("good luck"), "").Chat {
		t.Error("an onlooker's guess and chat are not told apart")
	}
	g.refuses(bob, Move{Verb: Hint}, "solo")
	g.refuses(bob, Move{Verb: Stop}, "Only **Ann** or a moderator")
	g.guess(ann, "e").press(mod, "Stop")
	g.shows("The word was PLANET", "**Mod** stopped the game.")
}

func TestGuessesGoToTheirGame(t *testing.T) {
	s := newServer(t)
	word, number := s.hangman("planet").match, s.bagels(2, 123).match
	for _, c := range []struct {
		player Player
		move   Move
		want   [2]bool
	}{
		{bob, typed("é"), [2]bool{true, false}},
		{bob, typed("route 66"), [2]bool{true, false}},
		{bob, typed("０１２"), [2]bool{false, true}},
		{bob, Move{Verb: Hint}, [2]bool{true, false}},
		{bob, Move{Verb: Stop}, [2]bool{}},
		{ann, Move{Verb: Stop}, [2]bool{true, true}},
		{mod, Move{Verb: Stop}, [2]bool{true, true}},
	} {
		if got := [2]bool{word.Accepts(c.move, s.as(c.player)), number.Accepts(c.move, s.as(c.player))}; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestOnlyAWinPays(t *testing.T) {
	for name, end := range map[string]func(*table){
		"lost":    func(g *table) { g.guess(ann, "b", "c", "d", "f", "g", "h") },
		"stopped": func(g *table) { g.press(ann, "Stop") },
		"expired": func(g *table) { g.expire() },
	} {
		g := newServer(t).hangman("planet").guess(ann, "p", "l", "a")
		end(g)
		g.shows("The word was PLANET")
		if want := (Result{Player: ann, Game: "hangman", Record: "hangman"}); !g.over() || len(g.results) != 1 || g.results[0] != want {
			t.Errorf("%s: results %+v", name, g.results)
		}
	}
}

func TestDailyLimit(t *testing.T) {
	s := newServer(t)
	for range 100 {
		s.bagels(1, 7).guess(ann, "7")
	}
	s.wantPoints(ann, 20)
	if len(s.results) != 100 || !s.results[99].Won {
		t.Errorf("%d games were recorded, the last as %+v", len(s.results), s.results[len(s.results)-1])
	}
	s.bagels(1, 7).guess(bob, "9").guess(ann, "7").shows("Points: **Bob** +1", "For fun, past today's limit: **Ann**")
	s.hangman("planet").guess(ann, "planet").wantPoints(ann, 28)
	s.pass(12 * time.Hour)
	s.bagels(1, 7).guess(ann, "7").wantPoints(ann, 30)
}

func TestAGameCountsFromItsFirstGuess(t *testing.T) {
	s := newServer(t)
	s.DailyLimit = 2
	s.hangman("planet").guess(ann, "hint").press(ann, "Stop")
	s.myWord("planet", "").guess(bob, "p")
	s.hangman("planet").guess(ann, "p").guess(bob, "l").press(ann, "Stop")
	s.hangman("planet").guess(ann, "p").guess(bob, "planet")
	s.hangman("planet").guess(ann, "p").guess(bob, "planet")
	s.wantPoints(ann, 1)
	s.wantPoints(bob, 7)
}

func TestIdleTimeCountsFromTheLastMove(t *testing.T) {
	g := newServer(t).hangman("planet")
	g.pass(idle - time.Second)
	g.guess(bob, "p")
	g.pass(idle - time.Second)
	g.refuses(bob, typed("p"), "already tried")
	if outcome := g.match.Expire(g.as(Player{})); outcome.Match != nil {
		t.Fatal("the game ended early")
	}
	g.shows(relative(g.Now.Add(time.Second)))
	g.expire()
	g.shows("Time ran out.")
}

func TestIsBareGuess(t *testing.T) {
	for text, want := range map[string]bool{
		"e": true, "É": true, "ж": true, "7": true, "０１２": true,
		"": false, "ok": false, "?": false, "1234": false, "-1": false, "e!": false, "🙂": false,
	} {
		if IsBareGuess(text) != want {
			t.Errorf("IsBareGuess(%q) is not %v", text, want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, setup := range map[string]Setup{
		"don't know that game":               {Game: "chess"},
		"one of: classic, headstart, myword": {Game: hangmanName, Options: Options{"mode": "evil"}},
		"one of: easy, hard, medium":         {Game: hangmanName, Options: Options{"difficulty": "brutal"}},
		"`level` must be from 1 to 3":        {Game: bagelsName, Options: Options{"level": "4"}},
		"rock, paper or scissors":            {Game: rpsName},
		"one of: 1, 3, 5":                    {Game: duelName, Options: Options{"best_of": "2"}},
		"one of: bagels, hangman":            {Game: dailyName, Options: Options{"game": "rps"}},
		"`rounds` must be from 3 to 20":      {Game: "gamenight", Options: Options{"rounds": "many"}},
	} {
		newServer(t).refusesStart(ann, setup, want)
	}
}
