package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var titleWording = regexp.MustCompile(`(?i)[:：]\s*$|\b(word ?(list|pack)|(hangman|spelling|vocabulary|my) (\w+ )?(words|list|pack)|list of)\b`)

// countTitles returns how many of the first rows are a title rather than
// entries, where there is no header to mark its end.
func countTitles(rows []row) int {
	const mostRows = 3
	if gap := slices.IndexFunc(rows[min(1, len(rows)):], func(r row) bool { return r.afterGap }) + 1; gap >= 1 && gap <= mostRows {
		body := rows[gap:]
		if len(body) > gap && !isDoubleSpaced(body) && !slices.ContainsFunc(rows[:gap], func(r row) bool { return !standsApart(r, body) }) {
			return gap
		}
	}
	if len(rows) < 2 {
		return 0
	}
	first, body := rows[0], rows[1:]
	if first.filled() == 1 && (titleWording.MatchString(first.text) || isLoneHeader(body[0]) ||
		len(body) > 1 && isCapitalised(first) && hasHint(body[0]) && share(body, hasHint) == 1 && (isPhrase(first) || share(body, isCapitalised) < 0.5)) {
		return 1
	}
	return 0
}

// standsApart reports whether a row above a gap is unlike the entries below it.
func standsApart(r row, body []row) bool {
	if hasHint(r) {
		return share(body, hasHint) == 0 && isCapitalised(r)
	}
	if titleWording.MatchString(r.text) {
		return true
	}
	return !startsSmall(r) && (share(body, hasHint) > 0.9 ||
		isCapitalised(r) && share(body, isCapitalised) < 0.5 ||
		isPhrase(r) && share(body, isPhrase) < 0.5)
}

func isDoubleSpaced(rows []row) bool {
	return share(rows, func(r row) bool { return r.afterGap }) == 1
}

func hasHint(r row) bool       { return r.filled() > 1 }
func isPhrase(r row) bool      { return len(strings.Fields(r.cell(0))) > 1 }
func isCapitalised(r row) bool { return unicode.IsUpper(initial(r)) }
func startsSmall(r row) bool   { return unicode.IsLower(initial(r)) }

func initial(r row) rune {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(r.text, "\" \t"))
	return first
}

// share returns the fraction of rows that pass test.
func share(rows []row, test func(row) bool) float64 {
	count := 0
	for _, r := range rows {
		if test(r) {
			count++
		}
	}
	return float64(count) / float64(len(rows))
}

func titles(rows []row) []candidate {
	var candidates []candidate
	for _, r := range rows {
		candidates = append(candidates, candidate{line: r.line, skip: skipTitle})
	}
	return candidates
}
