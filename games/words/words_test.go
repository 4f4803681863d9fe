package words

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlor/games/letters"
)

func find(word string) (Entry, bool) {
	at, found := slices.BinarySearchFunc(In("en"), word, func(e Entry, word string) int {
		return strings.Compare(strings.ToLower(e.Word), word)
	})
	if !found {
		return Entry{}, false
	}
	return In("en")[at], true
}

func TestDefaultPlayHasEnoughLongWords(t *testing.T) {
	long := make(map[Familiarity]int)
	for _, e := range In("en") {
		if e.Default && len(letters.Keys(e.Word)) >= 7 {
			long[e.Familiarity]++
		}
	}
	if n := long[Basic] + long[Common] + long[Rare]; n < 2800 {
		t.Errorf("%d words of 7 letters or more, want at least 2800", n)
	}
	for _, d := range []Familiarity{Basic, Common, Rare} {
		if long[d] < 500 {
			t.Errorf("%d %s words of 7 letters or more, want at least 500", long[d], d)
		}
	}
}

func TestEnglishIsSortedASCII(t *testing.T) {
	word := regexp.MustCompile(`^[A-Za-z][A-Za-z '-]{3,}$`)
	meaning := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9 ,;'-]{4,}$`)
	previous := ""
	for _, e := range In("en") {
		if !word.MatchString(e.Word) || !meaning.MatchString(e.Meaning) {
			t.Errorf("%q or its meaning %q is too short or not plain ASCII", e.Word, e.Meaning)
		}
		if strings.ToLower(e.Word) <= strings.ToLower(previous) {
			t.Errorf("%q follows %q: out of order or repeated", e.Word, previous)
		}
		previous = e.Word
		if !slices.IsSorted(e.Themes) {
			t.Errorf("%s: themes %q are not sorted", e.Word, e.Themes)
		}
	}
}

func TestThemesAreLargeEnough(t *testing.T) {
	sizes := make(map[string]map[Familiarity]int)
	for _, e := range In("en") {
		for _, theme := range e.Themes {
			if sizes[theme] == nil {
				sizes[theme] = make(map[Familiarity]int)
			}
			sizes[theme][e.Familiarity]++
		}
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(sizes)), Themes()); diff != "" {
		t.Errorf("Themes() (-want +got):\n%s", diff)
	}
	// Discord shows at most 25 choices, and a server's packs share them.
	if len(sizes) < 10 || len(sizes) > 22 {
		t.Errorf("%d themes, want 10 to 22", len(sizes))
	}
	for theme, n := range sizes {
		if n[Basic]+n[Common]+n[Rare] < 150 || min(n[Basic], n[Common], n[Rare]) < 10 {
			t.Errorf("%s has %v, want 150 words and 10 of each familiarity", theme, n)
		}
	}
}

func TestFamiliarity(t *testing.T) {
	for word, want := range map[string]Familiarity{"apple": Basic, "butterfly": Basic, "compass": Common, "yurt": Rare, "kaleidoscope": Rare} {
		if e, _ := find(word); e.Familiarity != want {
			t.Errorf("%s is %q, want %s", word, e.Familiarity, want)
		}
	}
}

// WordNet puts an odd sense of some words first: a tiger is "a fierce person".
func TestEverydayWordsHaveTheirEverydaySense(t *testing.T) {
	for _, want := range []struct{ word, theme, inMeaning string }{
		{"banana", "food", "fruit"},
		{"birthday", "", "cake"},
		{"chicken", "animals", "bird"},
		{"child", "", "young"},
		{"chocolate", "food", "cocoa"},
		{"forest", "nature", "trees"},
		{"giraffe", "animals", "neck"},
		{"hammer", "", "tool"},
		{"moon", "space", "Earth"},
		{"planet", "space", "star"},
		{"potassium", "science", "element"},
		{"pronoun", "school", "word"},
		{"rocket", "space", "vehicle"},
		{"science", "school", "experiments"},
		{"scissors", "school", "cutting"},
		{"symmetry", "school", "mirror"},
		{"taco", "food", "tortilla"},
		{"teacher", "jobs", "lessons"},
		{"tiger", "animals", "cat"},
		{"volcano", "nature", "lava"},
		{"whale", "animals", "sea"},
	} {
		e, found := find(want.word)
		switch {
		case !found:
			t.Errorf("%s is missing", want.word)
		case !strings.Contains(e.Meaning, want.inMeaning):
			t.Errorf("%s: meaning %q lacks %q", e.Word, e.Meaning, want.inMeaning)
		case want.theme != "" && !slices.Contains(e.Themes, want.theme):
			t.Errorf("%s: themes %q lack %q", e.Word, e.Themes, want.theme)
		}
	}
}

func TestWordsThatMustNeverBeDrawn(t *testing.T) {
	for kind, list := range map[string]string{
		"asks for the meaning": "help hint",
		"is unsuitable":        "noose gypsy harem ghetto oriental idiot loony hearse bomb bludgeon muff depravity",
		"is dull":              "redundancy administer optimum",
		"is inflected":         "apples walked bigger children taken",
	} {
		for word := range strings.FieldsSeq(list) {
			if _, found := find(word); found {
				t.Errorf("%s is in the list but %s", word, kind)
			}
		}
	}
}

func TestNoticesCreditTheSources(t *testing.T) {
	for _, want := range []string{
		"MODIFIED",
		"WordNet 3.1 Copyright 2011 by Princeton University",
		`THIS SOFTWARE AND DATABASE IS PROVIDED "AS IS"`,
		"Copyright 2000-2011 by Kevin Atkinson",
		"Copyright (c) J Ross Beresford",
		"Copyright 1993, Geoff Kuenning",
	} {
		if !strings.Contains(Notices(), want) {
			t.Errorf("Notices() lacks %q", want)
		}
	}
}

func TestParse(t *testing.T) {
	// A checkout on Windows may end the lines with CRLF.
	got, err := parse("calm\tnot worried\tbasic\r\npalm\ta tree\trare\tbody,plants\r\n" +
		"Peru\tin the Andes\tcommon\t\nassess\tto judge\trare\tdull\nbreak a leg\tgood luck\tcommon\tphrases\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []Entry{
		{Word: "calm", Meaning: "not worried", Familiarity: Basic, Default: true},
		{Word: "palm", Meaning: "a tree", Familiarity: Rare, Themes: []string{"body", "plants"}, Default: true},
		{Word: "Peru", Meaning: "in the Andes", Familiarity: Common, Default: true},
		{Word: "assess", Meaning: "to judge", Familiarity: Rare},
		{Word: "break a leg", Meaning: "good luck", Familiarity: Common, Themes: []string{"phrases"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("parse (-want +got):\n%s", diff)
	}

	if _, err := parse("calm\tnot worried\tbasic\npalm\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("parse of a short row: error %v, want one naming line 2", err)
	}
}
