package hangman

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"parlor/games/model"

	"parlor/games/internal/puzzle/hangman/rules"
	"parlor/games/letters"
	"parlor/games/pack"
	"parlor/games/text"
	"parlor/games/words"
)

// classicMinLetters is the length of the shortest word that a classic game with no theme draws.
const classicMinLetters = 7

// A wordRequest says what kind of word a round wants.
type wordRequest struct {
	headstart  bool
	theme      string
	difficulty string
}

// pools holds a language's words under every request that they suit.
type pools map[wordRequest][]model.Word

// poolsIn sorts each language's words when it is first used.
var poolsIn = func() map[text.Language]func() pools {
	loaders := map[text.Language]func() pools{}
	for _, language := range words.Languages() {
		loaders[language] = sync.OnceValue(func() pools { return sortIntoPools(language) })
	}
	return loaders
}()

func sortIntoPools(language text.Language) pools {
	suited := map[wordRequest][]*ratedWord{}
	for _, word := range rate(language) {
		// No phrase suits, but whoever names their theme has asked for one.
		suitsHeadstart := !word.Default || rules.SuitsHeadstart(word.Word)
		themes := word.Themes
		if word.Default {
			themes = append([]string{""}, themes...)
		}
		for _, theme := range themes {
			want := wordRequest{theme: theme}
			if theme != "" || len(word.letters) >= classicMinLetters {
				suited[want] = append(suited[want], word)
			}
			if want.headstart = true; suitsHeadstart {
				suited[want] = append(suited[want], word)
			}
		}
	}
	sorted := pools{}
	for want, all := range suited {
		for difficulty, list := range byDifficulty(all) {
			want.difficulty = string(difficulty)
			for _, word := range list {
				sorted[want] = append(sorted[want], model.Word{Text: word.Word, Hint: word.Meaning})
			}
		}
	}
	return sorted
}

// themesIn returns the themes that a language has words for, sorted.
func themesIn(language text.Language) []string {
	return slices.DeleteFunc(words.Themes(), func(theme string) bool { return poolsIn[language]()[wordRequest{theme: theme}] == nil })
}

// listedLanguage returns the language that was asked for, or else the board's if that
// has a dictionary, or else English.
func listedLanguage(asked, board text.Language) text.Language {
	if !words.Has(board) {
		board = text.English
	}
	return cmp.Or(asked, board)
}

func dictionaryPool(want wordRequest, language text.Language) (pool, error) {
	theme := words.ThemeCalled(want.theme)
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
		themes := text.Choices(themesIn(language))
		return pool{}, text.New("hangman.theme_not_in_language").Nest("Theme", words.ThemeLabel(want.theme)).With("Language", language.Name()).Nest("Themes", themes).Err()
	}
	label := fmt.Sprintf("deck of %s/%s/%s/%t", language, want.theme, want.difficulty, want.headstart)
	return pool{words: all[want], deckLabel: label, language: language}, nil
}

// themeOf returns a theme to show with a word of the dictionary, or "" if it has none
// but such as would name it.
func themeOf(word string, language text.Language) string {
	entries := words.In(language)
	i := slices.IndexFunc(entries, func(entry words.Entry) bool { return entry.Word == word })
	for _, theme := range entries[i].Themes {
		if !pack.GivesAway(word, theme+" "+language.Say(words.ThemeLabel(theme))) {
			return theme
		}
	}
	return ""
}

func inDictionary(word string, language text.Language) bool {
	word = letters.Fold(word)
	return slices.ContainsFunc(words.In(language), func(entry words.Entry) bool { return letters.Fold(entry.Word) == word })
}
