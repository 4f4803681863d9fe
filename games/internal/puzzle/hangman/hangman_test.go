package hangman_test

import (
	"fmt"
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/model"

	"github.com/google/go-cmp/cmp"

	"parlor/games"
	"parlor/games/internal/gametest"
)

var ann, bob, cy = gametest.Ann, gametest.Bob, gametest.Cy

func TestOnlyARealGuessCosts(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet")
	if refusal := g.Refuses(bob, gametest.Typed("nice one"), "didn't cost"); !refusal.Chat {
		t.Error("chat is answered")
	}
	g.Guess(bob, "rocket", "z").Shows("`_ _ _ _ _ _`", "Missed letters: Z\nWrong words: ROCKET\n", "4 lives left", "**Bob** missed with Z.")
	g.Refuses(bob, gametest.Typed("Rocket"), "already tried")
	g.Refuses(bob, gametest.Typed("Ｚ"), "Z was already tried")
	g.Refuses(bob, gametest.Typed("ж"), "another alphabet")
	g.Guess(bob, "PLANET").Shows("`P L A N E T`", "The word was PLANET: its meaning", "Points: **Bob** +6")
	g.Refuses(cy, gametest.Typed("planet"), "game is over")
	if diff := cmp.Diff([]model.Result{{Player: bob, Game: "hangman", Record: "hangman", Won: true, Points: 6, Tag: "misses 2"}}, g.Results); diff != "" {
		t.Error(diff)
	}
}

func TestEveryWayToAskForTheHint(t *testing.T) {
	for _, move := range []engine.Move{{Verb: engine.Hint}, gametest.Typed("hint"), gametest.Typed(" HELP ")} {
		g := gametest.NewServer(t).Hangman("mint")
		g.Hides("its meaning")
		g.Play(bob, move)
		g.Shows("Hint: its meaning", "6 lives left")
		g.Refuses(bob, move, "already on the board")
	}
}

func TestMyWord(t *testing.T) {
	s := gametest.NewServer(t)
	asked, err := games.All.Start(engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword"}}, s.As(ann))
	if err != nil || asked.Match != nil || asked.Form == nil {
		t.Fatalf("got %+v, %v, want only a form", asked, err)
	}
	answer := gametest.MoveOf(asked.Form.Control)
	answer.Fields = engine.Options{"word": "don't panic", "hint": strings.Repeat("慌", 200)}
	next, err := games.All.Use(asked.Form.Game, answer, s.As(ann))
	if err != nil {
		t.Fatal(err)
	}

	g := s.Begin(ann, *next.Start)
	g.Shows("set by **Ann**", "_ _ _ ' _   _ _ _ _ _")
	g.Refuses(ann, gametest.Typed("d"), "can't guess it")
	g.Press(ann, "Hint")
	g.Guess(bob, "Don’t panic ").Shows("The word was DON'T PANIC: "+answer.Fields["hint"], "**Bob** solved it!", "Just for fun")
	if again := g.Button("Play again"); len(g.Results) > 0 || again.Arg != "myword,,,,," {
		t.Errorf("results %+v, control %+v", g.Results, again)
	}
}

func TestMyWordRefusals(t *testing.T) {
	s := gametest.NewServer(t)
	s.Blocked = []string{"homework"}
	for _, c := range []struct{ word, hint, want string }{
		{"b1tch", "", "word isn't allowed"},
		{"my HOMEWORK", "", "word isn't allowed"},
		{"planet", "a bitch to guess", "hint isn't allowed"},
		{"planet", "Planets orbit", "gives the word away"},
		{"planet", strings.Repeat("x", 201), "at most 200"},
		{"hint", "", "cannot be the word"},
		{"", "", "at least 2 letters"},
		{"a```b", "", "only letters"},
	} {
		s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "word": c.word, "hint": c.hint}}, c.want)
	}
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "solo": "true"}}, "can't be solo")
	s.MyWord("classic", "").Refuses(bob, engine.Move{Verb: engine.Hint}, "no hint")
}

func TestBlockedGuessesCostALifeAndAreNotEchoed(t *testing.T) {
	s := gametest.NewServer(t)
	s.Blocked = []string{"maths"}
	g := s.Hangman("apple")
	for _, word := range []string{"bitch", "MÄTHS"} {
		outcome := g.Play(bob, gametest.Typed(word))
		if shown := fmt.Sprint(outcome.Receipt, g.Text(), g.Match.Board(engine.Scene{Look: layout.Text})); strings.Contains(letters.Fold(shown), letters.Fold(word)) {
			t.Errorf("%s is echoed:\n%s", word, shown)
		}
	}
	g.Shows("(hidden)", "4 lives left")
}

func TestLives(t *testing.T) {
	for lives, earns := range map[string]bool{"1": true, "6": true, "7": false, "12": false} {
		for _, mode := range []string{"classic", "headstart"} {
			s := gametest.NewServer(t)
			g := s.Start(ann, "hangman", engine.Options{"lives": lives, "mode": mode})
			if g.Shows("\n" + lives + " li"); len(g.Solve(ann).Results) > 0 != earns {
				t.Errorf("%s with %s lives gives %+v", mode, lives, g.Results)
			}
			s.Begin(ann, *g.Press(ann, "Play again").Start).Shows("\n" + lives + " li")
		}
	}
	s := gametest.NewServer(t)
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"lives": "13"}}, "from 1 to 12")
	asked, _ := games.All.Start(engine.Setup{Game: "hangman", Options: engine.Options{"mode": "myword", "lives": "9"}}, s.As(ann))
	setup := *s.Use(ann, asked.Form.Control).Start
	setup.Options["word"] = "planet"
	s.Begin(ann, setup).Shows("9 lives left")
}
