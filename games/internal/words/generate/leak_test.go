package main

import "testing"

func TestLeak(t *testing.T) {
	for _, tc := range []struct{ name, word, meaning, want string }{
		{"the word itself", "apple", "the fruit of an Apple tree", "apple"},
		{"inside another word", "rain", "water in a drain", "drain"},
		{"first part of a compound", "sunflower", "a plant that follows the sun", "sun"},
		{"last part of a compound", "lifeguard", "someone who guards swimmers", "guards"},
		{"two-letter part", "upkeep", "what holds a house up", "up"},
		{"shared stem", "baker", "someone who is baking", "baking"},
		{"short stem", "usage", "the act of using", "using"},
		{"dropped e", "idly", "in an idle way", "idle"},
		{"y to i", "dried", "made dry", "dry"},
		{"doubled consonant", "runner", "one who is running", "running"},
		{"stem behind a prefix", "unhappy", "without happiness", "happiness"},
		{"long shared start", "decisive", "quick to reach a decision", "decision"},
		{"irregular stem", "strength", "being strong", "strong"},
		{"irregular stem behind a prefix", "disobedient", "not obeying", "obeying"},
		{"filler found by chance", "theater", "the home of plays", ""},
		{"unrelated", "giraffe", "an animal with a long neck", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got, found := leak(tc.word, tc.meaning); got != tc.want || found != (tc.want != "") {
				t.Errorf("leak(%q, %q) = %q, %t; want %q", tc.word, tc.meaning, got, found, tc.want)
			}
		})
	}
}
