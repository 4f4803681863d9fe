package filter

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"parlor/games/internal/letters"
)

//go:embed blocked.txt
var blockedText string

var builtIn = sync.OnceValue(func() *list { return parseList(blockedText) })

// A list is blocked.txt, whose first lines explain its three kinds of entry.
type list struct {
	whole    phrases
	stems    []string
	innocent []string // each between spaces
}

func parseList(text string) *list {
	var l list
	for entry := range entries(text) {
		reading := plainReading(letters.Fold(entry))
		switch entry[0] {
		case '*':
			l.stems = append(l.stems, reading)
		case '!':
			l.innocent = append(l.innocent, " "+reading+" ")
		default:
			l.whole.add(reading)
		}
	}
	return &l
}

// entries yields every entry of a list, with each of its endings.
func entries(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			for entry := range strings.SplitSeq(line, ", ") {
				forms := strings.Split(entry, "/")
				base := forms[0]
				forms[0] = ""
				for _, ending := range forms {
					if !yield(base + ending) {
						return
					}
				}
			}
		}
	}
}

func (l *list) matches(line string) bool {
	if !l.hits(line) {
		return false
	}
	line = " " + line + " "
	for _, phrase := range l.innocent {
		line = strings.ReplaceAll(line, phrase, " - ")
	}
	return l.hits(strings.TrimSpace(line))
}

func (l *list) hits(line string) bool {
	return containsAny(line, l.stems) || l.whole.foundIn(line)
}
