package pack

import (
	"slices"
	"strings"

	"parlor/games/text"
)

// readTable reads any file but JSON. A plain list is a table of one column.
func (r *reader) readTable(content string) error {
	if len(contentLines(content)) > maxRows {
		return errTooMany
	}
	all, sep := splitRows(content)
	rows := slices.DeleteFunc(slices.Clone(all), isComment)
	c, top := findHeader(rows, sep)
	r.named = top >= 0
	if !r.named {
		top = countTitles(rows)
	}
	for _, title := range rows[:top] {
		r.warn(title.Place, text.New("pack.line.title"))
	}
	var header row
	rows = rows[top:]
	if r.named || len(rows) > 0 && isLoneHeader(rows[0]) {
		header, rows = rows[0], rows[1:]
		r.warn(header.Place, c.describe(header))
	}

	switch {
	case r.named && c.word > 0: // The row starts with its hint, so # starts no comment.
		rows = slices.DeleteFunc(all, func(w row) bool { return w.Line <= header.Line || isComment(w) && !hasHint(w) })
	case r.named || len(rows) == 0:
	case len(rows) == 1 && r.readOneLine(rows[0], sep):
		return nil
	default:
		var err error
		if c, err = r.inferColumns(rows, sep); err != nil {
			return err
		}
	}
	for _, next := range rows {
		r.readRow(next, header, c, sep)
	}
	return nil
}

func (r *reader) readRow(next, header row, c columns, sep separator) {
	word, hint := next.cell(c.word), next.cell(c.hint)
	overflows := r.named && len(next.cells) > len(header.cells)
	if !r.named || overflows && c.hint == len(header.cells)-1 {
		hint, _ = sep.rejoin(next, c.hint)
	}
	// Two stray quotes, such as ditto marks, put the rows between them in one cell.
	if _, below, _ := strings.Cut(hint, "\n"); strings.ContainsRune(below, sep.delimiter) {
		r.warn(next.Place, text.New("pack.line.runs_on"))
	}
	switch lone := !r.named && !hasHint(next); {
	case c.isWordAndHint(next), repeats(header, next):
		r.warn(next.Place, text.New("pack.line.late_header"))
	case overflows && 0 <= c.hint && c.hint < c.word && sep.delimiter == ',':
		r.fail(next.Place, text.New("pack.line.extra_cells"))
	case lone && mayHoldHint(next) && (header.cells == nil || sep.pattern != nil):
		r.fail(next.Place, text.New("pack.line.unclear"))
	case lone && (c.hint < 0 || sep.delimiter == '\t'): // It may be indented.
		r.add(next.Place, next.lastCell(), "")
	case !r.named && c.areNamed(next, sureWordNames, sureHintNames):
		r.warn(next.Place, noteMaybeHeader)
		fallthrough
	default:
		r.add(next.Place, word, hint)
	}
}

// readOneLine reads a row that is a whole list, of three words or more.
func (r *reader) readOneLine(only row, sep separator) bool {
	cells := only.cells
	if sep.delimiter == 0 && (!hasHint(only) || sep.pattern == wideComma) {
		cells, _ = separator{delimiter: ','}.record(wideComma.ReplaceAllString(only.text, ","))
	}
	if len(withLetters(cells)) < 3 {
		return false
	}
	r.warn(only.Place, text.New("pack.line.list"))
	for i, cell := range cells {
		if !isBlank(cell) {
			r.add(Place{only.Line, i + 1}, cell, "")
		}
	}
	return true
}
