package bagels_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"parlor/games/engine"
	"parlor/games/layout"

	"parlor/games/internal/gametest"
	"parlor/games/screen"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestBagelsInNoOrder(t *testing.T) {
	g := gametest.NewServer(t).Bagels(3, 123)
	g.Refuses(ann, gametest.Typed("111"), "must all be different")
	g.Refuses(ann, gametest.Typed("12"), "three different digits")
	g.Refuses(ann, engine.Move{Verb: engine.Hint}, "no hints")
	g.Guess(ann, "321", "012", "456").Shows("`321` Fermi Pico Pico\n", "`012` Pico Pico\n", "`456` Bagels\n", "7 guesses left")
	g.Refuses(ann, gametest.Typed("012"), "012 was already tried")
	g.Guess(bob, "123").Shows("You got it!", "Points: **Bob** +7, **Ann** +1")
}

func TestBagelsLastGuess(t *testing.T) {
	nearly := func() *gametest.Game {
		return gametest.NewServer(t).Bagels(1, 7).Guess(ann, "50", "1", "2", "3", "4", "5")
	}
	g := nearly()
	g.Shows("🔽 `50` too high\n🔼 `1` too low", "1 guess left")
	g.Guess(ann, "7").Shows("You got it!")
	g.Hides("The answer was", "ran out", "left")
	g.WantPoints(ann, 1)

	g = nearly().Guess(ann, "6")
	g.Shows("The answer was 7")
	g.WantPoints(ann, 0)
}

func TestReview(t *testing.T) {
	g := gametest.NewServer(t).Bagels(1, 7).Guess(ann, "50", "60", "7")
	gametest.WantParts(t, g.Press(bob, "Review").Reply.Text(), "⭐ **50** · best guess\n-# 99 → 49", "🔸 **60** · best was 25\n-# 49 → 49 · Skill 0 · Luck 50")
	g.Look = layout.Text
	gametest.WantParts(t, g.Press(bob, "Review").Reply.Text(), "**60**, best was 25.\n-# That left 49 of 49 possible answers, Skill 0, Luck 50.")
}

// After 120 the last digit is one of seven, and 345 tests three of them at once.
func TestAGoodProbeIsPraised(t *testing.T) {
	g := gametest.NewServer(t).Bagels(2, 129).Guess(ann, "120", "345", "126", "129")
	gametest.WantParts(t, g.Press(ann, "Review").Reply.Text(), "⭐ **345** · perfect probe", "Still possible: 126, 127, 128, 129")
}

func private(t *testing.T, level string, secret int) *gametest.Game {
	return gametest.NewServer(t).Begin(ann, engine.Setup{Game: "bagels", Private: true, Options: engine.Options{"level": level}}).WithNumber(secret)
}

func tap(g *gametest.Game, labels ...string) *gametest.Game {
	for _, label := range labels {
		g.Press(ann, label)
	}
	return g
}

func TestTheKeypad(t *testing.T) {
	g := private(t, "2", 431)
	tap(g, "Delete", "0", "9", "Delete", "4").Shows("`0 4 _`\n", "7 guesses left")
	if four := g.Match.Board(engine.Scene{}).Rows[0].Buttons[3]; four.Label != "4" || !four.Disabled {
		t.Errorf("a digit that is in the guess is offered as %+v", four)
	}
	g.Refuses(ann, gametest.MoveOf(g.Button("4")), "must all be different")
	g.Refuses(bob, gametest.MoveOf(g.Button("1")), "only **Ann**")
	tap(g, "1").Shows("`041` Bagels Pico Fermi", "Ruled out: 0\n", "`_ _ _`", "6 guesses left")
	tap(g, "0", "4").Refuses(ann, gametest.MoveOf(g.Button("1")), "041 was already tried")
	g.Guess(ann, "567").Shows("`_ _ _`")
	tap(g, "4", "3", "1").Shows("You got it!", "+5 points")

	g = private(t, "1", 7)
	g.Refuses(ann, gametest.MoveOf(g.Button("0")), "from 1 to 99")
	g.Refuses(ann, gametest.MoveOf(g.Button("Enter")), "from 1 to 99")
	tap(g, "5", "5", "3", "Enter").Shows("`55` too high", "`3` too low", "It's somewhere from 4 to 54.")
}

