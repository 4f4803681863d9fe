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
	if len(rows) < 2 {
		return 0
	}
	const mostRows = 3
	if n := slices.IndexFunc(rows[1:], isAfterGap) + 1; n >= 1 && n <= mostRows {
		block, body := rows[:n], rows[n:]
		doubleSpaced := share(body, isAfterGap) == 1
		if len(body) > n && !doubleSpaced && share(block, func(r row) bool { return standsApart(r, body) }) == 1 {
			return n
		}
	}
	first, body := rows[0], rows[1:]
	if !hasHint(first) && (titleWording.MatchString(first.text) || isLoneHeader(body[0]) || headsTable(first, body)) {
		return 1
	}
	return 0
}

// headsTable reports whether a row without a hint is the odd one out, in that
// and in one more way. With no gap below it, it takes that much to lose a row.
func headsTable(r row, body []row) bool {
	if len(body) < 2 || !isCapitalised(r) {
		return false
	}
	hinted := share(body, hasHint)
	return hinted > 0.75 && share(body, isCapitalised) < 0.5 || hinted == 1 && isPhrase(r)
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

func isAfterGap(r row) bool    { return r.afterGap }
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
