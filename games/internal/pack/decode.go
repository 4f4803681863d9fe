package pack

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"parlor/games/text"
)

var (
	errOffice   = text.New("pack.file.office").Err()
	errDocument = text.New("pack.file.document").Err()
	errPicture  = text.New("pack.file.picture").Err()
	errMarkup   = text.New("pack.file.markup").Err()
	errBinary   = text.New("pack.file.binary").Err()
	errEncoding = text.New("pack.file.encoding").Err()
)

var signatures = []struct {
	start string
	err   error
}{
	{"PK\x03\x04", errOffice}, {"\xd0\xcf\x11\xe0", errOffice}, {"\x1f\x8b", errOffice},
	{"%PDF-", errDocument}, {`{\rtf`, errDocument},
	{"\x89PNG", errPicture}, {"\xff\xd8\xff", errPicture}, {"GIF87a", errPicture}, {"GIF89a", errPicture},
}

var (
	// container matches the header of a WebP, HEIC or AVIF picture.
	container = regexp.MustCompile(`(?s)^RIFF.{1,4}WEBP|^\x00.{3}ftyp(hei|mif|avif)`)
	markup    = regexp.MustCompile(`(?i)^\s*(<(\?xml|!doctype|html|table|meta|svg)|\{\s*"|\[\s*["{\[])`)
	// lineEnds also drops padding, the end-of-file mark of DOS, and byte-order marks.
	lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\f", "\n",
		"\u0085", "\n", "\u2028", "\n", "\u2029", "\n", "\x00", "", "\x1a", "", "\ufeff", "")
)

// decode returns the text of a file, with "\n" for every line end.
func decode(data []byte) (string, error) {
	for _, signature := range signatures {
		if bytes.HasPrefix(data, []byte(signature.start)) {
			return "", signature.err
		}
	}
	if container.Match(data[:min(len(data), 16)]) {
		return "", errPicture
	}
	if wide := wideEncoding(data); wide != nil {
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return "", errBinary
		}
	}
	text := string(data)
	if isBinary(data) {
		return "", errBinary
	}
	if !utf8.ValidString(text) {
		var ok bool
		if text, ok = decodeWestern(text); !ok {
			return "", errEncoding
		}
	}
	text = lineEnds.Replace(text)
	if markup.MatchString(text) {
		return "", errMarkup
	}
	return text, nil
}

// isBinary tolerates the odd control character, which Tidy removes.
func isBinary(data []byte) bool {
	controls := 0
	for _, b := range data {
		if b < '\t' || b > '\r' && b < ' ' {
			controls++
		}
	}
	return controls > 2+len(data)/20
}

// wideEncoding returns the kind of UTF-16 or UTF-32 that data is in, or nil.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00") || starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xff\xfe") || starts("\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	// With no mark, go by the side on which ASCII has its zero byte. Line ends
	// and separators weigh most, being ASCII in every language.
	var little, big int
	for i := 0; i+1 < len(data); i += 2 {
		little += asciiWeight(data[i], data[i+1])
		big += asciiWeight(data[i+1], data[i])
	}
	switch {
	case len(data)%2 != 0 || bytes.Count(data, []byte{0})*2 <= max(bytes.Count(data, []byte{'\n'}), 2):
		return nil // a stray zero, if any
	case little > 3*big:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case big > 3*little:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func asciiWeight(low, high byte) int {
	switch {
	case high != 0 || low == 0 || low >= utf8.RuneSelf:
		return 0
	case low == '\n' || low == '\r' || low == '\t' || low == ',':
		return 10
	}
	return 1
}

// foreign matches what other encodings turn into when read as Windows-1252:
// long runs of accented letters, symbols inside words, and capitals in mid-word.
var foreign = regexp.MustCompile(`[À-ÿ]{4,}|[^\x00-\x7f]{5,}|^[À-ÿ]{3}(\PL|$)|[\x{80}-\x{9f}\x{fffd}]|[ƒ†‡ˆ‰˜¤¥¦¨¬¯±³¹¸¼¾]\pL|\pL[ƒ†‡ˆ‰˜¤¥¦¨¬¯¸‚]|\p{Ll}[¿¡]\p{Ll}|\p{Ll}[À-ÖØ-ÞŠŽŸŒ]`)

// decodeWestern reads as Windows-1252 each line that is not UTF-8, so a file
// that two programs wrote to comes out right. It fails if the result looks like
// some other encoding.
func decodeWestern(text string) (string, bool) {
	var decoded strings.Builder
	var accented, suspect int
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if !utf8.ValidString(line) {
			runes := make([]rune, len(line))
			for i := range len(line) {
				runes[i] = charmap.Windows1252.DecodeByte(line[i])
			}
			line = string(runes)
			accented++
			if foreign.MatchString(line) {
				suspect++
			}
		}
		decoded.WriteString(line)
	}
	return decoded.String(), suspect*4 < accented
}
