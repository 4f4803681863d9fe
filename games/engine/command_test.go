package engine

import (
	"maps"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var declared = []Option{
	{Name: "side", Required: true, Choices: []string{"heads", "tails"}},
	{Name: "call", Choices: []string{"loud"}, Loose: true},
	{Name: "tosses", Type: NumberOption, Min: 2, Max: 9, Default: "3"},
	{Name: "coins", Type: NumberOption, Choices: []string{"1", "10"}},
	{Name: "quiet", Type: BoolOption},
	{Name: "theme", Type: ThemeOption},
}

func TestOptionsGetTheirDefaultsAndUsualSpelling(t *testing.T) {
	for _, c := range []struct{ given, want Options }{
		{Options{"side": "heads"}, Options{"side": "heads", "call": "", "tosses": "3", "coins": "", "quiet": "", "theme": ""}},
		{
			Options{"side": "tails", "call": "l", "tosses": "+09", "coins": "10", "quiet": "a,b", "theme": " Our  Pets", "field": "kept"},
			Options{"side": "tails", "call": "l", "tosses": "9", "coins": "10", "quiet": "false", "theme": "our pets", "field": "kept"},
		},
	} {
		given := maps.Clone(c.given)
		got, err := ReadOptions(declared, given)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%v: %v\n%s", c.given, err, diff)
		}
		if !maps.Equal(given, c.given) {
			t.Errorf("the caller's %v became %v", c.given, given)
		}
	}
}

func TestOptionsAreHeldToTheirDeclaration(t *testing.T) {
	for _, c := range []struct {
		given Options
		want  string
	}{
		{nil, "Please fill in `side`."},
		{Options{"side": "edge"}, "`side` must be one of: heads, tails."},
		{Options{"side": "heads", "tosses": "1"}, "`tosses` must be from 2 to 9."},
		{Options{"side": "heads", "tosses": "10"}, "`tosses` must be from 2 to 9."},
		{Options{"side": "heads", "coins": "5"}, "`coins` must be one of: 1, 10."},
	} {
		if _, err := ReadOptions(declared, c.given); err == nil || err.Error() != c.want {
			t.Errorf("%v gives %v, want %q", c.given, err, c.want)
		}
	}
}

func TestAMergedOptionAllowsWhatAnyOfItsGamesDoes(t *testing.T) {
	got := MergeOptions([]Option{
		{Name: "game", Choices: []string{"a", "b"}, Required: true},
		{Name: "rounds", Type: NumberOption, Min: 3, Max: 20, Default: "5"},
		{Name: "size", Type: NumberOption, Choices: []string{"4", "8"}},
		{Name: "level", Type: NumberOption, Choices: []string{"2", "10"}},
		{Name: "size", Type: NumberOption, Min: 2, Max: 64},
		{Name: "rounds", Type: NumberOption, Min: 1, Max: 7},
		{Name: "game", Choices: []string{"c", "a"}, Switchable: []string{"c"}},
		{Name: "level", Type: NumberOption, Choices: []string{"1", "3"}},
	})
	want := []Option{
		{Name: "game", Choices: []string{"a", "b", "c"}, Switchable: []string{"c"}},
		{Name: "rounds", Type: NumberOption, Min: 1, Max: 20},
		{Name: "size"},
		{Name: "level", Type: NumberOption, Choices: []string{"1", "2", "3", "10"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
