package hangman

import (
	"slices"
	"testing"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/model"
	"parlor/games/words"
)

func TestPoolsHoldWhatWasAskedFor(t *testing.T) {
	for _, language := range words.Languages() {
		want := map[wordRequest][]string{}
		for _, e := range words.In(language) {
			long := rules.Classic(rules.Word{Text: e.Word, Alphabet: language.Alphabet()}).Letters() >= 7
			suits := rules.SuitsHeadstart(e.Word)
			for _, theme := range append(slices.Clone(e.Themes), "") {
				if theme != "" || e.Default && long {
					want[wordRequest{theme: theme}] = append(want[wordRequest{theme: theme}], e.Word)
				}
				if request := (wordRequest{theme: theme, headstart: true}); theme == "phrases" || e.Default && suits {
					want[request] = append(want[request], e.Word)
				}
			}
		}
		for request, list := range want {
			if got := textsOf(poolsIn[language]()[request]); !slices.Equal(got, list) {
				t.Errorf("%s, %+v: %d words, want %d", language, request, len(got), len(list))
			}
		}
	}
	if slices.Contains(textsOf(poolsIn["en"]()[wordRequest{}]), "pen pal") {
		t.Error("a space counts as a letter")
	}
}

func textsOf(list []model.Word) (texts []string) {
	for _, word := range list {
		texts = append(texts, word.Text)
	}
	return texts
}

// A deck would deal only one of two words that share a checksum.
func TestNoTwoWordsShareAChecksum(t *testing.T) {
	for _, language := range words.Languages() {
		wordOf := map[uint32]string{}
		for _, e := range words.In(language) {
			if other, taken := wordOf[checksum(e.Word)]; taken {
				t.Errorf("%s: %s and %s", language, other, e.Word)
			}
			wordOf[checksum(e.Word)] = e.Word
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
