package pack

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"

	"parlor/games/model"
)

// A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe
// comes first. Where its list separator is the semicolon, a cell also starts
// after each of those.
var (
	formula = regexp.MustCompile(`((?:^|;)[ "]*)('*[-=+@])`)
	guarded = regexp.MustCompile(`((?:^|;)[ "]*)'('*[-=+@])`)
)

func guard(cell string) string {
	return formula.ReplaceAllString(cell, "$1'$2")
}

func unguard(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return guarded.ReplaceAllString(cell, "$1$2")
}

// Write returns entries as CSV that is safe to open in a spreadsheet. Entries
// that came from Read are read back the same.
func Write(entries []model.Word) []byte {
	records := [][]string{{"word", "hint"}}
	for _, entry := range entries {
		records = append(records, []string{guard(entry.Text), guard(entry.Hint)})
	}
	file := bytes.NewBufferString("\ufeff") // Without it, Excel assumes a legacy encoding.
	w := csv.NewWriter(file)
	w.UseCRLF = true
	_ = w.WriteAll(records) // A buffer cannot fail.
	return file.Bytes()
}
