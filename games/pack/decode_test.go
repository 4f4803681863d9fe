package pack

import (
	"errors"
	"strings"
	"testing"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"parlor/games/internal/filter"
)

const notUTF8 = "The file is not UTF-8, so it was read as Windows-1252. If letters look wrong, save it as UTF-8 (in Excel, CSV UTF-8)."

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

func TestWindows1252(t *testing.T) {
	warnings := checkRead(t, encode(t, charmap.Windows1252, "BMW,a car\ndon’t,¿Qué?\ncoração,Größe 5 €\ncréée,½ œuf…\n"),
		[]model.Word{{Text: "BMW", Hint: "a car"}, {Text: "don't", Hint: "¿Qué?"}, {Text: "coração", Hint: "Größe 5 €"}, {Text: "créée", Hint: "1⁄2 œuf..."}})
	if diff := cmp.Diff([]string{"Line 2: " + notUTF8}, warnings); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func TestOtherEncodingsAreNeverReadInSilence(t *testing.T) {
	for _, file := range []string{
		encode(t, charmap.Windows1250, "moře\nčáp\n"),
		encode(t, charmap.Windows1250, "jabłko\nksiążka\n"),
		encode(t, charmap.Windows1251, "кот\nяблоко\n"),
		encode(t, charmap.Windows1253, "θάλασσα,sea\n"),
		encode(t, charmap.Macintosh, "café\npiñata\n"),
		encode(t, japanese.ShiftJIS, "りんご\nバナナ\n"),
		encode(t, simplifiedchinese.GBK, "苹果\n熊猫\n"),
		encode(t, korean.EUCKR, "사과\n바나나\n"),
	} {
		_, warnings, _ := Read([]byte(file), filter.Filter{})
		if len(warnings) == 0 || inEnglish(warnings)[0] != "Line 1: "+notUTF8 {
			t.Errorf("%q: warnings %v", file, warnings)
		}
	}
}

func TestWhatIsNotAListIsRefused(t *testing.T) {
	binary := strings.Repeat("\x00\x01\xfe", 8)
	for name, c := range map[string]struct {
		file string
		want error
	}{
		"xlsx":              {"PK\x03\x04\x14\x00" + binary, errNotText},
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
		if words, _, err := Read([]byte(c.file), filter.Filter{}); !errors.Is(err, c.want) || words != nil {
			t.Errorf("%s: %d words and error %q, want %q", name, len(words), err, c.want)
		}
	}
}
