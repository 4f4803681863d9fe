package pack

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parlor/games/text"
)

// A table is what every format becomes.
type table struct {
	rows []row
	sep  separator
}

// A row is a record with something in it.
type row struct {
	Place
	cells    []string // unquoted, with their spaces
	line     string   // as it was typed, in a text file
	indent   int
	afterGap bool // an empty line or a rule is above it
	listed   bool // it had a bullet or a number
	isData   bool // it comes from JSON, which has no headings
}

// A sheet is one of a workbook's sheets, or one list in a JSON document.
type sheet struct {
	name string
	rows []row
}

func (s sheet) columns() columns {
	named, _ := findHeader(s.rows, separator{})
	return named
}

func (r *reader) chooseSheet(sheets []sheet, guess string, inDoubt bool) (t table, err error) {
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool { return len(s.rows) == 0 })
	picked := All
	if len(sheets) > 1 {
		var options []Option
		// Sheets that are joined are all read by the columns of the first.
		if guess == All || !slices.ContainsFunc(sheets, func(s sheet) bool { return s.columns() != sheets[0].columns() }) {
			options = append(options, Option{Value: All, Label: text.New("pack.sheet.all")})
		}
		for i, s := range sheets {
			options = append(options, Option{strconv.Itoa(i + 1), text.New("pack.sheet.numbered").Int("Number", i+1).With("Name", s.name), s.rows[0].sample()})
		}
		if picked = r.ask(Sheet, guess, options); inDoubt {
			r.doubt(Sheet, text.New("pack.doubt.sheet"))
		}
	}
	for i, s := range sheets {
		switch picked {
		case All:
			t.rows = append(t.rows, s.rows...)
		case strconv.Itoa(i + 1):
			t.rows, r.Sheet = s.rows, s.name
		}
	}
	if len(t.rows) > maxRows {
		return table{}, errTooMany
	}
	return t, nil
}

// isKeys reports whether the row holds the keys of JSON objects, which are a header for certain.
func (r row) isKeys() bool { return r.Line == 0 }

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// first returns the first cell that has a letter.
func (r row) first() string { return strings.TrimSpace(r.cell(slices.IndexFunc(r.cells, hasLetter))) }

func (r row) filled() []string { return slices.DeleteFunc(slices.Clone(r.cells), isBlank) }

func (r row) sample() string { return strings.Join(r.filled(), " | ") }

func hasHint(r row) bool { return len(r.filled()) > 1 }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

func hasLetter(s string) bool { return strings.ContainsFunc(s, unicode.IsLetter) }

func isShouted(s string) bool { return s == strings.ToUpper(s) && s != strings.ToLower(s) }

func countWords(s string) int { return len(strings.Fields(s)) }

func startsWith(s string, test func(rune) bool) bool {
	return strings.IndexFunc(strings.TrimLeft(s, "\"¿¡ \t"), test) == 0
}

func withLetters(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return !hasLetter(cell) })
}

func count[T any](items []T, test func(T) bool) int {
	return len(items) - len(slices.DeleteFunc(slices.Clone(items), test))
}

func most[T any](items []T, test func(T) bool) bool { return 2*count(items, test) > len(items) }
