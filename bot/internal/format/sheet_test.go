package format

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/screen"
	"parlor/games/text"
)

var exportDay = time.Date(2030, time.March, 6, 0, 0, 0, 0, time.UTC)

var standings = Sheet{Name: "standings", Day: exportDay, Columns: []Column{
	{"rank", "Platz", Figures}, {"name", "Name", Texts}, {"id", "ID", IDs},
	{"points", "Punkte", Figures}, {"wins", "Siege", Figures}, {"games", "Spiele", Figures},
}}

// cellsOf reads a workbook's XML without the library that wrote it. Text is in quotes.
func cellsOf(t *testing.T, workbook screen.File) (rows []string) {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(workbook.Data), int64(len(workbook.Data)))
	if err != nil {
		t.Fatal(err)
	}
	tab, err := archive.Open("xl/worksheets/sheet1.xml")
	if err != nil {
		t.Fatal(err)
	}
	var parsed struct {
		Columns []struct {
			Number int `xml:"min,attr"`
		} `xml:"cols>col"`
		Rows []struct {
			Cells []struct {
				Number string `xml:"v"`
				Text   string `xml:"is>t"`
			} `xml:"c"`
		} `xml:"sheetData>row"`
	}
	if err := xml.NewDecoder(tab).Decode(&parsed); err != nil {
		t.Fatal(err)
	}
	for i, column := range parsed.Columns {
		if column.Number != i+1 {
			t.Errorf("the columns are described out of order: %v", parsed.Columns)
		}
	}
	for _, row := range parsed.Rows {
		var cells []string
		for _, cell := range row.Cells {
			if cell.Text != "" {
				cell.Text = `"` + cell.Text + `"`
			}
			cells = append(cells, cell.Number+cell.Text)
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

func checkFiles(t *testing.T, files []screen.Part, workbookName string, cells []string, csvName, csv string) {
	t.Helper()
	workbook, plain := files[0].(screen.File), files[1].(screen.File)
	if got := cellsOf(t, workbook); workbook.Name != workbookName || !slices.Equal(got, cells) {
		t.Errorf("%s holds %q; want %s with %q", workbook.Name, got, workbookName, cells)
	}
	if want := "\ufeff" + strings.ReplaceAll(csv, "\n", "\r\n"); plain.Name != csvName || string(plain.Data) != want {
		t.Errorf("%s is %q; want %s with %q", plain.Name, plain.Data, csvName, want)
	}
}

func TestAWorkbookKeepsEachCellAndTheCSVItsColumns(t *testing.T) {
	export, err := standings.Export(slices.Values([][]string{
		{"1", "=1+1", "1234567890123456789", "50", "2", "3"},
		{"2", "42", "7", "-5", "0", "1"},
		{"3", "¿Cómo <estás>?", "8", "0", "", ""},
	}))
	if err != nil || export.Rows != 3 || export.Cut {
		t.Fatalf("exported %d rows, cut %t: %v", export.Rows, export.Cut, err)
	}
	checkFiles(t, export.Files, "standings.2030-03-06.xlsx", []string{
		`"Platz" "Name" "ID" "Punkte" "Siege" "Spiele"`,
		`1 "=1+1" "1234567890123456789" 50 2 3`,
		`2 "42" "7" -5 0 1`,
		`3 "¿Cómo <estás>?" "8" 0`,
	}, "standings.csv", "rank,name,id,points,wins,games\n1,'=1+1,<@1234567890123456789>,50,2,3\n2,42,<@7>,-5,0,1\n3,¿Cómo <estás>?,<@8>,0,,\n")
}

func TestAGamesTableHasNumbersDatesAndText(t *testing.T) {
	files := SheetFiles(engine.Sheet{Name: "report", Pack: "größe", TextColumns: []int{0}, Rows: [][]string{
		{"a", "b", "c", "d", "e"}, {"123", "12", "007", "2030-03-06", "-1+1"},
	}}, exportDay)
	checkFiles(t, files, "report-grosse.2030-03-06.xlsx", []string{`"a" "b" "c" "d" "e"`, `"123" 12 "007" 47548 "-1+1"`},
		"report.csv", "a,b,c,d,e\n123,12,007,2030-03-06,'-1+1\n")
}

func TestAnExportedPackImportsAsItWas(t *testing.T) {
	awkward := []model.Word{
		{Text: "word", Hint: "part of a sentence"}, {Text: "¿Cómo estás?", Hint: "=how are you; -informal"}, {Text: "-ism", Hint: "'-ology' is another"},
		{Text: "l'école (f)", Hint: `"school", & <more>`}, {Text: "heureux / heureuse"}, {Text: "hundred", Hint: "10²"},
		{Text: "agent", Hint: "007"}, {Text: "Apollo 11", Hint: "1969-07-20"}, {Text: "猫", Hint: "🐈"}, {Text: "escape", Hint: "_x0041_"},
	}
	bare := []model.Word{{Text: "Yes, please"}, {Text: "well - maybe"}, {Text: "1. FC Köln"}, {Text: "Note: this"}}
	for _, language := range text.Languages() {
		sheet := Sheet{Name: "week 3", Day: exportDay, Columns: []Column{
			{"word", language.Say(text.New("sheet.word")), Texts}, {"hint", language.Say(text.New("sheet.hint")), Texts},
		}}
		for _, words := range [][]model.Word{awkward, bare, awkward[1:2]} {
			var rows [][]string
			for _, word := range words {
				rows = append(rows, []string{word.Text, word.Hint})
			}
			export, err := sheet.Export(slices.Values(rows))
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range (screen.Screen{Body: export.Files}).Files() {
				read, err := pack.Import(file.Data, pack.Screening{}, nil)
				if err != nil || len(read.Doubts()) > 0 || !slices.Equal(read.Words, words) || WithoutEnding(file.Name) != sheet.Name {
					t.Errorf("in %s, %s reads as %q, with %d doubts: %v", language, file.Name, read.Words, len(read.Doubts()), err)
				}
			}
		}
	}
}

func TestAnExportStopsBeforeDiscordsLimit(t *testing.T) {
	const uploadLimit = 10 << 20
	sheet, row := Sheet{Columns: []Column{{Holds: Figures}}}, []string{strings.Repeat("x", 30_000)}
	export, err := sheet.Export(slices.Values(slices.Repeat([][]string{row}, 400)))
	if err != nil {
		t.Fatal(err)
	}
	csv := export.Files[1].(screen.File).Data
	if lines := bytes.Count(csv, []byte("\n")); !export.Cut || len(csv) > uploadLimit || lines != export.Rows+1 {
		t.Errorf("%d bytes in %d lines, for %d rows; cut %t", len(csv), lines, export.Rows, export.Cut)
	}
}

func TestAnExportStopsAtItsLastRow(t *testing.T) {
	export, err := Sheet{Columns: []Column{{}}}.Export(slices.Values(slices.Repeat([][]string{{""}}, maxExportRows+1)))
	if err != nil || !export.Cut || export.Rows != maxExportRows {
		t.Errorf("exported %d rows, cut %t: %v", export.Rows, export.Cut, err)
	}
}

func TestAPackInAnyScriptGetsAReadableFileName(t *testing.T) {
	taken := map[string]bool{}
	for name, want := range map[string]string{"week 3": "week 3", "größe": "grosse", "été": "ete", "слова": "word-pack-", "слова 2": "word-pack-", "動物": "word-pack-"} {
		got := PackFileName(name)
		if !strings.HasPrefix(got, want) || taken[got] {
			t.Errorf("%s is exported as %s; want a name of its own that starts with %s", name, got, want)
		}
		taken[got] = true
	}
}

// BenchmarkLargestExport fills both limits at once, with names that hardly compress.
func BenchmarkLargestExport(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	rows := func(yield func([]string) bool) {
		for rank, name := 1, make([]rune, 16); ; rank++ {
			for i := range name {
				name[i] = '一' + random.Int32N(20_000)
			}
			id, figure := strconv.FormatInt(random.Int64(), 10), func() string { return strconv.Itoa(random.IntN(9999)) }
			if !yield([]string{strconv.Itoa(rank), string(name), id, figure(), figure(), figure()}) {
				return
			}
		}
	}
	for b.Loop() {
		export, err := standings.Export(rows)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(export.Rows), "rows")
		b.ReportMetric(float64(len(export.Files[0].(screen.File).Data)), "workbook-bytes")
		b.ReportMetric(float64(len(export.Files[1].(screen.File).Data)), "csv-bytes")
	}
}
