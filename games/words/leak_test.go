package words

import (
	"slices"
	"strings"
	"testing"
)

// suffixes are the endings that stems takes off.
var suffixes = strings.Fields(`
	s es ies ed ied ing er ier or est iest e y ly ily al ial ic ical ion tion ation ition
	age ment ness iness ful less ous ious ive able ible ance ence ant ent ity ist ism ize ify ish en ure ary ery th`)

// fillers turn up inside words by chance ("the" in "theater") and tell a player
// nothing.
var fillers = strings.Fields(`a an the and or of to in on at by as is it its be for are was has not that
	you your`)

// irregular lists the families whose stem changes its spelling.
var irregular = [][]string{
	{"long", "length"}, {"strong", "strength"}, {"deep", "depth"}, {"wide", "width"}, {"broad", "breadth"},
	{"high", "height"}, {"hot", "heat"}, {"full", "fill"}, {"food", "feed", "fed"}, {"blood", "bleed"},
	{"sing", "song", "sung"}, {"sell", "sale", "sold"}, {"tell", "tale", "told"}, {"give", "gift", "gave"},
	{"think", "thought"}, {"speak", "speech", "spoke"}, {"choose", "choice", "chose"},
	{"lose", "loss", "lost"}, {"live", "life"}, {"prove", "proof"}, {"fly", "flight"},
	{"see", "sight", "seen"}, {"sit", "seat"}, {"foot", "feet"}, {"tooth", "teeth"}, {"mouse", "mice"},
	{"man", "men"}, {"bear", "birth", "born"}, {"freeze", "frost", "froze"}, {"break", "broke", "breach"},
	{"pride", "proud"}, {"make", "made"}, {"pay", "paid"}, {"hold", "held"}, {"keep", "kept"},
	{"build", "built"}, {"thief", "theft"}, {"young", "youth"}, {"grief", "grieve"}, {"anger", "angry"},
	{"poor", "poverty"}, {"wise", "wisdom"}, {"clear", "clarity", "clarify"}, {"able", "ability"},
	{"obey", "obedience", "obedient"}, {"abound", "abundant"}, {"number", "numeral", "numeric", "numerical"},
	{"receive", "recipient", "receipt"}, {"stable", "stabilize", "stability"}, {"stand", "stance"},
	{"belief", "believe", "believable"}, {"remain", "remnant"}, {"empire", "imperial"},
	{"explain", "explicable"}, {"nose", "nasal"}, {"use", "usable"}, {"sift", "sieve"},
}

// englishLeak returns the first word of meaning that gives away a word of secret,
// its stem or a part of it. It errs towards finding one: a false alarm costs only
// a rewrite.
func englishLeak(secret, meaning string) (string, bool) {
	for _, word := range tokens(secret) {
		if len(word) < 3 || slices.Contains(fillers, word) {
			continue
		}
		wordStems := stems(word)
		for _, token := range tokens(meaning) {
			if len(word) > 3 && strings.Contains(token, word) || !slices.Contains(fillers, token) && related(word, wordStems, token) {
				return token, true
			}
		}
	}
	return "", false
}

func related(word string, wordStems []string, token string) bool {
	const sharedStart = 5 // "decis" of decisive and decision
	if len(word) >= sharedStart && strings.HasPrefix(token, word[:sharedStart]) {
		return true
	}
	tokenStems := stems(token)
	return slices.ContainsFunc(tokenStems, func(stem string) bool {
		return slices.Contains(wordStems, stem) || hasPart(word, stem)
	}) || slices.ContainsFunc(wordStems, func(stem string) bool {
		return len(stem) >= 4 && hasPart(token, stem)
	})
}

// hasPart reports whether part could be a piece of the compound whole. A short
// one counts only at either end.
func hasPart(whole, part string) bool {
	switch {
	case len(part) >= 4:
		return strings.Contains(whole, part)
	case len(part) == 3 || part == "up":
		return strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part)
	default:
		return false
	}
}

// stems returns word and everything that it might be derived from.
func stems(word string) []string {
	found := []string{word}
	for _, suffix := range suffixes {
		stem, ok := strings.CutSuffix(word, suffix)
		if !ok || len(stem) < 2 {
			continue
		}
		found = append(found, stem, stem+"e") // using: use
		if suffix[0] == 'i' && suffix != "ing" {
			found = append(found, stem+"y") // dried: dry
		}
		if last := len(stem) - 1; stem[last] == stem[last-1] {
			found = append(found, stem[:last]) // running: run
		}
	}
	// Every short word would otherwise be related to "the" or "for".
	found = slices.DeleteFunc(found, func(stem string) bool { return slices.Contains(fillers, stem) })
	for _, family := range irregular {
		if slices.ContainsFunc(family, func(form string) bool { return slices.Contains(found, form) }) {
			found = append(found, family...)
		}
	}
	return found
}

func TestNoEnglishMeaningGivesAStemAway(t *testing.T) {
	for _, e := range In("en") {
		if token, found := englishLeak(e.Word, e.Meaning); found {
			t.Errorf("%s: %q gives it away in %q", e.Word, token, e.Meaning)
		}
	}
}

func TestEnglishLeak(t *testing.T) {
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
		{"word of a phrase", "break the ice", "to melt the icy mood", "icy"},
		{"name", "New Zealand", "a land of kiwis", "land"},
		{"filler found by chance", "theater", "the home of plays", ""},
		{"unrelated", "giraffe", "an animal with a long neck", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got, found := englishLeak(tc.word, tc.meaning); got != tc.want || found != (tc.want != "") {
				t.Errorf("englishLeak(%q, %q) = %q, %t; want %q", tc.word, tc.meaning, got, found, tc.want)
			}
		})
	}
}
