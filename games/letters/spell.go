package letters

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Spell is Split for a board. Each cell keeps its spelling, and its Key holds all
// the letters that it is made of: AE for Æ, ㅎㅏㄴ for 한, क and ि for कि. So a
// letter is in a cell if the cell's Key contains the letter's.
func (a Alphabet) Spell(text string) []Cell {
	cells := a.split(text, wholeVowels, a.lettersIn)
	for i, cell := range cells {
		// A Korean letter on its own is normalized to a form that is meant for syllables.
		if first, _ := utf8.DecodeRuneInString(cell.Shown); first >= firstInitial && first < firstFinal+rune(len(finals)) {
			cells[i].Shown = cell.Key
		}
	}
	return cells
}

// wholeVowels restores the Thai and Lao vowel am, which normalizing takes apart.
var wholeVowels = strings.NewReplacer("\u0e4d\u0e32", "\u0e33", "\u0ecd\u0eb2", "\u0eb3")

// Name returns what to call the guess that a cell makes: E for É, but Æ and 한 as they are.
func (c Cell) Name() string {
	if first, size := utf8.DecodeRuneInString(c.Key); size == len(c.Key) && unicode.In(first, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hebrew) {
		return c.Key
	}
	return c.Shown
}

// arabicForms joins the letters that Persian, Urdu and Arabic keyboards type differently.
var arabicForms = strings.NewReplacer(
	"\u06cc", "\u064a", "\u0649", "\u064a", // yeh
	"\u06a9", "\u0643", // kaf
	"\u06c1", "\u0647", "\u06c0", "\u0647", // heh
)

// signScripts write vowels and tones as marks, which their readers count as letters.
var signScripts = []*unicode.RangeTable{
	unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil, unicode.Telugu,
	unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Thai, unicode.Lao, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
}

func (a Alphabet) lettersIn(shown string) string {
	first, size := utf8.DecodeRuneInString(shown)
	switch own := a.own(shown); {
	case first < utf8.RuneSelf:
		return key(shown)
	case own != "":
		return own
	case unicode.Is(unicode.Latin, first) && ligatures.Replace(shown[:size]) != shown[:size]:
		return ligatures.Replace(shown[:size])
	case unicode.In(first, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic):
		return arabicForms.Replace(key(shown))
	case !unicode.IsLetter(first) && (!unicode.IsMark(first) || !unicode.In(first, signScripts...)):
		return ""
	}
	var parts strings.Builder
	for _, r := range norm.NFD.String(shown) {
		parts.WriteString(asTyped(r))
	}
	return parts.String()
}

// The parts of a Korean syllable, in Unicode's order, as they are typed.
const firstInitial, firstVowel, firstFinal = '\u1100', '\u1161', '\u11a8'

var (
	initials = strings.Fields("ㄱ ㄲ ㄴ ㄷ ㄸ ㄹ ㅁ ㅂ ㅃ ㅅ ㅆ ㅇ ㅈ ㅉ ㅊ ㅋ ㅌ ㅍ ㅎ")
	vowels   = strings.Fields("ㅏ ㅐ ㅑ ㅒ ㅓ ㅔ ㅕ ㅖ ㅗ ㅗㅏ ㅗㅐ ㅗㅣ ㅛ ㅜ ㅜㅓ ㅜㅔ ㅜㅣ ㅠ ㅡ ㅡㅣ ㅣ")
	finals   = strings.Fields("ㄱ ㄲ ㄱㅅ ㄴ ㄴㅈ ㄴㅎ ㄷ ㄹ ㄹㄱ ㄹㅁ ㄹㅂ ㄹㅅ ㄹㅌ ㄹㅍ ㄹㅎ ㅁ ㅂ ㅂㅅ ㅅ ㅆ ㅇ ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ")
)

// asTyped returns the letters that a part of a character stands for.
func asTyped(r rune) string {
	const smallKana, katakanaOffset = "ぁぃぅぇぉっゃゅょゎ", 'ア' - 'あ'
	if r >= 'ァ' && r <= 'ヶ' {
		r -= katakanaOffset
	}
	switch {
	case strings.ContainsRune(smallKana, r):
		return string(r + 1) // Each is followed by its full size.
	case r >= firstInitial && r < firstInitial+rune(len(initials)):
		return initials[r-firstInitial]
	case r >= firstVowel && r < firstVowel+rune(len(vowels)):
		return vowels[r-firstVowel]
	case r >= firstFinal && r < firstFinal+rune(len(finals)):
		return finals[r-firstFinal]
	case r == '\u111a': // ㅀ and ㅄ normalize to initials that are no longer used.
		return "ㄹㅎ"
	case r == '\u1121':
		return "ㅂㅅ"
	}
	return string(r)
}
