package pack

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	comment = regexp.MustCompile(`^ *(# |##)`)
	bullet  = regexp.MustCompile(`^\s*(?:[-*+–—](?: \[[ xX]\])?\s+|[•◦▪●○■‣·・\x{f0b7}]\s*|\(?(?:\d{1,5}|[a-z])[.)]\s+|\d{1,5}(?::|\s[-–])\s+)(\S)|^\s*\d{1,5}[.)．、](\pL)`)
)

// A row is a record with something in it.
type row struct {
	Place
	text     string   // its first line, without a bullet
	cells    []string // unquoted, with their spaces, and without blank ones at the end
	afterGap bool     // an empty line or a rule is above it
	inList   bool     // bullets or numbers have begun
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) lastCell() string { return r.cell(len(r.cells) - 1) }

func hasHint(r row) bool { return len(slices.DeleteFunc(slices.Clone(r.cells), isBlank)) > 1 }

func isComment(r row) bool { return comment.MatchString(r.cell(0)) }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// isEmptyLine is also true of a row of empty cells, and of a rule.
func isEmptyLine(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune(`,;|"-=_*:#`, r)
	})
}

func contentLines(content string) []string {
	return slices.DeleteFunc(strings.Split(content, "\n"), isEmptyLine)
}

// splitRows returns the rows of a file, and what separates their cells.
func splitRows(content string) (rows []row, sep separator) {
	content, anki := cutAnkiSettings(content)
	content, sep = declaredSeparator(content, anki.delimiter)
	content, cardsLine := unfoldQuizlet(content)
	listStart := 0
	if sep.pattern == nil {
		content, listStart = stripBullets(content)
		sep = commonSeparator(content, listStart > 0)
	}
	for number, gap := 1, false; content != ""; {
		line, _, _ := strings.Cut(content, "\n")
		cells, length := sep.record(content)
		if anki.lines > 0 {
			cells = anki.frontAndBack(cells)
		}
		for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
			cells = cells[:len(cells)-1]
		}
		at := Place{Line: number}
		if cardsLine > 0 {
			at = Place{cardsLine, len(rows) + 1}
		}
		if !isEmptyLine(line) {
			rows = append(rows, row{at, line, cells, gap, listStart > 0 && number >= listStart})
		}
		number, gap = number+strings.Count(content[:length], "\n"), isEmptyLine(line)
		content = content[length:]
	}
	return rows, sep
}

// stripBullets removes bullets and numbers if most lines have them, and returns the
// line of the first. In any other file, "1. FC Köln" keeps its number.
func stripBullets(content string) (stripped string, start int) {
	lines, marked := strings.Split(content, "\n"), 0
	for i, line := range lines {
		lines[i] = bullet.ReplaceAllString(line, "$1$2")
		if lines[i] == line && len(lines) > 3 {
			lines[i] = strings.TrimPrefix(line, strconv.Itoa(marked+1)+" ") // A bare number counts only in its turn.
		}
		if lines[i] != line {
			marked, start = marked+1, cmp.Or(start, i+1)
		}
	}
	if marked*2 < len(contentLines(content)) {
		return content, 0
	}
	return strings.Join(lines, "\n"), start
}
