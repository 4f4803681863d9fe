package night_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/text"
)

var ann, bob, cy, mod = gametest.Ann, gametest.Bob, gametest.Cy, gametest.Mod

func TestGameNight(t *testing.T) {
	s := gametest.NewServer(t)
	s.DailyLimit = 1
	g := s.Start(ann, "gamenight", engine.Options{"rounds": "3"}).WithWord("planet")
	guess := engine.Move{Verb: engine.Guess, Round: g.Button("Solve").Round, Text: "e"}
	g.Guess(ann, "p").Guess(bob, "planet").Shows("round 1 of 3\n-# Hangman", "🥇 **Bob**: 7 points\n🥈 **Ann**: 1 point")
	if !g.Refuses(cy, gametest.Typed("e"), "round is over").Chat || g.Match.Deadline() != g.Now.Add(10*time.Second) {
		t.Error("there is no quiet pause")
	}

	g.Expire()
	g.WithNumber(568).Guess(cy, "012").Guess(ann, "013")
	g.Pass(10 * time.Second)
	g.Guess(cy, "014").Guess(ann, "568").Shows("round 2 of 3\n-# Bagels", "**Ann**: 5 points (+4)")
	now := gametest.MoveOf(g.Button("Start now"))
	g.Refuses(bob, now, "Only the host")
	g.Play(ann, now)
	g.Refuses(ann, now, "earlier round")
	g.Refuses(ann, guess, "earlier round")

	g.WithWord("planet").Guess(ann, "p", "l").Guess(cy, "planet")
	g.Shows("That was the last round.", "🥇 **Bob**: 7 points\n🥇 **Ann**: 7 points\n🥇 **Cy**: 7 points")
	g.WantPoints(ann, 5)
	s.Begin(bob, *g.Press(bob, "Play again").Start).Shows("round 1 of 3")
}

func TestTwoSilentRoundsInARowEndTheNight(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"game": "bagels", "rounds": "20"})
	g.Expire()
	g.Expire()
	g.Solve(bob)
	for !g.Over() {
		g.Expire()
	}
	g.Shows("round 4 of 20", "Nobody guessed for two rounds", "🥇 **Bob**: 7 points")
}

func TestSkippingAndStoppingANight(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"game": "hangman"}).WithWord("planet").Guess(bob, "p")
	g.Refuses(bob, engine.Move{Verb: engine.Stop}, "Only the host")
	g.Press(mod, "Skip")
	g.Shows("The word was PLANET", "**Mod** skipped the round.", "Nobody has scored any points.")
	g.Press(ann, "Stop")
	if g.Shows("Game night was stopped."); !g.Over() || len(g.Results) != 1 {
		t.Errorf("results %+v", g.Results)
	}
}

func TestANightTakesTheSlotsOfBothGames(t *testing.T) {
	env := gametest.NewServer(t).As(ann)
	both := slices.Concat(games.All.Slots(engine.Setup{Game: "hangman"}, env), games.All.Slots(engine.Setup{Game: "bagels"}, env))
	if got := games.All.Slots(engine.Setup{Game: "gamenight"}, env); !slices.Equal(got, both) || both[0] == both[1] {
		t.Errorf("a night takes %v, and the games %v", got, both)
	}
}

func TestANightTakesTheOptionsOfItsPuzzles(t *testing.T) {
	s := gametest.NewServer(t)
	words := s.Start(ann, "gamenight", engine.Options{"theme": "animals", "mode": "headstart"})
	words.Press(ann, "Skip")
	words.Press(ann, "Start now")
	words.Shows("round 2 of 5\n-# Hangman · animals · head start")
	s.Start(ann, "gamenight", engine.Options{"level": "1"}).Shows("Bagels · level 1", "from 1 to 99")

	both := s.Start(ann, "gamenight", engine.Options{"level": "3", "difficulty": "hard"})
	both.Shows("Hangman · hard")
	both.Press(ann, "Skip")
	both.Press(ann, "Start now")
	both.Shows("Bagels · level 3")

	for want, options := range map[string]engine.Options{
		"one of: classic, headstart, meaning.": {"mode": "myword"},
		"`level` is only for Bagels":           {"game": "hangman", "level": "1"},
		"only works with `format:teams`":       {"format": "race", "teams": "3"},
		"no theme or pack":                     {"format": "race", "theme": "gone"},
	} {
		s.RefusesStart(ann, engine.Setup{Game: "gamenight", Options: options}, want)
	}
}

