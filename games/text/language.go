package text

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"
)

// A Language is a tag such as "en". One that has no catalog reads as English, and
// so does the zero Language.
type Language string

// English is the language of logs and of the command line.
const English Language = "en"

// languagesTable has a row for each language: its tag, its own name and its alphabet.
//
//go:embed languages.tsv
var languagesTable string

type writing struct{ name, alphabet string }

var writings = func() map[Language]writing {
	all := map[Language]writing{}
	for row := range strings.Lines(languagesTable) {
		cells := strings.Split(strings.TrimSpace(row), "\t")
		all[Language(cells[0])] = writing{cells[1], cells[2]}
	}
	return all
}()

// Languages returns those that have a catalog, in order.
func Languages() []Language { return slices.Sorted(maps.Keys(catalogs)) }

// WithAlphabets returns the languages that a secret word may be in, in order.
func WithAlphabets() []Language { return slices.Sorted(maps.Keys(writings)) }

// Tags returns languages as the choices of an option.
func Tags(languages []Language) []string {
	tags := make([]string, len(languages))
	for i, l := range languages {
		tags[i] = string(l)
	}
	return tags
}

// ForLocale returns the language of one of Discord's locales, such as "pt-BR", or
// the zero Language if that has no catalog.
func ForLocale(locale string) Language {
	base, _, _ := strings.Cut(locale, "-")
	if catalogs[Language(base)] == nil {
		return ""
	}
	return Language(base)
}

// Name returns what the language's own speakers call it.
func (l Language) Name() string { return cmp.Or(writings[cmp.Or(l, English)].name, string(l)) }

// Alphabet returns the capitals that the language counts as letters of their own,
// or "" if they are not known.
func (l Language) Alphabet() string { return writings[l].alphabet }
