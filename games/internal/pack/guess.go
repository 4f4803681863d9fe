package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/text"
)

var (
	errColumns = text.New("pack.file.columns").Err()

	skipUnclear = text.New("pack.line.unclear")
)

// guessLayout reads a file in which no header names the columns.
func guessLayout(text string, choices []separator) ([]candidate, error) {
	text, listStart := stripListMarkers(text)
	sep := commonSeparator(text, choices)
	rows := rowsWithoutComments(text, sep)
	n := countTitles(rows)
	if listStart > 0 {
		n = max(slices.IndexFunc(rows, func(r row) bool { return r.line >= listStart }), 0)
	}
	if n > 0 && isLoneHeader(rows[n-1]) {
		n--
	}
	candidates, body := titles(rows[:n]), rows[n:]
	if len(body) > 0 && isLoneHeader(body[0]) {
		// A header of one column says that commas and colons are the phrases' own.
		if (sep.pattern == nil || sep.inPhrases != nil) && !slices.ContainsFunc(body, isTabular) && listStart == 0 {
			return append(candidates, wholeLines(text, body[0].line)...), nil
		}
		body = body[1:]
	}
	entries, err := guessRows(body, sep)
	return append(candidates, entries...), err
}

func rowsWithoutComments(text string, sep separator) []row {
	return slices.DeleteFunc(sep.split(text), func(r row) bool { return isComment(r.text) })
}

func isLoneHeader(r row) bool {
	return r.filled() == 1 && rank(loneNames, r.cells[len(r.cells)-1]) >= 0
}

var tightComma = regexp.MustCompile(`^[^,"]*,(\pL|"|$)`)

func isTabular(r row) bool { return tightComma.MatchString(r.text) }

func wholeLines(text string, below int) []candidate {
	var candidates []candidate
	for _, r := range rowsWithoutComments(text, separator{}) {
		if r.line > below {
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
	return len(cell) <= MaxWordLength*maxCellRunes && slices.ContainsFunc(separators, func(s separator) bool { return s.pattern.MatchString(cell) })
}

// A column sums up the cells, at one index, that have letters in them.
type column struct {
	index, cells, words int
	usable              int // cells that could be secrets
	distinct            map[string]bool
}

func (c column) isSingleWords() bool { return c.words*2 <= 3*c.cells }

// guessColumns takes the first column of text for the words and the next for
// the hints, unless their contents say otherwise.
func guessColumns(rows []row, sep separator) (word, hint int, err error) {
	columns := textColumns(rows, sep)
	switch {
	case len(columns) == 0:
		return 0, -1, nil
	case len(columns) == 1:
		return columns[0].index, -1, nil
	}
	first, second := columns[0], columns[1]
	couldBeWords := second.cells >= first.cells && len(second.distinct) == second.cells
	switch {
	case second.isSingleWords() && isGrid(rows),
		len(columns) > 2 && (second.isSingleWords() || first.words >= second.words):
		return 0, 0, errColumns
	case couldBeWords && first.usable*2 < first.cells && second.usable*2 > second.cells && first.words >= 3*first.cells:
		return second.index, first.index, nil
	case couldBeWords && first.cells > 1 && first.words >= 2*first.cells && second.isSingleWords() && sep.delimiter != 0:
		return 0, 0, errColumns // "a red fruit,apple" has the shape of "a piece of cake,easy".
	}
	return first.index, second.index, nil
}

// textColumns leaves out empty columns, row numbers, and the pieces of a hint
// that has commas in it.
func textColumns(rows []row, sep separator) []column {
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
