package words

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
	long := make(map[Difficulty]int)
	for _, e := range In("en") {
		if e.Default && len(e.Word) >= 7 {
			long[e.Difficulty]++
		}
	}
	if n := long[Easy] + long[Medium] + long[Hard]; n < 2800 {
		t.Errorf("%d words of 7 letters or more, want at least 2800", n)
	}
	for _, d := range []Difficulty{Easy, Medium, Hard} {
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
	sizes := make(map[string]map[Difficulty]int)
	for _, e := range In("en") {
		for _, theme := range e.Themes {
			if sizes[theme] == nil {
				sizes[theme] = make(map[Difficulty]int)
			}
			sizes[theme][e.Difficulty]++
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
		if n[Easy]+n[Medium]+n[Hard] < 150 || min(n[Easy], n[Medium], n[Hard]) < 10 {
			t.Errorf("%s has %v, want 150 words and 10 of each difficulty", theme, n)
		}
	}
}

func TestDifficultyIsFamiliarity(t *testing.T) {
	for word, want := range map[string]Difficulty{"apple": Easy, "butterfly": Easy, "compass": Medium, "yurt": Hard, "kaleidoscope": Hard} {
		if e, _ := find(word); e.Difficulty != want {
			t.Errorf("%s is %q, want %s", word, e.Difficulty, want)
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
		{"rocket", "space", "vehicle"},
		{"scissors", "school", "cutting"},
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
	got, err := parse("calm\tnot worried\teasy\r\npalm\ta tree\thard\tbody,plants\r\n" +
		"Peru\tin the Andes\tmedium\t\nassess\tto judge\thard\tdull\nbreak a leg\tgood luck\tmedium\tphrases\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []Entry{
		{Word: "calm", Meaning: "not worried", Difficulty: Easy, Default: true},
		{Word: "palm", Meaning: "a tree", Difficulty: Hard, Themes: []string{"body", "plants"}, Default: true},
		{Word: "Peru", Meaning: "in the Andes", Difficulty: Medium, Default: true},
		{Word: "assess", Meaning: "to judge", Difficulty: Hard},
		{Word: "break a leg", Meaning: "good luck", Difficulty: Medium, Themes: []string{"phrases"}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("parse (-want +got):\n%s", diff)
	}

	if _, err := parse("calm\tnot worried\teasy\npalm\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("parse of a short row: error %v, want one naming line 2", err)
	}
}
