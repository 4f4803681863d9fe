package pack

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/letters"
	"parlor/games/text"
)

var (
	errShort     = text.New("pack.word.short").Err()
	errNoLetter  = text.New("pack.word.no_letter").Err()
	errLong      = text.New("pack.word.long").Err()
	errReserved  = text.New("pack.word.reserved").Err()
	errLink      = text.New("pack.word.link").Err()
	errCharacter = text.New("pack.word.character").Err()
	errLost      = text.New("pack.word.lost").Err()
)

// maxCellRunes allows any real syllable, but not a tower of accents.
const maxCellRunes = 8

var link = regexp.MustCompile(`(?i)://|\bwww\.|\w\.(com|net|org|edu|gov|gg|io|xyz|ly|tv|ru)\b|\w\.[a-z]{2,}/`)

// CheckWord returns a *text.Error that says why word cannot be a secret once it
// is tidy, or nil if it can. It does not consult the filter.
func CheckWord(word string) error { return checkLetters(word, 2) }

// checkLetters is CheckWord for a word that needs at least so many letters.
func checkLetters(word string, fewest int) error {
	word = letters.Tidy(word)
	if utf8.RuneCountInString(word) > MaxWordLength*maxCellRunes {
		return errLong
	}
	cells := letters.Alphabet("").Spell(word)
	keys := letters.Keys(word)
	switch spelling := strings.Join(keys, ""); {
	case len(cells) > MaxWordLength:
		return errLong
	case link.MatchString(word):
		return errLink
	case strings.ContainsRune(word, utf8.RuneError) || len(keys) == 0 && strings.Contains(word, "??"):
		return errLost
	case strings.ContainsFunc(word, isForbidden) || slices.ContainsFunc(cells, isOverloaded):
		return errCharacter
	case len(keys) == 0 && fewest == 1:
		return errNoLetter
	case len(keys) < fewest:
		return errShort
	case spelling == "HELP" || spelling == "HINT":
		return errReserved
	}
	return nil
}

// isForbidden also rules out the punctuation that is markup, a blank on the
// board, or an emoji.
func isForbidden(r rune) bool {
	return strings.ContainsRune(`_\@*#[]{}〰〽`, r) ||
		r != ' ' && !unicode.In(r, unicode.L, unicode.Mn, unicode.Mc, unicode.Nd, unicode.P)
}

func isOverloaded(cell letters.Cell) bool {
	return utf8.RuneCountInString(cell.Shown) > maxCellRunes
}

// GivesAway reports whether hint contains word, whatever the case, accents,
// spacing and punctuation. A word of under five letters must stand alone or have
// a plain ending, so that "a large plant" is a fair hint for "ant".
func GivesAway(word, hint string) bool {
	secret, words := identity(word), wordsOf(hint)
	rest := strings.Join(words, "")
	if secret == "" || !strings.Contains(rest, secret) {
		return false
	}
	if strings.ContainsFunc(secret, isUnspaced) {
		return true
	}
	long := utf8.RuneCountInString(secret) >= 5
	for i, w := range words {
		if long && strings.Contains(w, secret) || strings.HasPrefix(rest, secret) && endsWell(words[i:], len(secret), long) {
			return true
		}
		rest = rest[len(w):]
	}
	return false
}

// endsWell reports whether a match of so many bytes, from the start of words,
// stops at the end of one of them or just before its ending.
func endsWell(words []string, length int, long bool) bool {
	for length > len(words[0]) {
		length -= len(words[0])
		words = words[1:]
	}
	ending := words[0][length:]
	return slices.Contains([]string{"", "S", "ES", "ED", "ING"}, ending) || long && length >= 3
}

// isUnspaced reports whether r is of a script in which words run together.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// identity returns the letters and digits of s, folded.
func identity(s string) string { return strings.Join(wordsOf(s), "") }

// wordsOf returns the folded runs of letters and digits in s.
func wordsOf(s string) []string { return strings.FieldsFunc(letters.Fold(s), isBetweenWords) }

func isBetweenWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}
