package hangman

import (
	"slices"
	"testing"

	"parlor/games/internal/hangman/rules"
	"parlor/games/internal/words"
)

func TestPoolsHoldWhatWasAskedFor(t *testing.T) {
	for _, theme := range append(words.Themes(), "") {
		for _, difficulty := range []string{"", "easy", "medium", "hard"} {
			for _, headstart := range []bool{false, true} {
				var want, got []string
				for _, e := range words.All() {
					if (theme == "" || slices.Contains(e.Themes, theme)) && (difficulty == "" || string(e.Difficulty) == difficulty) &&
						(headstart && rules.SuitsHeadstart(e.Word) || !headstart && (theme != "" || len(e.Word) >= 7)) {
						want = append(want, e.Word)
					}
				}
				for _, word := range pools()[wordRequest{headstart, theme, difficulty}] {
					got = append(got, word.Text)
				}
				if !slices.Equal(got, want) {
					t.Errorf("%q, %q, head start %v: %d words, want %d", theme, difficulty, headstart, len(got), len(want))
				}
			}
		}
	}
}
