package main

import (
	"maps"
	"os"
	"slices"
	"testing"

	"parlor/games/internal/words"
)

// These tests hold the committed list to the generator's rules and review
// files. They need neither SCOWL nor WordNet.

func committedReview(t *testing.T) review {
	t.Helper()
	rev, err := readReview(os.DirFS("."))
	if err != nil {
		t.Fatal(err)
	}
	return rev
}

func TestNoMeaningGivesItsWordAway(t *testing.T) {
	for _, e := range words.All() {
		if token, found := leak(e.Word, e.Meaning); found {
			t.Errorf("%s: %q gives it away in %q", e.Word, token, e.Meaning)
		}
	}
}

func TestNothingBlockedIsDrawnOrShown(t *testing.T) {
	rev := committedReview(t)
	for _, e := range words.All() {
		if rev.omit[e.Word] {
			t.Errorf("%s is in omit.txt", e.Word)
		}
		for _, token := range append(tokens(e.Meaning), e.Word) {
			if rev.block.has(token) {
				t.Errorf("%s: %q is blocked", e.Word, token)
			}
		}
	}
}

func TestListIsUpToDateWithTheReview(t *testing.T) {
	rev := committedReview(t)
	meanings := make(map[string]string)
	themes := make(map[string][]string)
	for _, e := range words.All() {
		meanings[e.Word] = e.Meaning
		if len(e.Themes) > 0 {
			themes[e.Word] = e.Themes
		}
	}
	for _, own := range []map[string]string{rev.allow, rev.override} {
		for word, want := range own {
			if meanings[word] != want {
				t.Errorf("%s means %q, want %q; regenerate words.tsv", word, meanings[word], want)
			}
		}
	}
	if !maps.EqualFunc(themes, rev.themes, slices.Equal) {
		t.Error("the themes differ from themes.tsv; regenerate words.tsv")
	}
}
