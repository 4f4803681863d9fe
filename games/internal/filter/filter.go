// Package filter decides whether the bot may repeat a player's text.
//
// It matches whole words and phrases, so "classic" and "the pen is" pass, and
// it sees through the usual disguises: case, accents, look-alike letters, digits
// for letters, stretched letters and words spelt out. The built-in list is
// English; a server's own entries may be in any language.
package filter

import (
	"slices"
	"strings"
	"unicode"

	"parlor/games/internal/letters"
)

// A Filter is the built-in list plus a server's own entries. The zero Filter is
// the built-in list alone. A Filter is safe for concurrent use.
type Filter struct {
	own phrases
	// unspaced entries are in scripts that do not mark where a word ends.
	unspaced []string
	// literal entries, such as "C++" or an emoji, are nothing without their symbols.
	literal []string
	// allowed are the readings that the built-in list does not hold against a text.
	allowed []string
}

// New returns a filter that also blocks the words and phrases in own. The built-in
// list lets those that are allowed through, but no longer word or phrase made of one.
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

// Blocks reports whether text holds an entry of either list.
func (f Filter) Blocks(text string) bool {
	lines := readings(text)
	isBuiltIn := func(line string) bool { return builtIn().matches(line, f.allowed) }
	return slices.ContainsFunc(lines, isBuiltIn) || f.matchesOwn(text, lines)
}

// Hides reports whether an entry of either list, of four letters or more, stands
// anywhere in text, even inside a word. It is for text that can be held back at
// no cost, because it also catches "grapes".
func (f Filter) Hides(text string) bool {
	return slices.ContainsFunc(readings(text), func(line string) bool {
		return builtIn().whole.foundWithin(squeeze(without(line, f.allowed))) || f.own.foundWithin(squeeze(line))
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

// phrases is a set of readings that are matched as whole words.
type phrases struct {
	// set maps each phrase to true, and its first words to false, so that most
	// words of a text take one look-up.
	set map[string]bool
}

// add takes a phrase both with and without its spaces.
func (p *phrases) add(phrase string) {
	if phrase == "" {
		return
	}
	if p.set == nil {
		p.set = map[string]bool{}
	}
	p.set[phrase], p.set[squeeze(phrase)] = true, true
	for i, r := range phrase {
		if start := phrase[:i]; r == ' ' && !p.set[start] {
			p.set[start] = false
		}
	}
}

func (p *phrases) foundWithin(word string) bool {
	const shortest = 4
	for start := range len(word) {
		for end := start + shortest; end <= len(word); end++ {
			if p.set[word[start:end]] {
				return true
			}
		}
	}
	return false
}

func (p *phrases) foundIn(line string) bool {
	return p.anyIn(line, func(string) bool { return true })
}

// anyIn reports whether line holds a phrase that counts.
func (p *phrases) anyIn(line string, counts func(phrase string) bool) bool {
	for ; line != ""; _, line, _ = strings.Cut(line, " ") {
		for end := 1; end <= len(line); end++ {
			if end < len(line) && line[end] != ' ' {
				continue
			}
			complete, begun := p.set[line[:end]]
			if complete && counts(line[:end]) {
				return true
			}
			if !begun {
				break
			}
		}
	}
	return false
}
