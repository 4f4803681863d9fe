package pack

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"parlor/games/text"
)

// columns says where a row has its word and its hint. hint is -1 if there is none.
type columns struct{ word, hint int }

// everyColumn, as the column of the words, makes each cell a word.
const everyColumn = -2

func (r *reader) chooseColumns(rows []row, header row, named columns, sep separator) columns {
	guess, sure := named, true
	if named.word < 0 {
		guess, sure = inferColumns(rows, sep)
	}
	words := []Option{{Value: All, Label: text.New("pack.columns.all"), Sample: rows[0].sample()}}
	hints := []Option{{Value: None, Label: text.New("pack.columns.no_hints")}}
	for i := range maxColumns {
		if cells := column(append([]row{header}, rows...), i); len(cells) > 0 {
			sample := strings.Join(cells[:min(len(cells), 3)], ", ")
			words = append(words, Option{strconv.Itoa(i + 1), text.New("pack.columns.words").Int("Number", i+1), sample})
			hints = append(hints, Option{strconv.Itoa(i + 1), text.New("pack.columns.hints").Int("Number", i+1), sample})
		}
	}
	c := columns{r.askColumn(Words, guess.word, words), guess.hint}
	// A quiz may give only the letter of each answer.
	if !sure || most(column(rows, c.word), func(cell string) bool { return len(cell) == 1 && hasLetter(cell) }) {
		r.doubt(Words, text.New("pack.doubt.columns"))
	}
	if c.word == c.hint {
		c.hint = guess.word
	}
	if c.word != everyColumn {
		c.hint = r.askColumn(Hints, c.hint, hints)
	}
	return c
}

func (r *reader) askColumn(topic Topic, guess int, options []Option) int {
	value := strconv.Itoa(guess + 1)
	if guess < 0 {
		value = options[0].Value
	}
	if value = r.ask(topic, value, options); value == All {
		return everyColumn
	}
	number, _ := strconv.Atoi(value)
	return number - 1
}

// inferColumns takes the first column with letters for the words, and the next for the
// hints. It is not sure if the contents speak against that.
func inferColumns(rows []row, sep separator) (c columns, sure bool) {
	c.word = max(findColumn(rows, -1, unicode.IsLetter), 0)
	if c.hint = findColumn(rows, c.word, unicode.IsLetter); c.hint < 0 {
		c.hint = findColumn(rows, c.word, func(r rune) bool { return unicode.In(r, unicode.So, unicode.Sm, unicode.No, unicode.Me) })
	}
	words, hints := column(rows, c.word), column(rows, c.hint)
	distinct := func(cells []string) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }
	isQuestion := func(cell string) bool { return strings.HasSuffix(cell, "?") }
	isTooLong := func(cell string) bool { return len([]rune(cell)) > MaxWordLength }
	isGrid := func(r row) bool { return sep.delimiter != ' ' && areWords(r.cells) }
	hasMore := func(r row) bool {
		_, rest := sep.rejoin(r, c.hint)
		return c.hint > c.word && len(withLetters(rest)) > 0
	}
	// Words do not repeat, so a column that does cannot be them.
	swapped, couldSwap := columns{c.hint, c.word}, distinct(hints) >= max(len(words), len(hints))
	switch {
	case len(rows) == 1 && len(withLetters(rows[0].cells)) >= 3: // "cat, dog, hen"
		return columns{everyColumn, -1}, true
	case c.hint < 0:
		return c, true
	case 3*count(rows, isGrid) >= len(rows) && meanWords(hints) <= 1.5, most(rows, isGrid): // several such lines
		return columns{everyColumn, -1}, false
	case most(rows, hasMore) && (meanWords(hints) <= 1.5 || meanWords(words) >= meanWords(hints)): // The hints may be in a third column.
		return c, false
	case len(words) > 2 && 2*distinct(words) <= len(words) && distinct(hints) > distinct(words): // categories or labels
		return columns{c.hint, -1}, false
	case couldSwap && most(words, isTooLong) && !most(hints, isTooLong):
		return swapped, true
	case most(words, isQuestion) && !most(hints, isQuestion),
		couldSwap && len(words) > 1 && meanWords(words) >= 3 && meanWords(hints) <= 1.5:
		return swapped, false
	case sep.delimiter == 0 && most(hints, holdsList): // "Pets: cat, dog, hen"
		return c, false
	}
	return c, true
}

// areWords reports whether there are too many short cells for a word and its hint.
func areWords(cells []string) bool {
	cells = withLetters(cells)
	return len(cells) >= 3 && meanWords(cells) <= 4.0/3
}

func holdsList(cell string) bool { return areWords(strings.Split(cell, ",")) }

// findColumn returns the first column, other than except, that has such a character, or -1.
func findColumn(rows []row, except int, test func(rune) bool) int {
	for i := range maxColumns {
		if i != except && slices.ContainsFunc(rows, func(r row) bool { return strings.ContainsFunc(r.cell(i), test) }) {
			return i
		}
	}
	return -1
}

// column returns the cells of a column that are not blank.
func column(rows []row, i int) (cells []string) {
	for _, r := range rows {
		if cell := strings.TrimSpace(r.cell(i)); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

func meanWords(cells []string) float64 {
	return float64(countWords(strings.Join(cells, " "))) / float64(len(cells))
}
