package hangman_test

import (
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
)

func reviewOf(g *gametest.Game) string { return g.Press(gametest.Bob, "Review").Reply.Text() }

func TestAReviewSaysWhatItJudgedBy(t *testing.T) {
	const outside, unlisted, hinted, themed = "came from a pack or a player", "isn't in my dictionary", "can't read hints", "on the theme animals"
	s := gametest.NewServer(t)
	s.Packs["ours"] = []model.Word{{Text: "mxyzptlk"}}
	for _, c := range []struct {
		game  *gametest.Game
		notes string
	}{
		{s.Start(gametest.Ann, "hangman", nil), ""},
		{s.Start(gametest.Ann, "hangman", engine.Options{"mode": "headstart", "language": "de"}), ""},
		{s.Start(gametest.Ann, "hangman", engine.Options{"theme": "animals"}).Guess(gametest.Ann, "hint"), themed + hinted},
		{s.MyWord("planet", ""), outside},
		{s.Start(gametest.Ann, "hangman", engine.Options{"theme": "ours"}), outside + unlisted},
	} {
		got := reviewOf(c.game.Solve(gametest.Bob))
		for _, note := range []string{outside, unlisted, hinted, themed} {
			if strings.Contains(got, note) != strings.Contains(c.notes, note) {
				t.Errorf("want the notes %q in:\n%s", c.notes, got)
			}
		}
	}
}

func TestAReviewNamesNoBlockedWord(t *testing.T) {
	g := gametest.NewServer(t).Hangman("planet").Guess(gametest.Ann, "p", "l", "a", "n", "e", "t")
	gametest.WantParts(t, reviewOf(g), "PLANET")
	if g.Blocked = []string{"planet"}; strings.Contains(reviewOf(g), "PLANET") {
		t.Errorf("a blocked word is in:\n%s", reviewOf(g))
	}
}

func TestTheLongestPhraseCanBeReviewed(t *testing.T) {
	g := gametest.NewServer(t).Start(gametest.Ann, "hangman", engine.Options{"mode": "myword", "lives": "12", "word": "the quick brown fox jumps over the very lazy dog once again"})
	g.Guess(gametest.Bob, strings.Split("zyxwvutsrqponmlkjihgfedcba", "")...).CheckBoards()
	gametest.WantParts(t, reviewOf(g), "**Z**", "**A**")
}
