package pack

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"strings"
)

var (
	openQuote  = regexp.MustCompile(`(^|[,;|\t]) +"`)
	closeQuote = regexp.MustCompile(`" +([,;|\t]|$)`)
	inQuotes   = regexp.MustCompile(`^\s*["“„]((?:[^"“”]|"")*)["”“]\s*$`)
	quoteFirst = regexp.MustCompile(`^\s*("[^"]*"|“[^”]*”)`)
	// continuation is a delimiter within a sentence or a number, from the byte before it.
	continuation = regexp.MustCompile(`^.([,;] |[ ，、；،])|^\d[,;]\d.\d`)
)

// record reads the cells at the start of content, and returns how many bytes they
// take up. A stray quote affects only its own line.
func (s separator) record(content string) (cells []string, length int) {
	line, _, _ := strings.Cut(content, "\n")
	length = min(len(line)+1, len(content))
	if isEmptyLine(line) {
		return nil, length
	}
	// A spreadsheet of one column has no delimiter, but it has quoting.
	if cells, length, err := readCSV(content, cmp.Or(s.delimiter, ',')); err == nil && (s.delimiter != 0 || line[0] == '"' && len(cells) == 1) {
		return cells, length
	}
	if s.delimiter == 0 {
		return s.cut(strings.TrimSpace(line)), length
	}
	unpadded := closeQuote.ReplaceAllString(openQuote.ReplaceAllString(line, `$1"`), `"$1`)
	if cells, _, err := readCSV(unpadded, s.delimiter); err == nil {
		return cells, length
	}
	cells = strings.Split(line, string(s.delimiter))
	for i, cell := range cells {
		cells[i] = unquote(cell)
		if strings.Count(cell, `"`) == 1 {
			cells[i] = strings.TrimPrefix(cell, `"`)
		}
	}
	return cells, length
}

func readCSV(content string, delimiter rune) (cells []string, length int, err error) {
	r := csv.NewReader(strings.NewReader(content))
	r.Comma = delimiter
	cells, err = r.Read()
	return cells, int(r.InputOffset()), err
}

// cut parts a line of plain text at the first separator after any quoted phrase.
func (s separator) cut(line string) []string {
	skip := max(len(quoteFirst.FindString(line))-1, 0)
	for _, pattern := range s.patterns {
		if match := pattern.FindStringSubmatchIndex(line[skip:]); match != nil {
			hint := line[skip+match[3]:]
			if pattern == brackets {
				hint = strings.TrimSuffix(hint, ")")
			}
			return []string{unquote(line[:skip+match[2]]), unquote(hint)}
		}
	}
	return []string{unquote(line)}
}

func unquote(cell string) string {
	if match := inQuotes.FindStringSubmatch(cell); match != nil {
		return strings.ReplaceAll(match[1], `""`, `"`)
	}
	return cell
}

// rejoin returns a hint that was typed with commas but without quotes, and the
// cells after it. The space after a comma tells it from a further column.
func (s separator) rejoin(r row, column int) (hint string, rest []string) {
	if column < 0 || column >= len(r.cells) {
		return "", nil
	}
	for s.delimiter == '\t' && column+1 < len(r.cells) && isBlank(r.cells[column]) {
		column++ // Tabs also align hints.
	}
	end := column + 1
	for ; end < len(r.cells) && !isBlank(r.cells[end-1]) && !isBlank(r.cells[end]); end++ {
		before := r.cells[end-1]
		if !continuation.MatchString(before[len(before)-1:] + string(s.delimiter) + r.cells[end]) {
			break
		}
	}
	return strings.Join(r.cells[column:end], string(s.delimiter)), r.cells[end:]
}
