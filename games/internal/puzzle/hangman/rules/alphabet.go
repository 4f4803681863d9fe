package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/letters"
)

// MaxAlphabet is the most letters that can be on offer: two menus of 25.
const MaxAlphabet = 50

// alphabets are tried in order. They are spelled as package letters folds them.
var alphabets = []string{
	"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
	"АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ",  // Russian and Bulgarian
	"АБВГҐДЕЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЬЮЯ", // Ukrainian
	"АБВГДЂЕЖЗИЈКЛЉМНЊОПРСТЋУФХЦЧЏШ",    // Serbian
	"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
	"אבגדהוזחטיכלמנסעפצקרשת",
	"ءؤئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي",
}

// sampled is how many words of a list are enough to tell its alphabet.
const sampled = 32

// Alphabet returns a known alphabet that covers a word, or "" if none does. It is
// never made of the word's own letters, which would give the word away.
func Alphabet(word string) string { return covering(letters.Keys(word)) }

// Covers reports whether a word can be played with an alphabet.
func Covers(alphabet, word string) bool {
	g := Classic(Word{Text: word, Alphabet: alphabet})
	return alphabet != "" && !slices.ContainsFunc(g.hidden, func(letter string) bool { return !g.offers(letter) })
}

// ListAlphabet returns the letters to offer for a word drawn from a list of that
// size: a known alphabet that covers it and a sample of the list, or else the list's
// own letters if they fit, or else its Alphabet.
func ListAlphabet(word string, size int, at func(i int) string) string {
	if size < 2 {
		return Alphabet(word)
	}
	var sample strings.Builder
	for i := range min(size, sampled) {
		sample.WriteString(at(i * size / min(size, sampled)))
	}
	// Folding is slow, so each character is folded once.
	characters := slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToUpper(sample.String() + word)))))
	if known := covering(letters.Keys(strings.Join(strings.Split(string(characters), ""), " "))); known != "" {
		return known
	}
	return cmp.Or(ownLetters(size, at), Alphabet(word))
}

// ownLetters returns "" if the letters of a list are more than MaxAlphabet.
func ownLetters(size int, at func(i int) string) string {
	var own []string
	// seen saves folding most words. It ends after kana, the last script with few letters.
	var seen [0x3100]bool
	for i := range size {
		// A mark may make a new letter of a character that has been seen.
		if !strings.ContainsFunc(at(i), func(r rune) bool { return int(r) >= len(seen) || !seen[r] }) {
			continue
		}
		for _, r := range at(i) {
			if int(r) < len(seen) {
				seen[r] = !unicode.IsMark(r)
			}
		}
		for _, letter := range letters.Keys(at(i)) {
			if !slices.Contains(own, letter) {
				own = append(own, letter)
			}
			// A letter of several runes, such as कि, has no place in the string.
			if len(own) > MaxAlphabet || utf8.RuneCountInString(letter) > 1 {
				return ""
			}
		}
	}
	slices.Sort(own)
	return strings.Join(own, "")
}

func covering(needed []string) string {
	for _, alphabet := range alphabets {
		if !slices.ContainsFunc(needed, func(letter string) bool { return !strings.Contains(alphabet, letter) }) {
			return alphabet
		}
	}
	return ""
}
