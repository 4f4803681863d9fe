// Package letters decides when two pieces of text are the same guess. Case,
// accents, width and the shape of a quote make no difference, in any script,
// unless an [Alphabet] counts an accented letter as one of its own.
package letters

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// A Cell is one position of a word on the board.
type Cell struct {
	// Shown is the capital that the board displays, accents kept.
	Shown string
	// Key is the guess that reveals the cell. It is empty for spaces, digits
	// and punctuation, which show from the start.
	Key string
}

var typography = strings.NewReplacer(
	"‘", "'", "’", "'", "ʼ", "'", "´", "'", "“", `"`, "”", `"`, "„", `"`,
	"‚", "'", "‛", "'", "′", "'", "ʻ", "'", "‟", `"`, "″", `"`, "‒", "-", "―", "-",
	"‐", "-", "‑", "-", "–", "-", "—", "-", "−", "-",
)

// ligatures are compared as the letters that they join.
var ligatures = strings.NewReplacer("ß", "SS", "ẞ", "SS", "Æ", "AE", "Œ", "OE", "Þ", "TH", "Ǣ", "AE", "Ǽ", "AE")

// bare holds the accented capitals that Unicode does not decompose for us, and
// the forms that their writers count as one letter with another.
var bare = map[rune]rune{
	'Ø': 'O', 'Ł': 'L', 'Đ': 'D', 'Ð': 'D', 'Ħ': 'H', 'Ŧ': 'T',
	'Ё': 'Е', 'Ѐ': 'Е', 'Ѝ': 'И',
	// Hebrew's final forms, and Arabic's alef with a mark, escaped so that they do not reorder.
	'\u05da': '\u05db', '\u05dd': '\u05de', '\u05df': '\u05e0', '\u05e3': '\u05e4', '\u05e5': '\u05e6',
	'\u0622': '\u0627', '\u0623': '\u0627', '\u0625': '\u0627',
}

// Tidy returns text on one line, with single spaces, straight quotes, ordinary
// widths and nothing invisible, apart from what holds an emoji together. Case and
// accents are kept.
func Tidy(text string) string { return wholeVowels.Replace(oneLine(text, normalize)) }

// AsTyped returns text on one line, with single spaces and nothing invisible, and
// otherwise unchanged. Tidy would turn 10² into 102.
func AsTyped(text string) string {
	return oneLine(text, func(s string) string { return norm.NFC.String(strings.Map(dropInvisible, strings.ToValidUTF8(s, ""))) })
}

// oneLine cleans what stands between the emoji of text.
func oneLine(text string, clean func(string) string) string {
	var tidy strings.Builder
	end := 0
	for _, emoji := range findEmoji(text) {
		tidy.WriteString(clean(text[end:emoji[0]]) + text[emoji[0]:emoji[1]])
		end = emoji[1]
	}
	return singleSpace(tidy.String() + clean(text[end:]))
}

func singleSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// normalize drops every invisible character, even in an emoji.
func normalize(text string) string {
	// Normalizing may uncover a stroke to drop, and dropping it may leave accents to
	// normalize. Only a contrived heap of accents needs more passes than these.
	const passes = 4
	for pass, before := 0, ""; pass < passes && text != before && !isPlainASCII(text); pass++ {
		before = text
		text = strings.Map(dropInvisible, strings.ToValidUTF8(text, ""))
		text = strings.Map(dropInvisible, typography.Replace(norm.NFKC.String(typography.Replace(text))))
	}
	return text
}

const (
	blankBraille = '\u2800'
	arabicStroke = '\u0640' // It stretches a word and is no letter, whatever Unicode says.
)

func dropInvisible(r rune) rune {
	switch {
	case r >= ' ' && r <= '~':
		return r
	case unicode.IsSpace(r) || r == blankBraille:
		return ' '
	case r == arabicStroke:
		return -1
	case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

// Split returns the positions of text, after Tidy and with nothing invisible left,
// so that no joiner can make two texts compare as different.
func Split(text string) []Cell { return Alphabet("").split(text, ligatures, key) }

// split respells text, and gives each of its characters a key.
func (a Alphabet) split(text string, respell *strings.Replacer, key func(shown string) string) []Cell {
	text = a.capitals(singleSpace(normalize(text)))
	ascii := isPlainASCII(text)
	if !ascii {
		text = respell.Replace(text)
	}
	cells := make([]Cell, 0, utf8.RuneCountInString(text))
	for text != "" {
		shown := text[:1]
		// Only a character beyond ASCII can join another.
		if !ascii && !isPlainASCII(text[:min(2, len(text))]) {
			shown, _, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
		}
		cells = append(cells, Cell{Shown: shown, Key: key(shown)})
		text = text[len(shown):]
	}
	return cells
}

// key drops accents only in scripts where a mark decorates a letter. Elsewhere
// (й, が, कि) the mark makes another letter.
func key(shown string) string {
	first, size := utf8.DecodeRuneInString(shown)
	switch {
	case !unicode.IsLetter(first):
		return ""
	case first < utf8.RuneSelf:
		return shown[:size]
	case unicode.In(first, unicode.Latin, unicode.Greek):
		first, _ = utf8.DecodeRuneInString(norm.NFD.String(shown))
		first = unicode.ToUpper(first)
	case !unicode.In(first, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic):
		return shown
	}
	if plain, ok := bare[first]; ok {
		first = plain
	}
	return string(first)
}

// Fold returns the form in which texts are compared: "Don’t  Café" becomes
// "DON'T CAFE".
func Fold(text string) string {
	if isPlainASCII(text) {
		return strings.ToUpper(Tidy(text))
	}
	var folded strings.Builder
	for _, cell := range Split(text) {
		if cell.Key != "" {
			folded.WriteString(cell.Key)
		} else {
			folded.WriteString(cell.Shown)
		}
	}
	return folded.String()
}

// Keys returns the letters of text in order, folded, and nothing else of it.
func Keys(text string) []string {
	var keys []string
	for _, cell := range Split(text) {
		if cell.Key != "" {
			keys = append(keys, cell.Key)
		}
	}
	return keys
}

func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}
