package pack

import (
	"regexp"
	"slices"
	"strings"

	"parlor/games/text"
)

var (
	comment = regexp.MustCompile(`^ *(# |##+ ?)`)
	bullet  = regexp.MustCompile(`^[ \t]*(?:[-*+–—](?: \[[ xX]\])?\s+|[•◦▪●○■‣·・\x{f0b7}]\s*|\(?(?:\d{1,5}|[a-z])[.)]\s+|\d{1,5}(?::|\s[-–])\s+)(\S)|^ *\d{1,5}[.)．、](\pL)`)
	// listSign matches what no plain word starts with. Without one, "1. FC Köln" keeps its number.
	listSign = regexp.MustCompile(`(?m)^[ \t]*([-*•] +\pL|2[.)] ?\pL)`)
	// counted matches lines that are numbered with no mark after the number.
	counted = regexp.MustCompile(`(?m)^1 \pL.*\n+2 \pL.*\n+3 \pL`)
	// sideBySide matches a worksheet's line of several numbered words.
	sideBySide = regexp.MustCompile(`^(\s*\d+[.)]\s+\pL[\pL\pM'’-]*( \pL+)*,?){2,}\s*$`)
	itemNumber = regexp.MustCompile(`,?\s*\d+[.)]\s+`)
	bareNumber = regexp.MustCompile(`(?m)^(\d+) (\pL)`)
)

// readText splits any text but JSON into rows. A plain list is a table of one column.
func (r *reader) readText(content string) (table, error) {
	if len(contentLines(content)) > maxRows {
		return table{}, errTooMany
	}
	content, anki := cutAnkiSettings(content)
	content, declared := declaredSeparator(content, anki.delimiter)
	content, cardsLine := unfoldQuizlet(content)
	if counted.MatchString(content) {
		content = bareNumber.ReplaceAllString(content, "$1. $2")
	}
	lines := contentLines(content)
	isList := declared == "" && (listSign.MatchString(content) || most(lines, bullet.MatchString))
	if isList {
		for i, line := range lines {
			lines[i] = bullet.ReplaceAllString(line, "$1$2")
		}
	}
	guess, sure := declared, true
	if declared == "" {
		guess, sure = commonSeparator(lines, isList)
	}
	if guess == None && alternate(splitRows(content, separator{}, isList)) {
		guess, sure = nextLine, false
	}
	sep := separatorCalled(r.ask(Separator, guess, separatorOptions(lines, guess, r.answers[Separator])))
	if !sure {
		r.doubt(Separator, text.New("pack.doubt.separator"))
	}
	rows := splitRows(content, sep, isList)
	for i := range rows {
		if anki.lines > 0 {
			rows[i].cells, rows[i].isData = anki.frontAndBack(rows[i].cells), true
		}
		if cardsLine > 0 {
			rows[i].Place = Place{cardsLine, i + 1}
		}
	}
	if sep.name == nextLine {
		rows = pairUp(rows)
	}
	return table{spreadOut(rows), sep}, nil
}

// spreadOut gives a row to each of the numbered words that share a line.
func spreadOut(rows []row) (spread []row) {
	for _, r := range rows {
		if !sideBySide.MatchString(r.line) {
			spread = append(spread, r)
			continue
		}
		for i, word := range itemNumber.Split(r.line, -1)[1:] {
			spread = append(spread, row{Place: Place{r.Line, i + 1}, cells: []string{word}, listed: true})
		}
	}
	return spread
}

func splitRows(content string, sep separator, isList bool) (rows []row) {
	for number, gap := 1, false; content != ""; {
		line, _, _ := strings.Cut(content, "\n")
		indent := strings.ReplaceAll(line[:len(line)-len(strings.TrimLeft(line, " \t"))], "\t", "  ")
		next := row{Place: Place{Line: number}, line: line, indent: len(indent), afterGap: gap}
		if next.listed = isList && bullet.MatchString(line); next.listed {
			content = content[len(line)-len(bullet.ReplaceAllString(line, "$1$2")):]
		}
		cells, length := sep.record(content)
		for len(cells) > 0 && isBlank(cells[len(cells)-1]) {
			cells = cells[:len(cells)-1]
		}
		if next.cells, gap = cells, isEmptyLine(line); !gap {
			rows = append(rows, next)
		}
		number, content = number+strings.Count(content[:length], "\n"), content[length:]
	}
	return rows
}

// alternate reports whether each word seems to have its hint on the next line.
func alternate(rows []row) bool {
	indented, longer, onCards := true, true, true
	for i := 0; i+1 < len(rows); i += 2 {
		word, hint := rows[i], rows[i+1]
		indented = indented && hint.indent >= word.indent+2
		longer = longer && countWords(hint.first()) > max(countWords(word.first()), 1) && (len(rows) > 4 || countWords(hint.first()) > 2)
		onCards = onCards && (i == 0 || word.afterGap) && !hint.afterGap
	}
	return len(rows) > 3 && len(rows)%2 == 0 && (indented || longer || onCards)
}

func pairUp(rows []row) (pairs []row) {
	for pair := range slices.Chunk(rows, 2) {
		pair[0].cells = []string{comment.ReplaceAllString(pair[0].cell(0), "")}
		if len(pair) == 2 {
			pair[0].cells = append(pair[0].cells, pair[1].cell(0))
		}
		pairs = append(pairs, pair[0])
	}
	return pairs
}

// isEmptyLine is also true of a row of empty cells, and of a rule.
func isEmptyLine(line string) bool { return isBlank(strings.Trim(line, ",;|\"-=_*:# \t\u00a0")) }

func contentLines(content string) []string {
	return slices.DeleteFunc(strings.Split(content, "\n"), isEmptyLine)
}
