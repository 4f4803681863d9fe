package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlor/games/internal/words"
)

func TestNaiveMisses(t *testing.T) {
	for word, want := range map[string]int{"tate": 0, "note": 2, "jazz": 23} {
		if got := naiveMisses(word); got != want {
			t.Errorf("naiveMisses(%q) = %d, want %d", word, got, want)
		}
	}
}

func TestSolverMisses(t *testing.T) {
	// Once _ILL is showing, the solver can only try H, M and B in turn.
	got := solverMisses([]string{"bill", "hill", "mill", "hill", "jazz", "alone"})
	want := map[string]int{"hill": 0, "mill": 1, "bill": 2, "jazz": 1, "alone": 0}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("solverMisses (-want +got):\n%s", diff)
	}
}

func TestDifficulty(t *testing.T) {
	for _, tc := range []struct {
		solver, naive, level int
		want                 words.Difficulty
	}{
		{1, 11, levelCommon, words.Easy},
		{1, 12, levelCommon, words.Medium},
		{1, 11, levelFamiliar, words.Medium},
		{3, 11, levelFamiliar, words.Medium},
		{3, 12, levelFamiliar, words.Hard},
		{3, 9, levelKnown, words.Hard},
	} {
		if got := difficulty(tc.solver, tc.naive, tc.level); got != tc.want {
			t.Errorf("difficulty(%d, %d, %d) = %s, want %s", tc.solver, tc.naive, tc.level, got, tc.want)
		}
	}
}
