package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	errColumns refusal = `It is unclear which column holds the words. Put one word or phrase on each line, and add a first line that names the columns, such as "word,hint".`

	skipUnclear = `It is unclear whether this is one phrase, or a word and its hint. Put a phrase in double quotes, and set off every hint in the same way, under a first line such as "word,hint".`
)

// guessLayout reads a file in which no header names the columns.
func guessLayout(text string, choices []separator) ([]candidate, error) {
	sep := commonSeparator(text, choices)
	rows := rowsWithoutComments(text, sep)
	if at := slices.IndexFunc(rows[:min(len(rows), maxTitleRows)], isLoneHeader); at >= 0 && (at == 0 || countTitles(rows) == at) {
		if !slices.ContainsFunc(rows[at:], isTabular) && sep.inPhrases != nil {
			return phraseList(rowsWithoutComments(text, separator{}), rows[at].line), nil
		}
		body, err := guessRows(rows[at+1:], sep)
		return append(titles(rows[:at]), body...), err
	}
	n := countTitles(rows)
	body, err := guessRows(rows[n:], sep)
	return append(titles(rows[:n]), body...), err
}

func rowsWithoutComments(text string, sep separator) []row {
	return slices.DeleteFunc(sep.split(text), func(r row) bool { return isComment(r.text) })
}

func isLoneHeader(r row) bool {
	return r.filled() == 1 && rank(loneNames, r.cells[len(r.cells)-1]) >= 0
}

var tightComma = regexp.MustCompile(`^[^,"]*,(\pL|"|$)`)

func isTabular(r row) bool { return tightComma.MatchString(r.text) }

// phraseList takes each line below the header whole, punctuation and all.
func phraseList(rows []row, headerLine int) []candidate {
	var candidates []candidate
	for _, r := range rows {
		if r.line < headerLine {
			candidates = append(candidates, candidate{line: r.line, skip: skipTitle})
		} else if r.line > headerLine {
			candidates = append(candidates, candidate{line: r.line, word: r.cell(0)})
		}
	}
	return candidates
}

func guessRows(rows []row, sep separator) ([]candidate, error) {
	word, hint, err := guessColumns(rows, sep)
	if err != nil {
		return nil, err
	}
	candidates := make([]candidate, len(rows))
	for i, r := range rows {
		next := candidate{line: r.line, word: r.cell(word)}
		switch {
		case r.filled() == 1 && mayHoldHint(r):
			next.skip = skipUnclear
		case r.filled() == 1 && (hint < 0 || sep.delimiter == '\t'): // It may be indented.
			next.word = r.cells[len(r.cells)-1]
		case hint >= 0 && hint < len(r.cells):
			next.hint = rejoin(r.cells[hint:], sep)
		}
		candidates[i] = next
	}
	return candidates, nil
}

// mayHoldHint reports whether a row of one unquoted cell has some separator
// other than the file's.
func mayHoldHint(r row) bool {
	if quoteFirst.MatchString(r.text) {
		return false
	}
	cell := strings.Trim(r.cells[len(r.cells)-1], " \t")
	return slices.ContainsFunc(separators, func(s separator) bool { return s.pattern.MatchString(cell) })
}

// A column sums up the cells, at one index, that have letters in them.
type column struct {
	index, cells, words int
	usable              int // cells that could be secrets
	distinct            map[string]bool
}

func (c column) isProse() bool       { return c.words >= 3*c.cells }
func (c column) isSingleWords() bool { return c.words*2 <= 3*c.cells }

// guessColumns takes the first column of text for the words and the next for
// the hints, unless their contents say otherwise.
func guessColumns(rows []row, sep separator) (word, hint int, err error) {
	columns := textColumns(rows, sep)
	switch {
	case isGrid(rows):
		return 0, 0, errColumns
	case len(columns) == 0:
		return 0, -1, nil
	case len(columns) == 1:
		return columns[0].index, -1, nil
	}
	first, second := columns[0], columns[1]
	couldBeWords := second.cells >= first.cells && len(second.distinct) == second.cells
	switch {
	case len(columns) > 2 && (second.isSingleWords() || first.words >= second.words):
		return 0, 0, errColumns
	case couldBeWords && first.usable*2 < first.cells && second.usable*2 > second.cells && first.isProse():
		return second.index, first.index, nil
	case couldBeWords && first.cells > 1 && first.isProse() && second.isSingleWords() && sep.delimiter != 0:
		return 0, 0, errColumns // "a red fruit,apple" has the shape of "a piece of cake,easy".
	}
	return first.index, second.index, nil
}

// textColumns leaves out empty columns, row numbers, and the pieces of a hint
// that has commas in it.
func textColumns(rows []row, sep separator) []column {
	const maxColumns = 50
	var columns []column
	for index := range maxColumns {
		c := column{index: index, distinct: map[string]bool{}}
		for _, r := range rows {
			cell := r.cell(index)
			if !strings.ContainsFunc(cell, unicode.IsLetter) || len(columns) >= 2 && continues(r.cell(index-1), cell, sep) {
				continue
			}
			c.cells++
			c.words += len(strings.Fields(cell))
			c.distinct[cell] = true
			if utf8.RuneCountInString(cell) <= MaxWordLength {
				c.usable++
			}
		}
		if c.cells > 0 && (len(columns) != 2 || c.cells*2 > len(rows)) {
			columns = append(columns, c)
		}
	}
	return columns
}

// isGrid reports whether most rows are lists of words: "cat, dog, sea lion".
func isGrid(rows []row) bool {
	lists := 0
	for _, r := range rows {
		cells, words := 0, 0
		for _, cell := range r.cells {
			if strings.ContainsFunc(cell, unicode.IsLetter) {
				cells++
				words += len(strings.Fields(cell))
			}
		}
		if cells >= 3 && words*3 <= cells*4 {
			lists++
		}
	}
	return lists*2 > len(rows)
}
