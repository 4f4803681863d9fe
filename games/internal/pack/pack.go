// Package pack reads and writes a server's own word lists: a word or phrase on
// each line, with an optional hint, in any alphabet.
//
// Read takes a file as people really save it. It decodes the bytes (decode.go),
// works out what separates the cells (separator.go), splits the rows (rows.go),
// and finds the columns by their header (header.go) or by their contents
// (guess.go). Where two readings are equally likely it asks rather than guesses.
package pack

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/filter"
	"parlor/games/internal/letters"
	"parlor/games/text"
)

// The limits of a pack.
const (
	MaxBytes      = 1 << 20
	MaxEntries    = 10_000
	MaxWordLength = 60  // positions on the board, as letters.Split counts them
	MaxHintLength = 200 // characters
)

// A Word is a word or phrase to guess, and its hint if any.
type Word struct {
	Text, Hint string
}

// A Warning reports a skipped line or a dropped hint. Reason is made of whole
// sentences and repeats nothing from the file.
type Warning struct {
	Line   int
	Reason text.Message
}

// Message returns the warning with its line number.
func (w Warning) Message() text.Message {
	return text.New("pack.warning").Int("Line", w.Line).Nest("Reason", w.Reason)
}

var (
	errTooLarge = text.New("pack.file.too_large").Err()
	errTooMany  = text.New("pack.file.too_many").Err()
	errEmpty    = text.New("pack.file.empty").Err()
)

// A candidate is what one row offers, not yet checked.
type candidate struct {
	line       int
	word, hint string
	skip       text.Message // why the row is no entry, if the layout already shows it
}

// Read returns the entries of a file in order, leaving out what f blocks, and
// the warnings in order of line. Without an error there is at least one entry.
// An error is a *text.Error that tells an admin what is wrong and what to do.
func Read(data []byte, f filter.Filter) ([]Word, []Warning, error) {
	if len(data) > MaxBytes {
		return nil, nil, errTooLarge
	}
	content, warnings, err := decode(data)
	if err != nil {
		return nil, nil, err
	}
	candidates, err := parse(content)
	if err != nil {
		return nil, nil, err
	}
	c := collector{filter: f, seen: map[string]origin{}, warnings: warnings}
	for _, next := range candidates {
		if c.add(next); len(c.entries) > MaxEntries {
			return nil, nil, errTooMany
		}
	}
	slices.SortStableFunc(c.warnings, func(a, b Warning) int { return a.Line - b.Line })
	switch {
	case len(c.entries) > 0:
		return c.entries, c.warnings, nil
	case len(c.warnings) > 0:
		last := c.warnings[len(c.warnings)-1]
		return nil, c.warnings, text.New("pack.file.unusable").Nest("Warning", last.Message()).Err()
	}
	return nil, nil, errEmpty
}

// parse finds the word and the hint of each row.
func parse(text string) ([]candidate, error) {
	// Duplicates and skipped lines are no entries, so only a gross excess is
	// refused before the work of reading it.
	if countContent(text) > 3*MaxEntries {
		return nil, errTooMany
	}
	text, choices := declaredSeparator(text)
	if sep, h, ok := findHeader(text, choices); ok {
		if sep.delimiter == 0 {
			text, _ = stripListMarkers(text)
		}
		return h.candidates(sep.split(text), sep), nil
	}
	return guessLayout(text, choices)
}

type collector struct {
	filter   filter.Filter
	seen     map[string]origin // by folded letters
	entries  []Word
	warnings []Warning
}

type origin struct{ line, index int }

func (c *collector) add(next candidate) {
	if !next.skip.IsZero() {
		c.warn(next.line, next.skip)
		return
	}
	word := tidyCell(next.word)
	if rank(wordNames[:1], word) == 0 && rank(hintNames[:1], tidyCell(next.hint)) == 0 {
		c.warn(next.line, skipHeader)
		return
	}
	if refusal, refused := errors.AsType[*text.Error](CheckWord(word)); refused {
		c.warn(next.line, refusal.Message)
		return
	}
	if c.filter.Blocks(word) {
		c.warn(next.line, text.New("pack.line.blocked"))
		return
	}
	key := identity(word)
	first, repeated := c.seen[key]
	if repeated {
		c.warn(next.line, text.New("pack.line.duplicate").Int("Line", first.line))
	} else {
		first = origin{next.line, len(c.entries)}
		c.seen[key] = first
		c.entries = append(c.entries, Word{Text: word})
	}
	if entry := &c.entries[first.index]; entry.Hint == "" {
		entry.Hint = c.usableHint(next, entry.Text)
	}
}

func (c *collector) usableHint(next candidate, word string) string {
	hint := tidyCell(next.hint)
	switch {
	case hint == "":
	case utf8.RuneCountInString(hint) > MaxHintLength:
		c.warn(next.line, text.New("pack.hint.long").Int("Max", MaxHintLength))
	case c.filter.Blocks(hint):
		c.warn(next.line, text.New("pack.hint.blocked"))
	case GivesAway(word, hint):
		c.warn(next.line, text.New("pack.hint.gives_away"))
	default:
		return hint
	}
	return ""
}

func (c *collector) warn(line int, reason text.Message) {
	c.warnings = append(c.warnings, Warning{line, reason})
}

func tidyCell(cell string) string {
	return unguard(letters.Tidy(uncurl(cell)))
}

// identity is the same for "Ice-cream" and "ice cream", but not for
// "Apollo 11" and "Apollo 13".
func identity(word string) string {
	return strings.Join(wordsOf(word), "")
}
