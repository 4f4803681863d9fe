package bagels_test

import (
	"testing"

	"parlor/games/engine"
	"parlor/games/layout"

	"parlor/games/internal/gametest"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestBagelsInNoOrder(t *testing.T) {
	g := gametest.NewServer(t).Bagels(3, 123)
	g.Refuses(ann, gametest.Typed("111"), "must all be different")
	g.Refuses(ann, gametest.Typed("12"), "three different digits")
	g.Refuses(ann, engine.Move{Verb: engine.Hint}, "no hints")
	g.Guess(ann, "321", "012", "456").Shows("```\n321  Fermi Pico Pico\n012  Pico Pico\n456  Bagels\n```", "7 guesses left")
	g.Refuses(ann, gametest.Typed("012"), "012 was already tried")
	g.Guess(bob, "123").Shows("You got it!", "Points: **Bob** +6, **Ann** +1")
}

func TestBagelsLastGuess(t *testing.T) {
	nearly := func() *gametest.Game {
		return gametest.NewServer(t).Bagels(1, 7).Guess(ann, "50", "1", "2", "3", "4", "5")
	}
	g := nearly()
	g.Shows("50   too high\n1    too low", "1 guess left")
	g.Guess(ann, "7").Shows("You got it!")
	g.Hides("The answer was", "ran out", "left")
	g.WantPoints(ann, 2)

	g = nearly().Guess(ann, "6")
	g.Shows("The answer was 7")
	g.WantPoints(ann, 0)
}

func TestReview(t *testing.T) {
	g := gametest.NewServer(t).Bagels(1, 7).Guess(ann, "50", "60", "7")
	gametest.WantParts(t, g.Press(bob, "Review").Reply.Text(), "⭐ **50** · best guess\n-# 99 → 49", "🔸 **60** · best was 25\n-# 49 → 49 · Skill 0 · Luck 50")
	g.Look = layout.Text
	gametest.WantParts(t, g.Press(bob, "Review").Reply.Text(), "**60**, best was 25.\n-# Left 49 of 49 possible, Skill 0, Luck 50.")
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
	tap(g, "Delete", "0", "9", "Delete", "4").Shows("Your guess: `0 4 _`", "7 guesses left")
	if four := g.Match.Board(engine.Scene{}).Rows[0].Buttons[3]; four.Label != "4" || !four.Disabled {
		t.Errorf("a digit that is in the guess is offered as %+v", four)
	}
	g.Refuses(ann, gametest.MoveOf(g.Button("4")), "must all be different")
	g.Refuses(bob, gametest.MoveOf(g.Button("1")), "only **Ann**")
	tap(g, "1").Shows("041  Bagels Pico Fermi", "Digits tried: 0 1 4", "`_ _ _`", "6 guesses left")
	tap(g, "0", "4").Refuses(ann, gametest.MoveOf(g.Button("1")), "041 was already tried")
	g.Guess(ann, "567").Shows("`_ _ _`")
	tap(g, "4", "3", "1").Shows("You got it!", "+4 points")

	g = private(t, "1", 7)
	g.Refuses(ann, gametest.MoveOf(g.Button("0")), "from 1 to 99")
	g.Refuses(ann, gametest.MoveOf(g.Button("Enter")), "from 1 to 99")
	tap(g, "5", "5", "3", "Enter").Shows("55   too high\n3    too low", "It is from 4 to 54.")

	shared := g.Bagels(2, 431).Guess(ann, "987")
	shared.Shows("Digits tried: 7 8 9")
	shared.Refuses(ann, gametest.MoveOf(g.Button("1")), "earlier round")
}
