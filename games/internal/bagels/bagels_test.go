package bagels_test

import (
	"testing"

	"parlor/games"
	"parlor/games/internal/gametest"
)

var ann, bob = gametest.Ann, gametest.Bob

func TestBagelsInNoOrder(t *testing.T) {
	g := gametest.NewServer(t).Bagels(3, 123)
	g.Refuses(ann, gametest.Typed("111"), "must all be different")
	g.Refuses(ann, gametest.Typed("12"), "three different digits")
	g.Refuses(ann, games.Move{Verb: games.Hint}, "no hints")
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
	outcome := g.Press(bob, "Review")
	gametest.WantParts(t, outcome.Reply.Text, "50       99 -> 49   50\n60  !    49 -> 49   25\n7        49 -> 1    25\n", "! marks")
	if outcome.Public {
		t.Error("the review is public")
	}
	g.Look = games.Text
	gametest.WantParts(t, g.Press(bob, "Review").Reply.Text, "Guess 60, already ruled out, left 49 of 49 possible. Best was 25.")
}
