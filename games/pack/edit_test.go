package pack

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/games/model"
)

func TestATypedEntryKeepsToAPacksLimits(t *testing.T) {
	full := make([]model.Word, MaxEntries)
	for i := range full {
		full[i].Text = fmt.Sprint("star ", i)
	}
	for _, c := range []struct {
		typed  model.Word
		others []model.Word
		want   string
	}{
		{model.Word{Text: "comet"}, full, "10,000 words"},
		{model.Word{Text: "comet", Hint: strings.Repeat("a", MaxHintLength+1)}, nil, "at most 200"},
		{model.Word{Text: "Star-7"}, full[:10], "already has"},
	} {
		if _, err := CheckEntry(c.typed, model.Word{}, c.others, Screening{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s is refused with %v; want %q", c.typed.Text, err, c.want)
		}
	}
	got, err := CheckEntry(model.Word{Text: " ice  cream ", Hint: " cold "}, model.Word{}, full[1:], Screening{})
	if want := (model.Word{Text: "ice cream", Hint: "cold"}); got != want || err != nil {
		t.Errorf("the last entry is kept as %q, %v; want %q", got, err, want)
	}
}

func TestAnEditIsFilteredWhereItChanges(t *testing.T) {
	before, how := model.Word{Text: "rocket", Hint: "it flys"}, Screening{Blocked: []string{"rocket", "moon"}}
	for hint, allowed := range map[string]bool{"it flies": true, "to the moon": false} {
		if _, err := CheckEntry(model.Word{Text: "rocket", Hint: hint}, before, nil, how); (err == nil) != allowed {
			t.Errorf("the hint %q gives %v", hint, err)
		}
	}
}

func TestTheClosestEntryIsFoundFirst(t *testing.T) {
	hinting, containing, starting, same := model.Word{Text: "sel", Hint: "pas en été"}, model.Word{Text: "fête"}, model.Word{Text: "éternel"}, model.Word{Text: "Été"}
	got := Find([]model.Word{hinting, {Text: "hiver"}, containing, starting, same}, "ete")
	if want := []model.Word{same, starting, containing, hinting}; !slices.Equal(got, want) {
		t.Errorf("found %q; want %q", got, want)
	}
}

func TestACellIsMarkedOnlyWhereAFormulaCouldStart(t *testing.T) {
	for cell, want := range map[string]string{
		"Ada": "Ada", "¿Cómo estás?": "¿Cómo estás?", "007": "007", "(to) run": "(to) run", "'tis": "'tis", "a - b": "a - b",
		"=1+1": "'=1+1", "+cmd": "'+cmd", "-2": "'-2", "@SUM(A1)": "'@SUM(A1)", "＝1": "'＝1", "'=1": "''=1",
		" =1": " '=1", "\t=1": "\t'=1", "\u200b=1": "\u200b'=1", "a\n=1": "a\n'=1", "a;=1;b": "a;'=1;b", `a;"=1`: `a;"'=1`, "a;;=1": "a;;'=1",
	} {
		if got := Guard(cell); got != want || unguard(got) != cell {
			t.Errorf("Guard(%q) = %q, which reads back as %q; want %q", cell, got, unguard(got), want)
		}
	}
}
