package layout

import (
	"slices"
	"testing"
)

func TestNamesOnOneScreenStayDistinctAndInOrder(t *testing.T) {
	for _, c := range []struct{ names, want []string }{
		{[]string{"Ann", "Олена", "Bartholomew Jones", "a_b", "", " "}, []string{"Ann", "Олена", "Bartholom..", `a\_b`, "", ""}},
		{[]string{"Christopher Lane", "Christopher Webb"}, []string{"Chris..Lane", "Chris..Webb"}},
		{[]string{"Christopher A Lane", "Christopher B Lane"}, []string{"Chris..Lane", "Chris..Lane (2)"}},
		{[]string{"Alex", "Al\u200bex", "Alex (2)", "Alex"}, []string{"Alex", "Alex (3)", "Alex (2)", "Alex (4)"}},
		{[]string{"נועה", "Ali علي", "١٢", "נועה"}, []string{"\u2068נועה\u2069", "\u2068Ali علي\u2069", "\u2068١٢\u2069", "\u2068נועה\u2069 (2)"}},
		{[]string{"\u202eAnn\u200f\u061c", "\u2069נועה\u2067\u202b"}, []string{"Ann", "\u2068נועה\u2069"}},
	} {
		if got := Names(c.names, 11); !slices.Equal(got, c.want) {
			t.Errorf("%+q are shown as %+q, want %+q", c.names, got, c.want)
		}
	}
}

func TestACodeBlockKeepsTheASCIIOfAName(t *testing.T) {
	for name, want := range map[string]string{"José": "Jose", "Ann 🎉": "Ann", "`Ann`": "Ann", "Иван": "", "": ""} {
		if got := ASCII(name); got != want {
			t.Errorf("%q is labelled %q, want %q", name, got, want)
		}
	}
}
