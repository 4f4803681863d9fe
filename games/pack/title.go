package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var titleWording = regexp.MustCompile(`(?i)[:：]\s*$|\b(word ?(list|pack)|(hangman|spelling|vocabulary|my) (\w+ )?(words|list|pack)|list of)\b`)

// countTitles returns how many of the first rows are a title, where no header
// marks its end.
func countTitles(rows []row) (n int) {
	const mostRows = 3
	if len(rows) < 2 {
		return 0
	}
	gap := slices.IndexFunc(rows[1:], func(r row) bool { return r.afterGap }) + 1
	singleSpaced := slices.ContainsFunc(rows[max(gap, 1):], func(r row) bool { return !r.afterGap })
	isEntry := func(r row) bool { return titleSigns(r, rows[gap:]) == 0 }
	switch first, firstItem := rows[0], slices.IndexFunc(rows, func(r row) bool { return r.inList }); {
	case firstItem >= 0:
		n = firstItem
	case 0 < gap && gap <= mostRows && len(rows) > 2*gap && singleSpaced && !slices.ContainsFunc(rows[:gap], isEntry):
		n = gap
	case hasHint(first):
	case titleWording.MatchString(first.text), isLoneHeader(rows[1]),
		len(rows) > 2 && most(rows[1:], hasHint) && titleSigns(first, rows[1:]) > 1:
		n = 1
	}
	if n > 0 && isLoneHeader(rows[n-1]) {
		return n - 1
	}
	return n
}

// titleSigns counts the ways in which a row is like a title, and unlike most of the body.
func titleSigns(r row, body []row) (n int) {
	if startsWith(r.text, unicode.IsLower) && !titleWording.MatchString(r.text) || hasHint(r) && most(body, hasHint) {
		return 0
	}
	for _, sign := range []func(row) bool{
		hasHint,
		func(r row) bool { return !hasHint(r) },
		func(r row) bool { return startsWith(r.text, unicode.IsUpper) },
		func(r row) bool { return len(strings.Fields(r.cell(0))) > 1 },
		func(r row) bool { return titleWording.MatchString(r.text) },
	} {
		if sign(r) && !most(body, sign) {
			n++
		}
	}
	return n
}

func startsWith(s string, test func(rune) bool) bool {
	return strings.IndexFunc(strings.TrimLeft(s, "\" \t"), test) == 0
}
