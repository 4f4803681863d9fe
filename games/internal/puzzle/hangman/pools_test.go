package hangman

import (
	"slices"
	"testing"
	"unicode/utf8"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/words"
)

func TestPoolsHoldWhatWasAskedFor(t *testing.T) {
	for _, language := range words.Languages() {
		for _, theme := range append(words.Themes(), "") {
			for _, difficulty := range []string{"", "easy", "medium", "hard"} {
				for _, headstart := range []bool{false, true} {
					var want, got []string
					for _, e := range words.In(language) {
						if (theme == "" && e.Default || slices.Contains(e.Themes, theme)) && (difficulty == "" || string(e.Difficulty) == difficulty) &&
							(headstart && (theme == "phrases" || rules.SuitsHeadstart(e.Word)) || !headstart && (theme != "" || utf8.RuneCountInString(e.Word) >= 7)) {
							want = append(want, e.Word)
						}
					}
					for _, word := range poolsIn[language]()[wordRequest{headstart, theme, difficulty}] {
						got = append(got, word.Text)
					}
					if len(got) == 0 && slices.Contains(words.ThemesIn(language), theme) && (difficulty == "" || language == "en") {
						t.Errorf("%s, %q, %q, head start %v: no word", language, theme, difficulty, headstart)
					}
					if !slices.Equal(got, want) {
						t.Errorf("%s, %q, %q, head start %v: %d words, want %d", language, theme, difficulty, headstart, len(got), len(want))
					}
				}
			}
		}
	}
}

func TestEveryWordIsInItsLanguagesAlphabet(t *testing.T) {
	for _, language := range words.Languages() {
		for _, e := range words.In(language) {
			if !rules.Covers(language.Alphabet(), e.Word) {
				t.Errorf("%s: %s has a letter that the menus lack", language, e.Word)
			}
		}
	}
}
