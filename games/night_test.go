package games

import (
	"slices"
	"testing"
)

func TestGameNight(t *testing.T) {
	s := newServer(t)
	s.DailyLimit = 1
	g := s.start(ann, "gamenight", Options{"rounds": "3"}).withWord("planet")
	guess := Move{Verb: Guess, Round: g.button("Solve").Round, Text: "e"}
	g.guess(ann, "p").guess(bob, "planet").shows("round 1 of 3 · Hangman", "**1.** **Bob** 7 (+7)\n**2.** **Ann** 1 (+1)")
	if !g.refuses(cy, typed("e"), "round is over").Chat || g.match.Deadline() != g.Now.Add(nightPause) {
		t.Error("there is no quiet pause")
	}

	g.expire()
	g.withNumber(568).guess(cy, "012").guess(ann, "568").shows("round 2 of 3 · Bagels", "**Ann** 5 (+4)")
	now := moveOf(g.button("Start now"))
	g.refuses(bob, now, "Only the host")
	g.play(ann, now)
	g.refuses(ann, now, "earlier round")
	g.refuses(ann, guess, "earlier round")

	g.withWord("planet").guess(ann, "p", "l").guess(cy, "planet")
	g.shows("That was the last round.", "🥇 **Bob** 7\n🥇 **Ann** 7\n🥇 **Cy** 7")
	g.wantPoints(ann, 5)
	s.begin(bob, *g.press(bob, "Play again").Start).shows("round 1 of 3")
}

func TestTwoSilentRoundsInARowEndTheNight(t *testing.T) {
	g := newServer(t).start(ann, "gamenight", Options{"game": bagelsName, "rounds": "20"})
	g.expire()
	g.expire()
	g.solve(bob)
	for !g.over() {
		g.expire()
	}
	g.shows("round 4 of 20", "Nobody guessed for two rounds", "🥇 **Bob** 4")
}

func TestSkippingAndStoppingANight(t *testing.T) {
	g := newServer(t).start(ann, "gamenight", Options{"game": hangmanName}).withWord("planet").guess(bob, "p")
	g.refuses(bob, Move{Verb: Stop}, "Only the host")
	g.press(mod, "Skip")
	g.shows("The word was PLANET", "**Mod** skipped the round.", "No points were won.")
	g.press(ann, "Stop")
	if g.shows("Game night was stopped."); !g.over() || len(g.results) != 1 {
		t.Errorf("results %+v", g.results)
	}
}

func TestANightTakesTheSlotsOfBothGames(t *testing.T) {
	env := newServer(t).as(ann)
	both := slices.Concat(Slots(Setup{Game: hangmanName}, env), Slots(Setup{Game: bagelsName}, env))
	if got := Slots(Setup{Game: "gamenight"}, env); !slices.Equal(got, both) || both[0] == both[1] {
		t.Errorf("a night takes %v, and the games %v", got, both)
	}
}
