package pack

import (
	"regexp"
	"strings"
)

// A spreadsheet runs a cell that starts with = + - or @, in either width, unless an
// apostrophe comes first. It may skip blanks and quotes before the sign. Where its
// separator is not the comma, a cell also starts after a semicolon, a tab or a line break.
const cellStart, formulaStart = `((?:^|[;\t\r\n])[\pZ\pC"]*)`, `('*[-=+@－＝＋＠])`

var (
	formula = regexp.MustCompile(cellStart + formulaStart)
	guarded = regexp.MustCompile(cellStart + `'` + formulaStart)
)

// Guard marks a cell of a CSV file wherever a formula could start. An import takes the marks off.
func Guard(cell string) string {
	return formula.ReplaceAllString(cell, "$1'$2")
}

func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return guarded.ReplaceAllString(cell, "$1$2")
}
