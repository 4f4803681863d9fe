package pack

import (
	"encoding/csv"
	"regexp"
	"strings"
	"unicode"
)

// maxColumns is how many columns are looked at.
const maxColumns = 100

// A row is a record with something in it. Its cells are unquoted but keep their
// spaces, and the last one is not blank.
type row struct {
	line     int
	text     string // its first line, as written
	cells    []string
	afterGap bool // an empty line or a rule is above it
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled counts the cells that are not blank.
func (r row) filled() int {
	count := 0
	for _, cell := range r.cells {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// hasContent is false for an empty line, a row of empty cells, and a rule.
func hasContent(line string) bool {
	return strings.ContainsFunc(line, func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune(`,;|"-=_*:`, r)
	})
}

func countContent(text string) int {
	count := 0
	for line := range strings.Lines(text) {
		if hasContent(line) {
			count++
		}
	}
	return count
}

func isComment(line string) bool {
	line = strings.TrimLeft(line, ` "`)
	return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "##") || line == "#"
}

// split returns the rows of text.
func (s separator) split(text string) []row {
	var rows []row
	gap := false
	for number := 1; text != ""; {
		line, _, _ := strings.Cut(text, "\n")
		length := min(len(line)+1, len(text))
		var cells []string
		if hasContent(line) {
			cells, length = s.record(text, line)
		}
		cells = cells[:min(len(cells), maxColumns)]
		for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
			cells = cells[:len(cells)-1]
		}
		if len(cells) > 0 {
			rows = append(rows, row{line: number, text: line, cells: cells, afterGap: gap})
		}
		gap = len(cells) == 0
		number += strings.Count(text[:length], "\n")
		text = text[length:]
	}
	return rows
}

var (
	openQuote  = regexp.MustCompile(`(^|[,;|\t]) +"`)
	closeQuote = regexp.MustCompile(`" +([,;|\t]|$)`)
	inQuotes   = regexp.MustCompile(`^\s*["“„]((?:[^"“”]|"")*)["”“]\s*$`)
	quoteFirst = regexp.MustCompile(`^\s*("[^"]*"|“[^”]*”)`)
)

// record reads the cells at the start of text, whose first line is line, and
// returns how many bytes they take up. A stray quote affects only its own line.
func (s separator) record(text, line string) (cells []string, length int) {
	length = min(len(line)+1, len(text))
	if s.delimiter == 0 {
		// A spreadsheet of one column has no delimiter, but it has quoting.
		if line[0] == '"' {
			if cells, length, ok := readCSV(text, ','); ok && len(cells) == 1 {
				return cells, length
			}
		}
		return s.cut(line), length
	}
	if cells, length, ok := readCSV(text, s.delimiter); ok {
		return cells, length
	}
	unpadded := closeQuote.ReplaceAllString(openQuote.ReplaceAllString(line, `$1"`), `"$1`)
	if cells, _, ok := readCSV(unpadded, s.delimiter); ok {
		return cells, length
	}
	cells = strings.Split(line, string(s.delimiter))
	for i, cell := range cells {
		if cells[i] = unquote(cell); strings.Count(cell, `"`) == 1 {
			cells[i] = strings.TrimPrefix(cell, `"`)
		}
	}
	return cells, length
}

func readCSV(text string, delimiter rune) (cells []string, length int, ok bool) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = delimiter
	cells, err := r.Read()
	return cells, int(r.InputOffset()), err == nil
}

// cut parts a line of plain text at the first separator after any quoted phrase.
func (s separator) cut(line string) []string {
	if s.pattern != nil {
		line = strings.TrimSpace(line)
		skip := max(len(quoteFirst.FindString(line))-1, 0)
		if match := s.pattern.FindStringSubmatchIndex(line[skip:]); match != nil {
			return []string{unquote(line[:skip+match[2]]), unquote(line[skip+match[3]:])}
		}
	}
	return []string{unquote(line)}
}

// uncurl removes the quotes around a cell if a word processor has curled them.
func uncurl(cell string) string {
	if strings.HasPrefix(strings.TrimSpace(cell), "“") {
		return unquote(cell)
	}
	return cell
}

func unquote(cell string) string {
	if match := inQuotes.FindStringSubmatch(cell); match != nil {
		return strings.ReplaceAll(match[1], `""`, `"`)
	}
	return cell
}
