package pack

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"parlor/games/model"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const world = "яблоко\tКрасный фрукт\nりんご\t赤い果物\n一起\t上下\n"

func encode(t *testing.T, e encoding.Encoding, content string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(content)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestUnicode(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		checkRead(t, encode(t, e, clean), hinted)
		warnings := checkRead(t, encode(t, e, world), []model.Word{{Text: "яблоко", Hint: "Красный фрукт"}, {Text: "りんご", Hint: "赤い果物"}, {Text: "一起", Hint: "上下"}})
		if warnings != nil {
			t.Errorf("%v: warnings %v", e, warnings)
		}
	}
}

func TestAnotherEncodingIsAskedFor(t *testing.T) {
	for name, c := range map[string]struct {
		encoding.Encoding
		word string
	}{
		"windows-1252": {charmap.Windows1252, "coração"}, "windows-1250": {charmap.Windows1250, "książka"},
		"windows-1251": {charmap.Windows1251, "яблоко"}, "macintosh": {charmap.Macintosh, "piñata"},
		"shift_jis": {japanese.ShiftJIS, "りんご"}, "gbk": {simplifiedchinese.GBK, "苹果"}, "euc-kr": {korean.EUCKR, "사과"},
	} {
		file := []byte(encode(t, c, "cat\r"+c.word+"\r"))
		got, err := Import(file, Screening{}, nil)
		if err != nil || got.Words != nil || doubted(got) != "encoding" ||
			!slices.ContainsFunc(got.Questions[0].Options, func(o Option) bool { return o.Value == name && o.Sample == c.word }) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		if got, _ = Import(file, Screening{}, Answers{Encoding: name}); listed(got) != "cat; "+c.word || doubted(got) != "" {
			t.Errorf("%s: read as %q", name, listed(got))
		}
	}
}

func TestWhatIsNotAListIsRefused(t *testing.T) {
	binary := strings.Repeat("\x00\x01\xfe", 8)
	for name, c := range map[string]struct {
		file string
		want error
	}{
		"zip":               {"PK\x03\x04\x14\x00" + binary, errNotText},
		"xls":               {"\xd0\xcf\x11\xe0\xa1\xb1" + binary, errNotText},
		"PDF":               {"%PDF-1.7\nstream" + binary, errNotText},
		"PDF in ASCII":      {"%PDF-1.7\nstream", errDocument},
		"RTF":               {`{\rtf1\ansi apple}`, errDocument},
		"HTML":              {"<!DOCTYPE html>\napple", errDocument},
		"PNG":               {"\x89PNG\r\n\x1a\n" + binary, errNotText},
		"JPEG":              {"\xff\xd8\xff\xe0" + binary, errNotText},
		"WebP":              {"RIFF\x90\xff\x00\x00WEBPVP8 " + binary, errNotText},
		"HEIC":              {"\x00\x00\x00\x18ftypheic", errNotText},
		"program":           {"\x7fELF\x02\x01\x01\x00\x00\x00\x00", errNotText},
		"UTF-16LE, no mark": {encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), clean), errNotText},
		"UTF-16BE, no mark": {encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), world), errNotText},
		"UTF-32":            {encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), clean), errNotText},
	} {
		if got, err := Import([]byte(c.file), Screening{}, nil); !errors.Is(err, c.want) || got.Words != nil {
			t.Errorf("%s: %d words and error %q, want %q", name, len(got.Words), err, c.want)
		}
	}
}
