package games

import "testing"

func TestBagelsInNoOrder(t *testing.T) {
	g := newServer(t).bagels(3, 123)
	g.refuses(ann, typed("111"), "must all be different")
	g.refuses(ann, typed("12"), "three different digits")
	g.refuses(ann, Move{Verb: Hint}, "no hints")
	g.guess(ann, "321", "012", "456").shows("```\n321  Fermi Pico Pico\n012  Pico Pico\n456  Bagels\n```", "7 guesses left")
	g.refuses(ann, typed("012"), "012 was already tried")
	g.guess(bob, "123").shows("You got it!", "Points: **Bob** +6, **Ann** +1")
}

func TestBagelsLastGuess(t *testing.T) {
	nearly := func() *table { return newServer(t).bagels(1, 7).guess(ann, "50", "1", "2", "3", "4", "5") }
	g := nearly()
	g.shows("50   too high\n1    too low", "1 guess left")
	g.guess(ann, "7").shows("You got it!")
	g.hides("The answer was", "ran out", "left")
	g.wantPoints(ann, 2)

	g = nearly().guess(ann, "6")
	g.shows("The answer was 7")
	g.wantPoints(ann, 0)
}

func TestReview(t *testing.T) {
	g := newServer(t).bagels(1, 7).guess(ann, "50", "60", "7")
	outcome := g.press(bob, "Review")
	wantParts(t, outcome.Reply.Text, "50       99 -> 49   50\n60  !    49 -> 49   25\n7        49 -> 1    25\n", "! marks")
	if outcome.Public {
		t.Error("the review is public")
	}
	g.Look = Text
	wantParts(t, g.press(bob, "Review").Reply.Text, "Guess 60, already ruled out, left 49 of 49 possible. Best was 25.")
}
