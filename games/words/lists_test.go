package words

import (
	"embed"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"parlor/games/internal/filter"
	"parlor/games/letters"
	"parlor/games/pack"
	"parlor/games/text"
)

// The tests in this file hold for the list of every language.

//go:embed testdata
var files embed.FS

func eachList(t *testing.T, check func(t *testing.T, language text.Language, list []Entry)) {
	t.Helper()
	for _, language := range Languages() {
		t.Run(string(language), func(t *testing.T) { check(t, language, In(language)) })
	}
}

// tokens splits text into lower-case words.
func tokens(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

func TestEntriesAreWellFormed(t *testing.T) {
	word := regexp.MustCompile(`^\pL+('?[ '-]\pL+)*$`)
	// This leaves out every character that Discord's markdown acts on.
	meaning := regexp.MustCompile(`^[\pL¿¡][\pL0-9 ,;.!?¿¡'-]{4,99}$`)
	eachList(t, func(t *testing.T, _ text.Language, list []Entry) {
		for _, e := range list {
			if !word.MatchString(e.Word) || utf8.RuneCountInString(e.Word) > 60 {
				t.Errorf("%q is not at most 60 letters, spaces, apostrophes and hyphens", e.Word)
			}
			if !meaning.MatchString(e.Meaning) || len(tokens(e.Meaning)) < 2 {
				t.Errorf("%s: meaning %q is not plain text of two words to 100 characters", e.Word, e.Meaning)
			}
			if !slices.Contains([]Familiarity{Basic, Common, Rare}, e.Familiarity) {
				t.Errorf("%s: unknown familiarity %q", e.Word, e.Familiarity)
			}
			for _, name := range e.Themes {
				if !IsTheme(name) {
					t.Errorf("%s: %q is not a theme", e.Word, name)
				}
			}
		}
	})
}

func TestNothingIsListedTwice(t *testing.T) {
	eachList(t, func(t *testing.T, _ text.Language, list []Entry) {
		seen, wordOf := make(map[string]bool), make(map[string]string)
		for _, e := range list {
			word := strings.Join(tokens(e.Word), "")
			if seen[word] {
				t.Errorf("%s is listed twice", e.Word)
			}
			seen[word] = true
			meaning := strings.ToLower(e.Meaning)
			if other, taken := wordOf[meaning]; taken {
				t.Errorf("%s and %s share the meaning %q", other, e.Word, e.Meaning)
			}
			wordOf[meaning] = e.Word
		}
	})
}

// Stems differ by language, so this looks only for the whole secret and for a
// word that starts as one of the secret's does.
func TestNoMeaningGivesItsWordAway(t *testing.T) {
	const sharedStart = 5
	starts := func(text string) (found []string) {
		for _, token := range tokens(letters.Fold(text)) {
			if runes := []rune(token); len(runes) >= sharedStart {
				found = append(found, string(runes[:sharedStart]))
			}
		}
		return found
	}
	eachList(t, func(t *testing.T, _ text.Language, list []Entry) {
		for _, e := range list {
			secret := starts(e.Word)
			shared := slices.ContainsFunc(starts(e.Meaning), func(start string) bool { return slices.Contains(secret, start) })
			if shared || pack.GivesAway(e.Word, e.Meaning) {
				t.Errorf("%s: %q gives it away", e.Word, e.Meaning)
			}
		}
	})
}

func TestEveryLanguageHasEnoughWords(t *testing.T) {
	eachList(t, func(t *testing.T, _ text.Language, list []Entry) {
		long := 0
		for _, e := range list {
			if e.Default && len(letters.Keys(e.Word)) >= 7 {
				long++
			}
		}
		if len(list) < 2000 || long < 1000 {
			t.Errorf("%d words, %d of 7 letters or more: want 2000 and 1000", len(list), long)
		}
	})
}

func TestTheFilterPassesEveryEntryInItsLanguage(t *testing.T) {
	eachList(t, func(t *testing.T, language text.Language, list []Entry) {
		f := filter.New(nil).In(language, language)
		for _, e := range list {
			if f.Blocks(e.Word) || f.Blocks(e.Meaning) {
				t.Errorf("%s or its hint %q is blocked", e.Word, e.Meaning)
			}
		}
	})
}
