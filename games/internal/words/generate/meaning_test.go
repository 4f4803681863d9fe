package main

import (
	"strings"
	"testing"
)

func TestMeaningOf(t *testing.T) {
	for _, tc := range []struct {
		name, word  string
		part        partOfSpeech
		gloss, want string
	}{
		{"examples go", "pond", noun, `a small lake; "the pond froze"`, "a small lake"},
		{"asides go", "coin", noun, "a flat (usually round) piece of money", "a flat piece of money"},
		{"lists go", "tool", noun, "a handy device, e.g. a saw", "a handy device"},
		{"a verb gets its to", "soar", verb, "rise rapidly", "to rise rapidly"},
		{"a later clause stands in", "bravest", adjective, "most brave; least afraid", "least afraid"},
		{"but not for a noun", "teapot", noun, "a pot for tea; made of china", ""},
		{"blocked word", "arrow", noun, "one of several weapons", ""},
		{"markdown", "star", noun, "the sign *", ""},
		{"one word", "glad", adjective, "happy", ""},
		{"too long", "epic", noun, strings.Repeat("very ", 20) + "long", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got, ok := meaningOf(tc.word, sense{part: tc.part, gloss: tc.gloss}, blockList{"weapon": true})
			if got != tc.want || ok != (tc.want != "") {
				t.Errorf("meaningOf(%q, %q) = %q, %t; want %q", tc.word, tc.gloss, got, ok, tc.want)
			}
		})
	}
}
