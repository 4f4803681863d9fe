// Package words is the built-in hangman dictionary: for each language, familiar words
// with a short meaning, a familiarity and any themes it belongs to.
// docs/dictionary.md describes the lists and the rules that they keep.
package words

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"parlor/games/text"
)

// Difficulty is what a player asks for. Hangman works out which words have each.
type Difficulty string

// The difficulties, spelled as players choose them.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

// Familiarity says who knows a word.
type Familiarity string

// The familiarities, spelled as the lists have them.
const (
	Basic  Familiarity = "basic"  // A child or a learner knows it.
	Common Familiarity = "common" // Most teenagers know it.
	Rare   Familiarity = "rare"   // A keen reader knows it.
)

// dull stands in the themes column of a word that is known but never drawn.
const dull = "dull"

// Entry is one word of the dictionary.
type Entry struct {
	// Word is a word, a capitalised name or a phrase.
	Word string
	// Meaning is at most 100 characters of plain text, free of markdown, and
	// never gives away the word or a part of it.
	Meaning     string
	Familiarity Familiarity
	// Themes is sorted, and may be empty.
	Themes []string
	// Default says whether a game that names no theme may draw the word.
	Default bool
}

var (
	// tables are named LANGUAGE.tsv.
	//
	//go:embed *.tsv
	tables embed.FS
	//go:embed NOTICES.txt
	notices string
)

// lists loads each language when it is first used.
var lists = func() map[text.Language]func() []Entry {
	loaders := map[text.Language]func() []Entry{}
	files, _ := fs.Glob(tables, "*.tsv") // The pattern is well formed.
	for _, file := range files {
		loaders[text.Language(strings.TrimSuffix(file, ".tsv"))] = sync.OnceValue(func() []Entry { return load(file) })
	}
	return loaders
}()

func load(file string) []Entry {
	table, _ := tables.ReadFile(file) // Glob has found it.
	list, err := parse(string(table))
	if err != nil {
		panic(fmt.Errorf("%s: %w", file, err)) // It is compiled in, so only a broken build gets here.
	}
	return list
}

// Languages returns those that have a list, in order.
func Languages() []text.Language { return slices.Sorted(maps.Keys(lists)) }

// Has reports whether a language has a list.
func Has(language text.Language) bool { return lists[language] != nil }

// In returns a language's entries, or nil. The slice is shared: callers must not
// modify it.
func In(language text.Language) []Entry {
	if !Has(language) {
		return nil
	}
	return lists[language]()
}

// Notices returns the licence notices of the dictionary's sources, which must
// go with every copy of it.
func Notices() string { return notices }

// parse reads rows of word, meaning, familiarity and, if there are any,
// comma-separated themes or the mark dull.
func parse(tsv string) ([]Entry, error) {
	list := make([]Entry, 0, strings.Count(tsv, "\n"))
	for line := range strings.Lines(tsv) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 3 && len(fields) != 4 {
			return nil, fmt.Errorf("line %d: %d columns, want 3 or 4", len(list)+1, len(fields))
		}
		entry := Entry{Word: fields[0], Meaning: fields[1], Familiarity: Familiarity(fields[2])}
		switch {
		case len(fields) == 3 || fields[3] == "":
			entry.Default = true
		case fields[3] != dull:
			entry.Themes = strings.Split(fields[3], ",")
			entry.Default = !slices.Contains(entry.Themes, phrases)
		}
		list = append(list, entry)
	}
	return list, nil
}
