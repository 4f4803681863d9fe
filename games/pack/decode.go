package pack

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parlor/games/text"
)

var (
	errDocument = text.New("pack.file.document").Err()
	errNotText  = text.New("pack.file.not_text").Err()

	noteNotUTF8 = text.New("pack.line.not_utf8")

	// document matches the start of a document that is text, but whose lines are not words.
	document = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table|meta|svg)|\{\\rtf|%PDF-)`)
	// styling matches a code fence, a terminal's colours, and a bold word at the start of a row.
	styling = regexp.MustCompile("(?m)^```\\w* *$|" + `\x1b\[[\d;]*m|^([^\pL\n]*)\*\*([^*\n]+)\*\*`)
	// lineEnds also drops padding, the end-of-file mark of DOS, and the byte-order
	// marks of joined files.
	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\f", "\n",
		"\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\x00", "", "\x1a", "", "\ufeff", "")
)

// decode returns the text of a file, unstyled and with "\n" for every line end. The
// file is in UTF-8, or in what its byte-order mark says. A line that is neither is read
// as Windows-1252, which Excel saves by default, and the first such gets a warning.
func (r *reader) decode(file []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || isBinary(data) {
		return "", errNotText
	}
	lines := strings.Split(lineEnds.Replace(string(data)), "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) {
			lines[i], _ = charmap.Windows1252.NewDecoder().String(line) // Every byte has a reading.
			if r.warnings == nil {
				r.warn(Place{Line: i + 1}, noteNotUTF8)
			}
		}
	}
	content := styling.ReplaceAllString(strings.Join(lines, "\n"), "$1$2")
	if document.MatchString(content) {
		return "", errDocument
	}
	return content, nil
}

// isBinary tolerates the odd control character, which letters.Tidy removes.
func isBinary(data []byte) bool {
	controls := 0
	for _, b := range data {
		if b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	return controls > 2+len(data)/20
}
