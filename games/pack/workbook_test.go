package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"parlor/games/text"
)

func workbook(t testing.TB, sheets ...[][]string) []byte {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for line, cells := range rows {
			err = errors.Join(err, book.SetSheetRow(name, fmt.Sprint("A", line+1), &cells))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWorkbooks(t *testing.T) {
	pets, trees := [][]string{{"Pets"}, {}, {"", "Hint", "Word"}, {"", "it purrs, often", "cat"}}, [][]string{{"oak - acorns"}, {"fir - cones"}}
	for _, c := range []struct {
		file         []byte
		answers      Answers
		want, doubts string
	}{
		{workbook(t, pets), nil, "cat=it purrs, often", ""},
		{workbook(t, nil, trees), nil, "oak=acorns; fir=cones", ""},
		{workbook(t, pets, trees), nil, "cat=it purrs, often", "sheet"},
		{workbook(t, pets, trees), Answers{Sheet: "2"}, "oak=acorns; fir=cones", ""},
		{workbook(t, trees, [][]string{{"elm - tall"}}), Answers{Sheet: All}, "oak=acorns; fir=cones; elm=tall", ""},
		{workbook(t, [][]string{{"French", "English", "", "French", "English"}, {"chat", "cat", "", "vert", "green"}, {"", "", "", "bleu", "blue"}}), nil, "chat=cat; vert=green; bleu=blue", ""},
	} {
		if got, err := Import(c.file, Screening{}, c.answers); err != nil || listed(got) != c.want || doubted(got) != c.doubts {
			t.Errorf("read %q with doubts %q, %v; want %q", listed(got), doubted(got), err, c.want)
		}
	}
}

func TestSheetsWithDifferentColumnsAreNotJoined(t *testing.T) {
	file := workbook(t, [][]string{{"French", "English"}, {"chat", "cat"}}, [][]string{{"No.", "Spanish", "English"}, {"1", "pan", "bread"}})
	if got, err := Import(file, Screening{}, Answers{Sheet: All}); err == nil {
		t.Errorf("read %q", listed(got))
	}
	if got, _ := Import(file, Screening{}, Answers{Sheet: "2"}); listed(got) != "pan=bread" || got.Sheet != "Sheet2" || got.Language != "es" {
		t.Errorf("read %q from %q in %q", listed(got), got.Sheet, got.Language)
	}
}

// FuzzWorkbook changes the XML inside a workbook, since changed bytes of a zip file only fail its checksum.
func FuzzWorkbook(f *testing.F) {
	file := workbook(f, [][]string{{"Unit 1"}, {}, {"French", "English"}, {"le chat", "cat"}}, [][]string{{"oak - acorns"}})
	seed, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		f.Fatal(err)
	}
	for i, part := range seed.File {
		content, _ := fs.ReadFile(seed, part.Name)
		f.Add(uint8(i), content)
	}
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		var changed bytes.Buffer
		archive := zip.NewWriter(&changed)
		for i, part := range seed.File { // Writing to memory cannot fail.
			if i == int(which)%len(seed.File) {
				w, _ := archive.CreateHeader(&zip.FileHeader{Name: part.Name})
				_, _ = w.Write(content)
			} else {
				_ = archive.Copy(part)
			}
		}
		_ = archive.Close()
		got, err := Import(changed.Bytes(), Screening{}, nil)
		if _, worded := errors.AsType[*text.Error](err); err != nil && !worded || err == nil && len(got.Words) == 0 && doubted(got) == "" {
			t.Errorf("%d entries with error %v", len(got.Words), err)
		}
	})
}

func TestAWorkbookThatSwellsIsRefused(t *testing.T) {
	zipped := func(content string, times int) []byte {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		part, _ := archive.Create("xl/styles.xml")
		if _, err := part.Write(bytes.Repeat([]byte(content), times)); errors.Join(err, archive.Close()) != nil {
			t.Fatal("the archive was not written")
		}
		return file.Bytes()
	}
	oneLongText := workbook(t, slices.Repeat([][]string{{strings.Repeat("a", 30_000)}}, 300))
	for _, file := range [][]byte{zipped(" ", maxUnzipped+1), zipped("<xf/>", maxElements+1), oneLongText} {
		if _, err := Import(file, Screening{}, nil); !errors.Is(err, errUnzipped) {
			t.Errorf("error %v", err)
		}
	}
}
