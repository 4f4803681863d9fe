// Package words is the built-in hangman dictionary: familiar English words,
// each with a short meaning, a difficulty and any themes it belongs to.
// docs/dictionary.md describes the list and the rules that it keeps.
package words

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Difficulty says how familiar a word is.
type Difficulty string

// The difficulties, spelled as players choose them.
const (
	Easy   Difficulty = "easy"
	Medium Difficulty = "medium"
	Hard   Difficulty = "hard"
)

const (
	// dull stands in the themes column of a word that is known but never drawn.
	dull = "dull"
	// phrases is the one theme whose entries are drawn only when it is asked for.
	phrases = "phrases"
)

// Entry is one word of the dictionary.
type Entry struct {
	// Word is a word, a capitalised name or a phrase.
	Word string
	// Meaning is at most 100 characters of plain text, free of markdown, and
	// never gives away the word or a part of it.
	Meaning    string
	Difficulty Difficulty
	// Themes is sorted, and may be empty.
	Themes []string
	// Default says whether a game that names no theme may draw the word.
	Default bool
}

var (
	//go:embed en.tsv
	table string
	//go:embed NOTICES.txt
	notices string
)

var entries = sync.OnceValue(func() []Entry {
	list, err := parse(table)
	if err != nil {
		// The table is compiled in, so only a broken build gets here.
		panic(err)
	}
	return list
})

var themes = sync.OnceValue(func() []string {
	var names []string
	for _, entry := range All() {
		names = append(names, entry.Themes...)
	}
	slices.Sort(names)
	return slices.Compact(names)
})

// All returns every entry in alphabetical order. The slice is shared: callers
// must not modify it.
func All() []Entry { return entries() }

// Themes returns the names of the themes, sorted. Each is one lower-case word.
func Themes() []string { return slices.Clone(themes()) }

// Notices returns the licence notices of the dictionary's sources, which must
// go with every copy of it.
func Notices() string { return notices }

// parse reads rows of word, meaning, difficulty and, if there are any,
// comma-separated themes or the mark dull.
func parse(tsv string) ([]Entry, error) {
	list := make([]Entry, 0, strings.Count(tsv, "\n"))
	for line := range strings.Lines(tsv) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 3 && len(fields) != 4 {
			return nil, fmt.Errorf("line %d: %d columns, want 3 or 4", len(list)+1, len(fields))
		}
		entry := Entry{Word: fields[0], Meaning: fields[1], Difficulty: Difficulty(fields[2])}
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
