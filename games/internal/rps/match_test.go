package rps_test

import (
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/internal/proptest"
	"parlor/games/internal/rps/rules"
	"parlor/games/model"
	"parlor/games/screen"
)

func atLevel2(throw rules.Throw) engine.Options {
	return engine.Options{"level": "2", "choice": string(throw)}
}

func botThrow(t gametest.Tester, m *engine.Match) rules.Throw {
	_, state, _ := strings.Cut(string(gametest.Save(t, m)), "\n")
	return gametest.Decode[struct{ Game struct{ Bot rules.Throw } }](t, []byte(state)).Game.Bot
}

// foresee returns the bot's next throw, given that seed, and keeps nothing.
func foresee(s *gametest.Server, seed uint64, throw rules.Throw) rules.Throw {
	s.Random = gametest.Seeded(seed)
	outcome, err := games.All.Start(engine.Setup{Game: "rps", Options: atLevel2(throw)}, s.As(ann))
	if err != nil {
		s.T.Fatalf("%v", err)
	}
	s.Random = gametest.Seeded(seed)
	return botThrow(s.T, outcome.Match)
}

// winning returns the throw that will win, given that seed.
func winning(s *gametest.Server, seed uint64) rules.Throw {
	return map[rules.Throw]rules.Throw{rules.Rock: rules.Paper, rules.Paper: rules.Scissors, rules.Scissors: rules.Rock}[foresee(s, seed, rules.Rock)]
}

func TestTheBotCannotPeek(t *testing.T) {
	throws := rules.Throws()
	proptest.Check(t, func(t *rapid.T) {
		s := gametest.NewServer(t)
		for range rapid.IntRange(1, 60).Draw(t, "throws") {
			seed := rapid.Uint64().Draw(t, "seed")
			settled := foresee(s, seed, rules.Rock)
			for _, throw := range throws {
				if got := foresee(s, seed, throw); got != settled {
					t.Fatalf("it throws %s against rock, and %s against %s", settled, got, throw)
				}
			}
			// Winning often brings the bot to the point where it mixes in chance.
			throw := rapid.SampledFrom(append(throws[:], winning(s, seed), winning(s, seed))).Draw(t, "throw")
			if got := botThrow(t, s.Start(ann, "rps", atLevel2(throw)).Match); got != settled {
				t.Fatalf("it settled on %s, and threw %s", settled, got)
			}
		}
	})
}

func TestAMatchGoesOnByCommandOrButton(t *testing.T) {
	s := gametest.NewServer(t)
	first := s.Start(ann, "rps", atLevel2(winning(s, 1)))
	first.Shows("level 2", "You win!", "You 1 – 0 Parlor")
	s.Start(ann, "rps", atLevel2(winning(s, 2))).Shows("You 2 – 0 Parlor")
	s.Start(ann, "rps", atLevel2("")).Shows("You 2 – 0 Parlor")
	s.Start(bob, "rps", atLevel2("")).Hides("You 2")

	move := gametest.MoveOf(first.Button("Rock"))
	if outcome := first.Play(bob, move); !maps.Equal(outcome.Start.Options, atLevel2(rules.Rock)) {
		t.Errorf("somebody else's tap starts %+v", outcome.Start)
	}
	move.Arg = string(winning(s, 3))
	first.Play(ann, move)
	first.Shows("You 3 – 0 Parlor")
	if len(s.Results) > 0 {
		t.Errorf("a running match is recorded: %+v", s.Results)
	}
}

func TestHabitsOutlastAMatch(t *testing.T) {
	s := gametest.NewServer(t)
	g := s.Start(ann, "rps", atLevel2(""))
	for !g.Over() {
		g.Press(ann, "Scissors")
	}
	g.Shows("10 Parlor", "I won this match")
	if want := (model.Result{Player: ann, Game: "rps", Record: "rps"}); len(s.Results) != 1 || s.Results[0] != want {
		t.Errorf("the results are %+v", s.Results)
	}
	gametest.WantParts(t, s.Use(ann, g.Button("Review")).Reply.Text(), "Skill", "After scissors, you threw scissors")

	next := s.Begin(ann, *s.Use(ann, g.Button("Play again")).Start)
	next.Press(ann, "Scissors")
	next.Shows("Rock smashes scissors.", "You 0 – 1 Parlor")
}

func TestWinningEveryMatchPaysNoMoreThanLevel1Could(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 5
	for match, want := range []string{"+2 points", "+2 points", "+1 point", "still count"} {
		var g *gametest.Game
		for throw := range 10 {
			g = s.Start(ann, "rps", atLevel2(winning(s, uint64(10*match+throw))))
		}
		g.Shows("You 10 – 0 Parlor", "You won the match!", want)
		gametest.WantParts(t, s.Use(ann, g.Button("Review")).Reply.Text(), "at random")
	}
	s.WantPoints(ann, s.DailyLimit)
}

// These Args are on messages that have been sent.
func TestReviewsOnOldButtons(t *testing.T) {
	s := gametest.NewServer(t)
	for arg, want := range map[string]string{
		"99.0.12":            "no clear habit",
		"70.0.40,0.2.3.9.10": "After a loss, you switched **9 times in 10**.",
		"70.0.40,0.1.0.6.7":  "After a win, you kept the same throw **6 times in 7**.",
		"70.0.40,1.2.1.5.8":  "After scissors, you threw rock **5 times in 8**.",
		"70.0.40,2.1.2.5.8":  "After going forward, you went backward **5 times in 8**.\n-# Forward is",
	} {
		gametest.WantParts(t, s.Use(ann, screen.Control{Game: "rps", Verb: "review", Arg: arg, Lasting: true}).Reply.Text(), want)
	}
	for _, arg := range []string{"", "1.2", "1.2.3,", "1.2.3,3.0.0.1.1", "1.2.3,0.3.0.1.1", "1.2.3,1.0.-1.1.1", "1.2.3,0.0.0.2.1"} {
		_, err := games.All.Use("rps", engine.Move{Verb: "review", Arg: arg}, s.As(ann))
		gametest.WantRefusal(t, err, "can't read")
	}
}
