package letters

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Alphabet is the capitals that a game is played with. A Latin letter that it
// holds, such as Ñ or Æ, is a letter of its own, and any other folds as usual. One
// that holds İ has Turkish capitals. With the zero Alphabet every letter folds.
type Alphabet string

func (a Alphabet) isTurkish() bool { return strings.ContainsRune(string(a), 'İ') }

func (a Alphabet) capitals(text string) string {
	if a.isTurkish() {
		return strings.ToUpperSpecial(unicode.TurkishCase, text)
	}
	return strings.ToUpper(text)
}

func (a Alphabet) isGerman() bool { return strings.Contains(string(a), "ÄÖÜ") }

var (
	toUmlauts   = strings.NewReplacer("AE", "Ä", "OE", "Ö", "UE", "Ü")
	fromUmlauts = strings.NewReplacer("Ä", "AE", "Ö", "OE", "Ü", "UE")
)

// WithUmlauts reads AE, OE and UE in folded text as Ä, Ö and Ü, if the alphabet is
// German. That is how they are typed on a keyboard that lacks them.
func (a Alphabet) WithUmlauts(folded string) string {
	if !a.isGerman() {
		return folded
	}
	return toUmlauts.Replace(folded)
}

// WithoutUmlauts does the reverse of WithUmlauts.
func (a Alphabet) WithoutUmlauts(folded string) string {
	if !a.isGerman() {
		return folded
	}
	return fromUmlauts.Replace(folded)
}

// own returns the letter of a capital that must not fold, or "".
func (a Alphabet) own(shown string) string {
	switch first, size := utf8.DecodeRuneInString(shown); {
	case first < utf8.RuneSelf || !unicode.Is(unicode.Latin, first):
	case strings.ContainsRune(string(a), first):
		return shown[:size]
	case first == 'Î' && a.isTurkish(): // The circumflex stands in place of the dot.
		return "İ"
	}
	return ""
}

// Fold is the package's Fold, but it keeps the alphabet's own letters.
func (a Alphabet) Fold(text string) string {
	var folded strings.Builder
	for _, cell := range a.Spell(text) {
		switch {
		case cell.Key == "":
			folded.WriteString(cell.Shown)
		case a.own(cell.Shown) != "":
			folded.WriteString(cell.Key)
		default:
			folded.WriteString(Fold(cell.Shown))
		}
	}
	return folded.String()
}
