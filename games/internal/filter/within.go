package filter

import "strings"

const (
	// shortestWithin is the shortest entry that counts among any other letters.
	shortestWithin = 4
	// shortestPadded is the shortest entry that counts among padding.
	shortestPadded = 3
)

// hiddenIn reports whether an entry stands inside a word, and not by chance. It is by
// chance if it lies in a fragment of innocent words, unless all the rest is padding.
func (p *phrases) hiddenIn(word string, fragments, fillers []string) bool {
	for start := range len(word) {
		for end := start + shortestPadded; end <= len(word); end++ {
			switch {
			case !p.set[word[start:end]]:
			case isPadding(word[:start], fillers) && isPadding(word[end:], fillers):
				return true
			case end-start >= shortestWithin && !liesInAny(word, start, end, fragments):
				return true
			}
		}
	}
	return false
}

// liesInAny reports whether one of the fragments stands in word and covers
// word[start:end], but for the S of a plural.
func liesInAny(word string, start, end int, fragments []string) bool {
	end = start + len(strings.TrimSuffix(word[start:end], "S"))
	for _, fragment := range fragments {
		for at := max(0, end-len(fragment)); at <= start; at++ {
			if strings.HasPrefix(word[at:], fragment) {
				return true
			}
		}
	}
	return false
}

// isPadding reports whether text is nothing but fillers and repeated letters.
func isPadding(text string, fillers []string) bool {
	for text != "" {
		length := len(text) - len(strings.TrimLeft(text, text[:1]))
		if length == 1 || length == 2 && strings.ContainsAny(text[:1], "EO") { // "Cuckoo" is not padded.
			length = 0
		}
		for _, filler := range fillers {
			if strings.HasPrefix(text, filler) {
				length = max(length, len(filler))
			}
		}
		if length == 0 {
			return false
		}
		text = text[length:]
	}
	return true
}
