package rules

import (
	"errors"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
)

func TestHeadstartHidesOnceOnlyLetters(t *testing.T) {
	random := proptest.Random(2)
	for _, c := range []struct {
		word          string
		hidden, lives int
	}{
		{"moon", 2, 3}, {"apple", 3, 4}, {"planet", 3, 6}, {"teacher", 4, 6}, {"elephant", 4, 7}, {"chocolate", 5, 7},
		{"lighthouse", 6, 9}, // 4.5 rounds to 4
		{"countryside", 6, 11},
		{"abcdefghijklmnopqrstuvwxyzzzzz", 16, 26}, // 13.5 rounds to 14
	} {
		everHidden := map[string]bool{}
		for range proptest.Times(50) {
			g := Headstart(Word{Text: c.word}, random)
			if !SuitsHeadstart(c.word) || strings.Count(board(g), "_") != c.hidden || g.View().Lives != c.lives {
				t.Fatalf("%+v: got %s with %d lives", c, board(g), g.View().Lives)
			}
			for i, position := range g.View().Positions {
				letter := c.word[i : i+1]
				if _, err := g.Parse(letter, english); errors.Is(err, ErrRepeat) != (position.Text != "") {
					t.Fatalf("%s on %s: %v", letter, board(g), err)
				}
				everHidden[letter] = everHidden[letter] || position.Text == ""
			}
		}
		for letter, hidden := range everHidden {
			if hidden != (strings.Count(c.word, letter) == 1) {
				t.Errorf("%s of %s: ever hidden is %v", letter, c.word, hidden)
			}
		}
	}
}

func TestHeadstartFallsBackToWholeGroups(t *testing.T) {
	random := proptest.Random(2)
	for word, boards := range map[string]string{
		"banana": "__N_N_ _A_A_A", "murmur": "M__M__ _U__U_ __R__R", "aa": "__", "ox": "O_ _X", "a-ha": "_-__",
	} {
		for range proptest.Times(20) {
			g := Headstart(Word{Text: word}, random)
			if got := board(g); g.Over() || !strings.Contains(boards, got) {
				t.Fatalf("%s starts as %s, want one of %s", word, got, boards)
			}
		}
	}
	for _, word := range []string{"banana", "murmur", "cat", "t-shirt", "ice cream"} {
		if SuitsHeadstart(word) {
			t.Errorf("%s suits a head start", word)
		}
	}
}