func TestALessonEarnsNoServerPoints(t *testing.T) {
	g := gametest.NewServer(t).Lesson("together", "planet").Guess(bob, "planet")
	if g.Shows("**Bob**: 8 points"); g.Results != nil {
		t.Errorf("a pack gives %+v", g.Results)
	}
}

func TestPlayAgainFitsWithEveryOption(t *testing.T) {
	s, theme := gametest.NewServer(t), strings.Repeat("x", 32)
	s.Packs[theme] = []model.Word{{Text: "planet"}}
	options := engine.Options{"format": "together", "game": "hangman", "rounds": "20", "theme": theme, "mode": "headstart", "language": "en", "seconds": "600"}
	g := s.Start(ann, "gamenight", options)
	g.Press(ann, "Stop")
	g.CheckBoards()
	again := g.Press(bob, "Play again").Start.Options
	if maps.DeleteFunc(again, func(_, value string) bool { return value == "" }); !maps.Equal(again, options) {
		t.Errorf("Play again has %v, want %v", again, options)
	}
}

func TestSecondsFixTheLengthOfEachRound(t *testing.T) {
	for _, format := range []string{"together", "race"} {
		g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"game": "hangman", "format": format, "seconds": "45"})
		if format == "race" {
			g.Shows("45 s each")
			g.Gather(bob)
		}
		for range 2 {
			end := g.Now.Add(45 * time.Second)
			g.Pass(30 * time.Second)
			if g.Guess(ann, "e"); !g.Match.Deadline().Equal(end) {
				t.Errorf("a round of %s ends at %v, want %v", format, g.Match.Deadline(), end)
			}
			g.Expire()
			g.Expire()
		}
	}
}

func TestACrowdedNightFits(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"game": "hangman", "rounds": "3"})
	for round := range 3 {
		g.WithWord("the quick brown fox jumps over the lazy dog")
		for i, letter := range strings.Split("abcdefghijklmnopqrstuvwxyz", "") {
			g.Guess(model.Player{ID: uint64(100*(round+1) + i), Name: strings.Repeat("*", 32)}, letter)
		}
		g.CheckBoards()
		g.Shows(fmt.Sprintf("and %d more", 26*(round+1)-8))
		g.Expire()
	}
}

func TestALongAlphabetLeavesRoomToSkipAndToStop(t *testing.T) {
	g := gametest.NewServer(t).Start(ann, "gamenight", engine.Options{"game": "hangman", "language": "de"})
	g.CheckBoards()
	_, err := games.All.Use("gamenight", gametest.MoveOf(g.Button("End…")), g.As(bob))
	gametest.WantRefusal(t, err, "Only the host")

	forgotten := g.Open(ann, "End…")
	g.Open(mod, "End…").Shows("skip this round").Press("Skip").Shows("You skipped the round.")
	g.Shows("**Mod** skipped the round.")
	g.Expire()
	_, err = games.All.Use("gamenight", gametest.MoveOf(forgotten.Button("Skip")), g.As(ann))
	if !errors.Is(err, engine.ErrStale) {
		t.Errorf("the first round's Skip gives %v in the second", err)
	}
	g.Open(ann, "End…").Press("Stop").Shows("was stopped")
	if g.Shows("round 2 of 5", "was stopped"); !g.Over() {
		t.Error("the night goes on")
	}
}

func TestAnEventsHeadingFitsALineOfAPhone(t *testing.T) {
	for game, options := range map[string]engine.Options{
		"gamenight":  {"game": "hangman", "format": "teams", "theme": "animals"},
		"tournament": {"game": "hangman"},
	} {
		g := gametest.NewServer(t).Start(ann, game, options).Gather(gametest.Crowd(7)...)
		for _, language := range text.Languages() {
			if heading, _, _ := strings.Cut(g.Match.Board(engine.Scene{Language: language}).Text(), "\n"); layout.PhoneLines(heading) > 1 {
				t.Errorf("this wraps: %s", heading)
			}
		}
	}
}
