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

	warnNotUTF8 = text.New("pack.line.not_utf8")
)

var (
	// markup matches the start of a document that is text, but whose lines are not words.
	markup = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table|meta|svg)|\{\\rtf|%PDF-|\{\s*"|\[\s*["{\[])`)
	// lineEnds also drops padding, the end-of-file mark of DOS, and the byte-order
	// marks of joined files.
	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\f", "\n",
		"\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\x00", "", "\x1a", "", "\ufeff", "")
)

// decode returns the text of a file, with "\n" for every line end. The file is in
// UTF-8, or in what its byte-order mark says. A line that is neither is read as
// Windows-1252, which Excel saves by default, and the first such gets a warning.
func decode(file []byte) (content string, warnings []Warning, err error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || isBinary(data) {
		return "", nil, errNotText
	}
	lines := strings.Split(lineEnds.Replace(string(data)), "\n")
	for i, line := range lines {
		if utf8.ValidString(line) {
			continue
		}
		lines[i], _ = charmap.Windows1252.NewDecoder().String(line) // Every byte has a reading.
		if warnings == nil {
			warnings = []Warning{{i + 1, warnNotUTF8}}
		}
	}
	if content = strings.Join(lines, "\n"); markup.MatchString(content) {
		return "", nil, errDocument
	}
	return content, warnings, nil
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
