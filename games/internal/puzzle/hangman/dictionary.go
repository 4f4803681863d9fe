package hangman

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"parlor/games/model"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/letters"
	"parlor/games/text"
	"parlor/games/words"
)

// classicMinLength is that of the shortest word, in characters, that a classic game
// with no theme draws.
const classicMinLength = 7

// A wordRequest says what kind of word a round wants.
type wordRequest struct {
	headstart  bool
	theme      string
	difficulty string
}

// pools holds a language's words under every request that they suit.
type pools map[wordRequest][]*model.Word

// poolsIn sorts each language's words when it is first used.
var poolsIn = func() map[text.Language]func() pools {
	loaders := map[text.Language]func() pools{}
	for _, language := range words.Languages() {
		loaders[language] = sync.OnceValue(func() pools { return sortIntoPools(words.In(language)) })
	}
	return loaders
}()

func sortIntoPools(entries []words.Entry) pools {
	sorted := pools{}
	for _, entry := range entries {
		word := &model.Word{Text: entry.Word, Hint: entry.Meaning}
		// No phrase suits, but whoever names their theme has asked for one.
		suitsHeadstart := !entry.Default || rules.SuitsHeadstart(entry.Word)
		themes := entry.Themes
		if entry.Default {
			themes = append([]string{""}, themes...)
		}
		for _, theme := range themes {
			for _, difficulty := range []string{"", string(entry.Difficulty)} {
				want := wordRequest{theme: theme, difficulty: difficulty}
				if theme != "" || utf8.RuneCountInString(entry.Word) >= classicMinLength {
					sorted[want] = append(sorted[want], word)
				}
				if want.headstart = true; suitsHeadstart {
					sorted[want] = append(sorted[want], word)
				}
			}
		}
	}
	return sorted
}

// dictionaryPool returns the words of the language that was asked for, or else of the
// board's, or else of English.
func dictionaryPool(want wordRequest, asked, board text.Language) (pool, error) {
	if !words.Has(board) {
		board = text.English
	}
	language, theme := cmp.Or(asked, board), words.ThemeCalled(want.theme)
	switch {
	case want.theme != "" && theme == "":
		return pool{}, text.New("hangman.unknown_theme").Nest("Theme", words.ThemeLabel(want.theme)).Nest("Themes", text.Choices(words.Themes())).Err()
	case !words.Has(language):
		var names []string
		for _, listed := range words.Languages() {
			names = append(names, listed.Name())
		}
		return pool{}, text.New("hangman.no_list").With("Language", language.Name()).With("Languages", strings.Join(names, ", ")).Err()
	}
	all := poolsIn[language]()
	want.theme = theme
	if all[wordRequest{theme: want.theme}] == nil {
		themes := text.Choices(words.ThemesIn(language))
		return pool{}, text.New("hangman.theme_not_in_language").Nest("Theme", words.ThemeLabel(want.theme)).With("Language", language.Name()).Nest("Themes", themes).Err()
	}
	list := all[want]
	return pool{language: language, size: len(list), at: func(i int) *model.Word { return list[i] }}, nil
}

func inDictionary(word string, language text.Language) bool {
	word = letters.Fold(word)
	return slices.ContainsFunc(words.In(language), func(entry words.Entry) bool { return letters.Fold(entry.Word) == word })
}
