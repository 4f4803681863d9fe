package words_test

import (
	"slices"
	"strings"
	"testing"

	"parlor/games/model"
	"parlor/games/pack"
	"parlor/games/words"
)

func TestPackName(t *testing.T) {
	for name, want := range map[string]string{
		"Year  7": "year 7", "Ёлки-палки": "ёлки-палки", strings.Repeat("é", 32): strings.Repeat("é", 32),
		"": "", "a,b": "", "a:b": "", "Animals": "", strings.Repeat("a", 33): "",
	} {
		if got, err := words.PackName(name); got != want || (err != nil) != (want == "") {
			t.Errorf("PackName(%q) = %q, %v", name, got, err)
		}
	}
}

func TestTurkishCapitalsAreNotDuplicates(t *testing.T) {
	got, err := pack.Import([]byte("KIR\nKİR\nKİR\n"), pack.Screening{Language: "tr"}, nil)
	if err != nil || !slices.Equal(got.Words, []model.Word{{Text: "KIR"}, {Text: "KİR"}}) || len(got.Notes) != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}
