package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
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
	} {
		if got, err := Import(c.file, Screening{}, c.answers); err != nil || listed(got) != c.want || doubted(got) != c.doubts {
			t.Errorf("read %q with doubts %q, %v; want %q", listed(got), doubted(got), err, c.want)
		}
	}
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
