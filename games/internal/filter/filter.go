// Package filter decides whether the bot may repeat a player's text.
//
// It matches whole words and phrases, so "classic" and "the pen is" pass, and
// it sees through the usual disguises: case, accents, look-alike letters, digits
// for letters, stretched letters and words spelt out. The English list always
// applies, and [Filter.In] adds those of other languages. A server's own entries may
// be in any language.
package filter

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"parlor/games/letters"
	"parlor/games/text"
)

// A Filter is the built-in lists plus a server's own entries. The zero Filter is
// the English list alone. A Filter is safe for concurrent use.
type Filter struct {
	own phrases
	// unspaced entries are in scripts that do not mark where a word ends.
	unspaced []string
	// literal entries, such as "C++" or an emoji, are nothing without their symbols.
	literal []string
	// allowed are the readings that the built-in lists do not hold against a text.
	allowed []string
	// language is that of the texts, and board that of the people who read them.
	language, board text.Language
}

// New returns a filter that also blocks the words and phrases in own. The built-in
// lists let those that are allowed through, but no longer word or phrase made of one.
func New(own []string, allowed ...string) Filter {
	var f Filter
	for _, entry := range allowed {
		f.allowed = append(f.allowed, readings(entry)...)
	}
	for _, entry := range own {
		folded := letters.Fold(entry)
		switch {
		case strings.ContainsFunc(folded, isSymbol):
			f.literal = append(f.literal, folded)
		case strings.ContainsFunc(folded, isUnspaced):
			f.unspaced = append(f.unspaced, squeeze(plainReading(folded)))
		default:
			f.own.add(plainReading(folded))
		}
	}
	return f
}

// In returns the filter for texts in a language, or if that is not known in the
// board's. It adds the lists of both, and allows what the texts' language calls innocent.
func (f Filter) In(language, board text.Language) Filter {
	f.language, f.board = cmp.Or(language, board), board
	return f
}

// lists returns the built-in lists that apply, and the readings that pass them all.
func (f Filter) lists() (lists []*list, allowed []string) {
	allowed = f.allowed
	for _, language := range []text.Language{text.English, f.language, f.board} {
		if load := builtIn[language]; load != nil && !slices.Contains(lists, load()) {
			if lists = append(lists, load()); language == f.language {
				allowed = slices.Concat(allowed, load().innocent)
			}
		}
	}
	return lists, allowed
}

// Blocks reports whether text holds an entry of any list.
func (f Filter) Blocks(text string) bool {
	lines := readings(text)
	lists, allowed := f.lists()
	blocks := func(l *list) bool {
		return l.hasAsSpelt(text, allowed) || slices.ContainsFunc(lines, func(line string) bool { return l.matches(line, allowed) })
	}
	return slices.ContainsFunc(lists, blocks) || f.matchesOwn(text, lines)
}

// Hides reports whether text holds an entry of any list among other letters, as
// "xxshitx" does, and "grapes" does only by chance. It errs toward yes for a word
// that the lists do not expect, so it is for text that can be held back at little cost.
func (f Filter) Hides(text string) bool {
	lists, allowed := f.lists()
	var fragments, fillers []string
	for _, l := range lists {
		fragments, fillers = append(fragments, l.fragments...), append(fillers, l.fillers...)
	}
	return slices.ContainsFunc(readings(text), func(line string) bool {
		suspect := squeeze(without(line, allowed))
		hides := func(l *list) bool { return l.whole.hiddenIn(suspect, fragments, fillers) }
		return slices.ContainsFunc(lists, hides) || f.own.hiddenIn(squeeze(line), nil, fillers)
	})
}

// BlocksOwn reports whether text holds one of the server's own entries. It does
// no work when there are none.
func (f Filter) BlocksOwn(text string) bool {
	if len(f.own.set)+len(f.unspaced)+len(f.literal) == 0 {
		return false
	}
	return f.matchesOwn(text, readings(text))
}

func (f Filter) matchesOwn(text string, lines []string) bool {
	if len(f.literal) > 0 && containsAny(letters.Fold(text), f.literal) {
		return true
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		return f.own.foundIn(line) || containsAny(squeeze(line), f.unspaced)
	})
}

func isSymbol(r rune) bool {
	return unicode.IsSymbol(r) || r == '#' || r == '@'
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func squeeze(line string) string {
	return strings.ReplaceAll(line, " ", "")
}
