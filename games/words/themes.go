package words

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"parlor/games/layout"
	"parlor/games/letters"
	"parlor/games/pack"
	"parlor/games/text"
)

// phrases is the one theme whose entries are drawn only when it is asked for.
const phrases = "phrases"

// themes are written out so that naming one loads no list. English has them all.
var themes = strings.Fields(`animals body buildings capitals clothing countries fantasy feelings food holidays home
	jobs music nature phrases plants school science space sports technology transport`)

// Themes returns the names of the themes, sorted. Each is one lower-case word.
func Themes() []string { return slices.Clone(themes) }

// IsTheme reports whether any language has a theme of that name.
func IsTheme(name string) bool { return slices.Contains(themes, name) }

// ThemeCalled returns the theme of that name, or with that label in any language,
// since a list of themes shows the labels. It returns "" if there is none.
func ThemeCalled(name string) string {
	if name == "" || IsTheme(name) {
		return name
	}
	return themesByLabel()[letters.Fold(name)]
}

var themesByLabel = sync.OnceValue(func() map[string]string {
	byLabel := map[string]string{}
	for _, language := range text.Languages() {
		for _, theme := range themes {
			byLabel[letters.Fold(language.Say(text.Choice(theme)))] = theme
		}
	}
	return byLabel
})

// ThemeLabel returns what a board calls a theme, or the pack that stands for one.
func ThemeLabel(name string) text.Message {
	if IsTheme(name) {
		return text.Choice(name)
	}
	return text.Verbatim(layout.Escape(name, pack.MaxName))
}

// PackName returns the name under which a new pack is kept and played, or a
// *text.Error if it cannot be called that.
func PackName(typed string) (string, error) {
	name := pack.NameKey(typed)
	switch {
	case name == "" || utf8.RuneCountInString(name) > pack.MaxName || strings.ContainsFunc(name, IsOddInName):
		return "", text.New("pack.name.malformed").Count(pack.MaxName).Err()
	case IsTheme(name):
		return "", text.New("pack.name.built_in").With("Name", name).Err()
	}
	return name, nil
}

// IsOddInName reports whether a character has no place in a pack's name.
func IsOddInName(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != ' ' && r != '-'
}
