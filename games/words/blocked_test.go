package words

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"parlor/games/text"
)

// A language may list, in testdata/CODE.blocked.txt, the words that are in no entry
// or meaning, and in testdata/CODE.undrawn.txt those that only a meaning may use.
func TestNothingBlockedIsDrawnOrShown(t *testing.T) {
	eachList(t, func(t *testing.T, language text.Language, list []Entry) {
		blocked, undrawn := readWords(t, string(language)+".blocked.txt"), readWords(t, string(language)+".undrawn.txt")
		for _, e := range list {
			if undrawn[strings.ToLower(e.Word)] {
				t.Errorf("%s must not be drawn", e.Word)
			}
			for _, token := range tokens(e.Word + " " + e.Meaning) {
				forms := []string{token}
				if language == "en" {
					forms = append(forms, baseForms(token)...)
				}
				if slices.ContainsFunc(forms, func(form string) bool { return blocked[form] }) {
					t.Errorf("%s: %q is blocked", e.Word, token)
				}
			}
		}
	})
}

// readWords reads words separated by white space, apart from # comments.
func readWords(t *testing.T, name string) map[string]bool {
	t.Helper()
	data, err := files.ReadFile("testdata/" + name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	set := make(map[string]bool)
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			// Anything else would match no word, and so let one through unnoticed.
			if !slices.Equal(tokens(word), []string{word}) {
				t.Errorf("%s: %q is not lower-case letters", name, word)
			}
			set[word] = true
		}
	}
	return set
}

// endings pairs each regular English inflection with what it replaces.
var endings = []struct{ inflected, base string }{
	{"s", ""}, {"es", ""}, {"ies", "y"},
	{"ed", ""}, {"ed", "e"}, {"ied", "y"},
	{"ing", ""}, {"ing", "e"}, {"ying", "ie"},
	{"est", ""}, {"est", "e"}, {"iest", "y"}, {"ier", "y"},
}

// baseForms returns the words of which word could be a regular inflection. It
// goes by spelling alone, so most are not words at all.
func baseForms(word string) []string {
	var bases []string
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending.inflected)
		if !ok || len(stem+ending.base) < 3 || strings.HasSuffix(word, "ss") {
			continue
		}
		bases = append(bases, stem+ending.base)
		if last := len(stem) - 1; ending.base == "" && stem[last] == stem[last-1] {
			bases = append(bases, stem[:last]) // stopped: stop
		}
	}
	return bases
}
