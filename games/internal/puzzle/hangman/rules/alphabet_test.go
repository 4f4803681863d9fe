package rules

import (
	"strings"
	"testing"
	"unicode/utf8"

	"parlor/games/letters"
)

// A letter that folds to another would stay in its menu after it was picked.
func TestAlphabetsAreFoldedAndFitTheMenus(t *testing.T) {
	for _, alphabet := range alphabets {
		if utf8.RuneCountInString(alphabet) > MaxAlphabet {
			t.Errorf("%s is too long", alphabet)
		}
		for letter := range strings.SplitSeq(alphabet, "") {
			if letters.Fold(letter) != letter || strings.Count(alphabet, letter) != 1 {
				t.Errorf("%+q of %s is repeated or not folded", letter, alphabet)
			}
		}
	}
}

func TestAlphabet(t *testing.T) {
	var many []string
	for r := '一'; len(many) <= MaxAlphabet/2; r += 2 {
		many = append(many, string([]rune{r, r + 1}))
	}
	for _, c := range []struct {
		name, word string
		list       []string
		want       string
	}{
		{"accents fold", "crème brûlée", nil, alphabets[0]},
		{"Russian", "ёжик", nil, alphabets[1]},
		{"Ukrainian", "їжак", nil, alphabets[2]},
		{"the list decides, not the word", "вода", []string{"вода", "їжак"}, alphabets[2]},
		{"Greek", "λόγος", nil, alphabets[4]},
		{"Hebrew with a final form", "שלום", nil, alphabets[5]},
		{"Arabic with a marked alef", "أسد", nil, alphabets[6]},
		{"the list's own letters", "ねこ", []string{"ねこ", "いぬ"}, "いこぬね"},
		{"never a word's own letters", "ねこ", nil, ""},
		{"nor those of a list of one", "ねこ", []string{"ねこ"}, ""},
		{"too many letters", many[0], many, ""},
		{"too many, but the word is Latin", "cat", append(many, "cat"), alphabets[0]},
		{"letters of several runes", "किताब", []string{"किताब", "पानी"}, ""},
	} {
		if got := ListAlphabet(c.word, len(c.list), func(i int) string { return c.list[i] }); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
