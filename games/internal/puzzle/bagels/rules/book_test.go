package rules

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"
)

var rebuild = flag.Bool("rebuild", false, "search for the book's plans again, and write book.tsv")

// openings returns each set of secrets that the book must have, the smallest first.
func openings(level Level) (sets [][]int) {
	const deepest = 3
	quickToSearch := map[Level]int{InOrder: 60, Unordered: 28}[level]
	s, seen := newSearch(level), map[uint64]bool{}
	var visit func(guesses []int, groups [][]int)
	visit = func(guesses []int, groups [][]int) {
		groups = slices.DeleteFunc(groups, func(group []int) bool { return len(group) <= quickToSearch })
		for _, group := range groups {
			if !seen[fingerprint(group)] {
				sets, seen[fingerprint(group)] = append(sets, group), true
			}
		}
		for _, guess := range level.numbers() {
			if next := append(slices.Clip(guesses), guess); len(next) <= deepest && slices.Equal(level.lowestRenaming(next).all(next), next) {
				var left [][]int
				for _, group := range groups {
					left = append(left, s.split(group, guess)...)
				}
				visit(next, left)
			}
		}
	}
	visit(nil, [][]int{level.numbers()})
	slices.SortStableFunc(sets, func(a, b []int) int { return len(a) - len(b) })
	return sets
}

// The whole book takes a second to search for, so only a sample is checked.
func TestTheBook(t *testing.T) {
	const sampled = 20
	var file []byte
	for _, level := range []Level{InOrder, Unordered} {
		s := newSearch(level)
		s.book = nil
		for i, possible := range openings(level) {
			key := fingerprint(possible)
			p, has := books()[level][key]
			switch {
			case *rebuild:
				p = s.solve(possible, noLimit)
			case !has, i%sampled == 0 && s.solve(possible, noLimit).total != p.total:
				t.Fatalf("level %d has the plan %+v for %v; run go generate", level, p, possible)
			}
			file = fmt.Appendf(file, bookRow, level, key, p.guess, p.total)
		}
	}
	if *rebuild {
		if err := os.WriteFile("book.tsv", file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