func TestPeopleWhoShareAKeypadTypeApart(t *testing.T) {
	g := gametest.NewServer(t).Bagels(2, 431)
	deadline := g.Match.Deadline()
	g.Pass(time.Minute)
	tap(g, "5", "4").Press(bob, "4")
	g.Shows("`5 4 _` **Ann**\n### `4 _ _` **Bob**")
	g.Refuses(bob, gametest.MoveOf(g.Button("4")), "must all be different")
	gametest.WantParts(t, g.Match.Narrate(g.As(bob)), "**Ann** is typing 5, 4\nYour guess: 4")
	if !g.Match.Deadline().Equal(deadline) {
		t.Error("a key that makes no guess gives more time")
	}
	for _, row := range g.Match.Board(engine.Scene{}).Rows {
		if slices.ContainsFunc(row.Buttons, func(b screen.Button) bool { return b.Disabled }) {
			t.Errorf("one player's keys are disabled for all: %+v", row)
		}
	}
	tap(g, "1").Shows("`541` Bagels Pico Fermi", "`4 _ _` **Bob**")
	g.Press(bob, "3")
	g.Press(bob, "1")
	g.Shows("You got it!", "**Bob** solved it in 2 guesses")
}

func TestADraftOfAnEarlierReleaseIsTheHosts(t *testing.T) {
	g := private(t, "2", 431)
	g.Match = gametest.WithRules(t, g.Match, []byte(`{"level":2,"secret":431},"draft":"43"`))
	g.Shows("`4 3 _`")
	tap(g, "1").Shows("You got it!")
}

func TestTilesSayWhatTheWordsSay(t *testing.T) {
	for _, c := range []struct {
		level                int
		guess, colour, plain string
	}{
		{2, "541", "⬛🟨🟩", "○◐●"}, {2, "415", "🟩🟨⬛", "●◐○"},
		{3, "541", "🟢🟡⚫\ufe0f", "●◐○"}, {3, "415", "🟢🟡⚫\ufe0f", "●◐○"}, {3, "567", "⚫\ufe0f⚫\ufe0f⚫\ufe0f", "○○○"},
	} {
		g := gametest.NewServer(t).Bagels(c.level, 431).Guess(ann, c.guess)
		gametest.WantParts(t, g.Match.Board(engine.Scene{Colour: true}).Text(), "\n"+c.colour+" `"+c.guess+"` ")
		g.Shows("\n" + c.plain + " `" + c.guess + "` ")
	}
}

func TestDigitsAreRuledOutByTheCluesAlone(t *testing.T) {
	for _, c := range []struct {
		level         int
		guesses, want string
	}{
		{2, "541", "5"}, {2, "541 302", "0 2 5 6 7 8 9"},
		{3, "541", ""}, {3, "567", "5 6 7"}, {3, "314", "0 2 5 6 7 8 9"}, {3, "541 041 941", "0 5 9"},
	} {
		g := gametest.NewServer(t).Bagels(c.level, 431).Guess(ann, strings.Fields(c.guesses)...)
		var red []string
		for _, row := range g.Match.Board(engine.Scene{Colour: true}).Rows {
			for _, key := range row.Buttons {
				if key.Style == screen.Red && !key.Disabled {
					red = append(red, key.Label)
				}
			}
		}
		if slices.Sort(red); strings.Join(red, " ") != c.want || strings.Contains(g.Text(), "Ruled out: "+c.want+"\n") != (c.want != "") {
			t.Errorf("%+v has the red keys %v under\n%s", c, red, g.Text())
		}
	}
}
