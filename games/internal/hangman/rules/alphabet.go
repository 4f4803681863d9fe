package rules

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"parlor/games/internal/letters"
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

// Alphabet returns the letters to offer for a word drawn from a list: a known
// alphabet that covers the list, or else the list's own letters if they fit, or
// else a known alphabet that covers the word. It is empty if none will do. It is
// never made from the word alone, which would give the word away.
func Alphabet(word string, list []string) string {
	if len(list) > 1 {
		used := map[string]bool{}
		for _, text := range list {
			for _, letter := range letters.Keys(text) {
				used[letter] = true
			}
		}
		own := slices.Sorted(maps.Keys(used))
		if known := covering(own); known != "" {
			return known
		}
		// A letter of several runes, such as कि, has no place in the string.
		if joined := strings.Join(own, ""); len(own) <= MaxAlphabet && utf8.RuneCountInString(joined) == len(own) {
			return joined
		}
	}
	return covering(letters.Keys(word))
}

func covering(needed []string) string {
	for _, alphabet := range alphabets {
		if !slices.ContainsFunc(needed, func(letter string) bool { return !strings.Contains(alphabet, letter) }) {
			return alphabet
		}
	}
	return ""
}
