package filter

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode"

	"parlor/games/letters"
	"parlor/games/text"
)

// files are named blocked.LANGUAGE.txt.
//
//go:embed blocked.*.txt
var files embed.FS

// builtIn loads each language's list when it is first used.
var builtIn = func() map[text.Language]func() *list {
	loaders := map[text.Language]func() *list{}
	names, _ := fs.Glob(files, "*") // The pattern is well formed.
	for _, name := range names {
		loaders[text.Language(strings.Split(name, ".")[1])] = sync.OnceValue(func() *list {
			content, _ := files.ReadFile(name) // Glob has found it.
			return parseList(string(content))
		})
	}
	return loaders
}()

// A list is one language's file. The first lines of blocked.en.txt explain its
// kinds of entry.
type list struct {
	whole    phrases
	stems    []string
	asSpelt  []string
	innocent []string
	// These tell an entry that is hidden in a word from one that is there by chance.
	fragments, fillers []string
}

func parseList(content string) *list {
	var l list
	for _, entry := range entries(content) {
		reading := plainReading(letters.Fold(entry))
		switch entry[0] {
		case '*':
			l.stems = append(l.stems, reading)
		case '=':
			l.asSpelt = append(l.asSpelt, entry[1:])
		case '!':
			l.innocent = append(l.innocent, reading)
		case '~':
			l.fragments = append(l.fragments, reading)
		case '+':
			l.fillers = append(l.fillers, reading)
		default:
			l.whole.add(reading)
		}
	}
	return &l
}

// entries returns every entry of a list, with each of its choices and endings.
func entries(content string) (all []string) {
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		for entry := range strings.SplitSeq(line, ", ") {
			if base, endings, found := strings.Cut(entry, "/"); found {
				entry = base + "{|" + strings.ReplaceAll(endings, "/", "|") + "}"
			}
			all = append(all, expand(entry)...)
		}
	}
	return all
}

// expand returns an entry with each of the choices in its braces.
func expand(entry string) (forms []string) {
	before, rest, found := strings.Cut(entry, "{")
	if !found {
		return []string{singleSpaced(entry)}
	}
	choices, after, _ := strings.Cut(rest, "}")
	for choice := range strings.SplitSeq(choices, "|") {
		forms = append(forms, expand(before+choice+after)...)
	}
	return forms
}

// hasAsSpelt reports whether text holds a word that only its accents make rude.
func (l *list) hasAsSpelt(text string, allowed []string) bool {
	if len(l.asSpelt) == 0 {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(letters.Tidy(text)), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(l.asSpelt, word) && !slices.Contains(allowed, letters.Fold(word))
	})
}

// matches reports whether a reading holds an entry. An allowed word does not excuse a
// longer phrase that it is part of.
func (l *list) matches(line string, allowed []string) bool {
	if !l.hits(line) {
		return false
	}
	line = without(line, l.innocent)
	goesBeyondAllowed := func(phrase string) bool {
		holdsIt := func(entry string) bool { return without(entry, []string{phrase}) != entry }
		return strings.Contains(phrase, " ") && !slices.ContainsFunc(allowed, holdsIt)
	}
	return l.hits(without(line, allowed)) || l.whole.anyIn(line, goesBeyondAllowed)
}

// without puts a dash wherever one of the phrases stands as whole words.
func without(line string, phrases []string) string {
	line = " " + line + " "
	for _, phrase := range phrases {
		// Two in a row share a space, so one pass leaves every second one.
		for range 2 {
			line = strings.ReplaceAll(line, " "+phrase+" ", " - ")
		}
	}
	return strings.TrimSpace(line)
}

func (l *list) hits(line string) bool {
	return containsAny(line, l.stems) || l.whole.foundIn(line)
}
