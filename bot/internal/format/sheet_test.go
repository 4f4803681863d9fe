package format

import (
	"strings"
	"testing"

	"parlor/games/engine"
)

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, want := range map[string]string{
		"Ada":         "Ada",
		"Зоя 7":       "Зоя 7",
		"=1+1":        "'=1+1",
		"+cmd":        "'+cmd",
		"-2":          "'-2",
		"@SUM(A1)":    "'@SUM(A1)",
		" =1":         "' =1",
		"＝1":          "'＝1",
		"007":         "'007",
		"a;=1;b":      "a;'=1;b",
		"\t=1":        "\t'=1",
		`a;"=1`:       `a;'"=1`,
		"a;;=HYPER()": "a;;'=HYPER()",
	} {
		if got := TextCell(name); got != want {
			t.Errorf("TextCell(%q) = %q; want %q", name, got, want)
		}
	}
}

func TestASheetKeepsCountsAndGuardsTheRest(t *testing.T) {
	file := SheetFile(engine.Sheet{Name: "report", Rows: [][]string{{"=A1", "12", "007", "", "ice, cream"}}})
	if want := "\ufeff'=A1,12,'007,,\"ice, cream\"\r\n"; string(file.Data) != want || file.Name != "report.csv" {
		t.Errorf("%s is %q, want %q", file.Name, file.Data, want)
	}
}

func TestAPackInAnyScriptGetsAReadableFileName(t *testing.T) {
	taken := map[string]bool{}
	for name, want := range map[string]string{"week 3": "week 3.csv", "größe": "grosse.csv", "слова": "word-pack-", "слова 2": "word-pack-", "動物": "word-pack-"} {
		got := PackFile(name, nil).Name
		if !strings.HasPrefix(got, want) || taken[got] {
			t.Errorf("%s is exported as %s; want a name of its own that starts with %s", name, got, want)
		}
		taken[got] = true
	}
}
