package pack

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/text"
)

// maxColumns is how many columns are searched for words and hints.
const maxColumns = 100

var (
	errColumns      = text.New("pack.file.columns").Err()
	noteMaybeHeader = text.New("pack.line.maybe_header")
)

// columns says where a row has its word and its hint. hint is -1 if there is none.
type columns struct{ word, hint int }

// inferColumns takes the first column with letters for the words, and the next
// for the hints. It refuses a table whose contents speak against that.
func (r *reader) inferColumns(rows []row, sep separator) (columns, error) {
	if len(rows) > 1 && mayBeHeader(rows[0], rows[1]) {
		r.warn(rows[0].Place, noteMaybeHeader)
	}
	word, words := findColumn(rows, -1, unicode.IsLetter)
	hint, hints := findColumn(rows, word, unicode.IsLetter)
	if hint < 0 {
		hint, _ = findColumn(rows, word, isEmoji)
		return columns{max(word, 0), hint}, nil
	}
	hasThirdColumn := func(r row) bool {
		_, rest := sep.rejoin(r, hint)
		cells := withLetters(r.cells)
		return len(withLetters(rest)) > 0 || len(cells) >= 3 && meanWords(cells) <= 4.0/3
	}
	tooLong := func(cell string) bool { return utf8.RuneCountInString(cell) > MaxWordLength }
	shortHints := meanWords(hints) <= 1.5
	couldSwap := len(slices.Compact(slices.Sorted(slices.Values(hints)))) >= max(len(words), len(hints))
	switch {
	case most(rows, hasThirdColumn) && (shortHints || meanWords(words) >= meanWords(hints)):
		return columns{}, errColumns
	case couldSwap && most(words, tooLong) && !most(hints, tooLong):
		return columns{hint, word}, nil
	case !couldSwap || !shortHints || len(words) < 2 || sep.delimiter == 0:
	case meanWords(words) >= 3: // "a red fruit,apple" has the shape of "a piece of cake,easy".
		return columns{}, errColumns
	case meanWords(words) >= 2: // "red fruit,apple" has the shape of "el perro,dog".
		r.warn(rows[0].Place, text.New("pack.line.maybe_swapped"))
	}
	return columns{word, hint}, nil
}

// findColumn returns the first column, other than except, that has such a character,
// and the cells that have it. It returns -1 if there is none.
func findColumn(rows []row, except int, test func(rune) bool) (column int, cells []string) {
	for column := range maxColumns {
		for _, r := range rows {
			if column != except && strings.ContainsFunc(r.cell(column), test) {
				cells = append(cells, r.cell(column))
			}
		}
		if cells != nil {
			return column, cells
		}
	}
	return -1, nil
}

func isEmoji(r rune) bool { return unicode.In(r, unicode.So, unicode.Me, unicode.Variation_Selector) }

func withLetters(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !strings.ContainsFunc(cell, unicode.IsLetter) })
}

func meanWords(cells []string) float64 {
	return float64(len(strings.Fields(strings.Join(cells, " ")))) / float64(len(cells))
}

func most[T any](items []T, test func(T) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(items), test)) < len(items)
}
