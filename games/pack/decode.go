package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"parlor/games/text"
)

var (
	errDocument = text.New("pack.file.document").Err()
	errNotText  = text.New("pack.file.not_text").Err()

	// document matches the start of a document that is text, but whose lines are not words.
	document = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table|meta|svg)|\{\\rtf|%PDF-)`)
	// styling matches a code fence, a terminal's colours (also as JSON escapes them), and a
	// bold word at the start of a row.
	styling  = regexp.MustCompile("(?m)^```\\w* *$|" + `(?:\x1b|\\u001[bB])\[[\d;]*m|^([^\pL\n]*)\*\*([^*\n]+)\*\*`)
	boldLine = regexp.MustCompile(`(?m)^\*\*([^*\n:]+)\*\* *$`)
	// lineEnds also drops padding, the end-of-file mark of DOS, and the byte-order
	// marks of joined files.
	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\f", "\n",
		"\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\x00", "", "\x1a", "", "\ufeff", "")
)

// encodings are offered for a file that is not in UTF-8.
var encodings = strings.Fields(`windows-1252 macintosh windows-1250 iso-8859-2 windows-1251 koi8-r ibm866 windows-1253
	windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 windows-874 shift_jis euc-jp gbk big5 euc-kr`)

// decode returns the text of a file, unstyled and with "\n" for every line end. If it is
// not in UTF-8 and has no byte-order mark, the text is empty until an encoding is chosen.
func (r *reader) decode(file []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || isBinary(data) {
		return "", errNotText
	}
	content := string(data)
	if !utf8.Valid(data) {
		lines := strings.FieldsFunc(content, func(r rune) bool { return r == '\n' || r == '\r' })
		lines = slices.DeleteFunc(lines, utf8.ValidString)
		sample := strings.Join(lines[:min(len(lines), 3)], " | ") // One line may look the same in two encodings.
		var options []Option
		for _, name := range encodings {
			options = append(options, Option{name, text.Verbatim(name), decodeAs(name, sample)})
		}
		content = decodeAs(r.ask(Encoding, "", options), content)
		r.doubt(Encoding, text.New("pack.doubt.encoding"))
	}
	content = lineEnds.Replace(content)
	if lines := contentLines(content); !most(lines, boldLine.MatchString) {
		content = boldLine.ReplaceAllString(content, "$1:") // The colon keeps it a heading.
	}
	content = styling.ReplaceAllString(content, "$1$2")
	if document.MatchString(content) {
		return "", errDocument
	}
	return content, nil
}

// decodeAs returns "" if there is no encoding of that name.
func decodeAs(name, data string) (content string) {
	if encoding, err := htmlindex.Get(name); err == nil {
		content, _ = encoding.NewDecoder().String(data) // A bad byte becomes U+FFFD, which no word may hold.
	}
	return content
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
