package games_test

import (
	"slices"
	"strings"
	"testing"

	"parlor/games"
)

func TestPackName(t *testing.T) {
	for name, want := range map[string]string{
		"Year  7": "year 7", "Ёлки-палки": "ёлки-палки", strings.Repeat("é", 32): strings.Repeat("é", 32),
		"": "", "a,b": "", "a:b": "", "Animals": "", strings.Repeat("a", 33): "",
	} {
		if got, err := games.PackName(name); got != want || (err != nil) != (want == "") {
			t.Errorf("PackName(%q) = %q, %v", name, got, err)
		}
	}
}

func TestReadPackReadsWhatWritePackWrote(t *testing.T) {
	list := []games.Word{{Text: "café", Hint: `a "place", to drink`}, {Text: "ice cream"}, {Text: "homework"}}
	got, warnings, err := games.ReadPack(games.WritePack(list), []string{"homework"})
	if err != nil || !slices.Equal(got, list[:2]) || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Line 4: ") {
		t.Errorf("got %q, %q, %v", got, warnings, err)
	}
}

func TestTurkishCapitalsAreNotDuplicates(t *testing.T) {
	got, warnings, err := games.ImportPack([]byte("KIR\nKİR\nKİR\n"), games.Import{Language: "tr"})
	if err != nil || !slices.Equal(got, []games.Word{{Text: "KIR"}, {Text: "KİR"}}) || len(warnings) != 1 {
		t.Errorf("got %q, %v, %v", got, warnings, err)
	}
}
