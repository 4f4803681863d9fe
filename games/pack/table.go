package pack

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"parlor/games/model"
	"parlor/games/text"
)

// strayMark is a second separator, as in "kettle<tab>: boils water".
var strayMark = regexp.MustCompile(`^\s*[:=–-]\s`)

// entriesOf picks a table's header, the rows to skip and the columns to use.
func (r *reader) entriesOf(t table) (entries []entry) {
	isComment := func(r row) bool { return !r.isData && comment.MatchString(r.cell(0)) }
	rows := slices.DeleteFunc(slices.Clone(t.rows), isComment)
	// With as many # lines as others, they may be the words, and the others their hints.
	if named, top := findHeader(rows, t.sep); len(rows) <= len(t.rows)/2 && len(t.rows) > 3 || len(rows) == 0 || top >= 0 && named.word > 0 {
		rows = t.rows
	}
	header, named, rows := r.cutHeader(rows, t.sep)
	// Joined files, sheets and JSON lists bring their headers again.
	rows = slices.DeleteFunc(slices.Clone(rows), func(next row) bool {
		again := next.isKeys() && slices.Equal(next.cells, header.cells) || repeats(header, next) || isNamed(wordNames[:1], next.cell(0)) && isNamed(hintNames[:1], next.cell(1))
		if again {
			r.note(next, text.New("pack.line.header"))
		} else if next.isKeys() {
			r.doubt(Sheet, text.New("pack.doubt.sheet")) // These objects have other keys than the first.
		}
		return again || next.isKeys() || isComment(next) && !hasHint(next) && header.cells != nil
	})
	if rows = stack(rows, header, named); len(rows) == 0 {
		return nil
	}
	kinds, _ := kindsOf(rows, header.cells != nil, rows[0].Line > t.rows[0].Line && header.cells == nil)
	if rows = r.leaveOut(rows, kinds); len(rows) == 0 {
		return nil
	}
	c := r.chooseColumns(rows, header, named, t.sep)
	r.Language = languageNamed(header.cell(c.word))
	strayMarks := most(rows, func(r row) bool { hint, _ := t.sep.rejoin(r, c.hint); return strayMark.MatchString(hint) })
	inLists := named.word < 0 && c.word > 0 && most(column(rows, c.word), holdsList) // "Pets: cat, dog, hen"
	for _, next := range rows {
		if inLists {
			next.cells = strings.Split(next.cell(c.word), ",")
		}
		if inLists || c.word == everyColumn {
			for i, cell := range next.filled() {
				entries = append(entries, entry{Place{next.Line, i + 1}, model.Word{Text: unquote(cell)}})
			}
			continue
		}
		word, hint := next.cell(c.word), next.cell(c.hint)
		overflows := named.word >= 0 && len(next.cells) > len(header.cells)
		if named.word < 0 || overflows && c.hint == len(header.cells)-1 {
			hint, _ = t.sep.rejoin(next, c.hint)
		}
		// Two stray quotes, such as ditto marks, put the rows between them in one cell.
		_, below, _ := strings.Cut(hint, "\n")
		if strings.ContainsRune(below, t.sep.delimiter) && header.cells == nil || overflows && c.hint >= 0 && c.hint < c.word ||
			mayHoldHint(next) && named.word < 0 {
			r.doubt(Separator, text.New("pack.doubt.line").Int("Line", next.Line))
		}
		if strayMarks {
			hint = strayMark.ReplaceAllString(hint, "")
		}
		if hint != "" && named.word < 0 {
			word = strings.TrimRight(word, ": ")
		}
		entries = append(entries, entry{next.Place, model.Word{Text: uncurl(word), Hint: uncurl(hint)}})
	}
	return entries
}

// cutHeader sets aside the rows above the words. named has the columns that the last of
// them names, or -1 for each.
func (r *reader) cutHeader(rows []row, sep separator) (header row, named columns, below []row) {
	const mostRows = 12
	known, at := findHeader(rows, sep)
	top, inDoubt := at+1, false
	if rows[0].isKeys() {
		top = 1
	} else if at < 0 {
		_, top = kindsOf(rows, false, false)
		if inDoubt = (!rows[top].isData || hasHint(rows[top])) && !rows[top].listed && mayBeHeader(rows[top], rows[top+1:]); inDoubt {
			top++
		}
	}
	options := []Option{{Value: "0", Label: text.New("pack.header.none")}}
	for i, row := range rows[:min(len(rows), max(mostRows, top))] {
		options = append(options, Option{strconv.Itoa(i + 1), text.New("pack.header.rows").Count(i + 1), row.sample()})
	}
	guess := top
	top, _ = strconv.Atoi(r.ask(Header, strconv.Itoa(guess), options))
	if inDoubt {
		r.doubt(Header, text.New("pack.doubt.header").Int("Line", rows[guess-1].Line))
	}
	for _, row := range rows[:top] {
		r.note(row, text.New("pack.line.header"))
	}
	if named = (columns{-1, -1}); at >= 0 && top == at+1 {
		named = known
	}
	if top > 0 && (named.word >= 0 || hasHint(rows[top-1]) && !heading.MatchString(rows[top-1].first())) {
		header = rows[top-1]
	}
	return header, named, rows[top:]
}

// stack puts tables that stand side by side, each under the same header, below each other.
func stack(rows []row, header row, named columns) (stacked []row) {
	var starts []int
	for i := range maxColumns {
		if named.hint >= 0 && header.cell(named.word+i) == header.cell(named.word) && header.cell(named.hint+i) == header.cell(named.hint) {
			starts = append(starts, i)
		}
	}
	if len(starts) < 2 {
		return rows
	}
	width := max(starts[1], named.word+1, named.hint+1) // Only the first table may have columns before it.
	for i, start := range starts {
		for _, r := range rows {
			r.Entry, r.cells = i+1, r.cells[min(start, len(r.cells)):min(start+width, len(r.cells))]
			if r.cell(named.word) != "" || r.cell(named.hint) != "" {
				stacked = append(stacked, r)
			}
		}
	}
	return stacked
}

func (r *reader) note(at row, reason text.Message) {
	if !at.isKeys() {
		r.Notes = append(r.Notes, Note{Place: at.Place, Reason: reason})
	}
}

// uncurl removes the quotes around a cell if a word processor has curled them.
func uncurl(cell string) string {
	if startsWith(cell, func(r rune) bool { return r == '“' }) {
		return unquote(cell)
	}
	return cell
}
