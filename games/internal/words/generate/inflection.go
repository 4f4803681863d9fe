package main

import "strings"

// endings pairs each regular inflection with what it replaces.
var endings = []struct{ inflected, base string }{
	{"s", ""}, {"es", ""}, {"ies", "y"},
	{"ed", ""}, {"ed", "e"}, {"ied", "y"},
	{"ing", ""}, {"ing", "e"}, {"ying", "ie"},
	{"est", ""}, {"est", "e"}, {"iest", "y"}, {"ier", "y"},
}

// baseForms returns the words of which word could be a regular inflection. It
// goes by spelling alone, so most are not words at all.
func baseForms(word string) []string {
	var bases []string
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending.inflected)
		if !ok || len(stem+ending.base) < 3 || strings.HasSuffix(word, "ss") {
			continue
		}
		bases = append(bases, stem+ending.base)
		if last := len(stem) - 1; ending.base == "" && stem[last] == stem[last-1] {
			bases = append(bases, stem[:last]) // stopped: stop
		}
	}
	return bases
}
