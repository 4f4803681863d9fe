// Package typed reads what people type as they mean it: it sees through
// decoration, and knows a few everyday words.
package typed

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"parlor/games/letters"
)

const (
	// wrappers are Markdown and quotes, which may stand at either end.
	wrappers = " *_~|`\"'«»‹›「」『』"
	openers  = wrappers + "¿¡"
	closers  = wrappers + ".,!?。、،؟।॥"
)

var (
	// wordyEmoji are a server's own emoji, and those that would be read as letters.
	wordyEmoji = regexp.MustCompile(`<a?:\w+:\d+>|[™ℹⓂ㊗㊙]\x{fe0f}`)
	// lineMarkup starts a heading, a quote, small print or an item of a list, or is an ellipsis.
	lineMarkup = regexp.MustCompile(`^((#{1,3}|>|>>>|-#|-) |\.{2,})`)
	// lastSmiley is one that follows a space. Alone, ":D" must not be read as D.
	lastSmiley = regexp.MustCompile(` ([:;=]['-]?[()DPpOo3/]+|<3|\^_?\^|[xX]D)$`)
	// bracketed may have lost its closing bracket to a smiley.
	bracketed = regexp.MustCompile(`^\((.*?)\)?$|^\[(.*)\]$`)
)

// Bare returns text without its decoration: Markdown, quotes, emoji, and the
// punctuation that ends a sentence. Digits of any script become 0 to 9.
func Bare(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return !isASCIILetterOrDigit(r) }) {
		return text
	}
	if r, size := utf8.DecodeRuneInString(text); size == len(text) && unicode.Is(unicode.Regional_Indicator, r) {
		return string('A' + r - '🇦') // These are Discord's emoji of letters. Two make a flag.
	}
	text = letters.Tidy(strings.Map(plain, letters.Tidy(wordyEmoji.ReplaceAllString(text, " "))))
	// Decoration nests, as in ||"planet!"|| :)
	const deepest = 8
	for depth, before := 0, ""; depth < deepest && text != before; depth++ {
		before = text
		text = strings.TrimRight(strings.TrimLeft(lineMarkup.ReplaceAllString(text, ""), openers), closers)
		if text = lastSmiley.ReplaceAllString(text, ""); text == before {
			text = bracketed.ReplaceAllString(text, "$1$2")
		}
	}
	return text
}

func isASCIILetterOrDigit(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// plain blanks an emoji, and turns a digit into its ASCII form.
func plain(r rune) rune {
	const keycap = '\u20e3'
	switch {
	case r <= unicode.MaxASCII:
		return r
	case r == keycap:
		return -1
	case unicode.In(r, unicode.So, unicode.Sk, unicode.Sm) || r >= '\U0001f000' && r <= '\U0001faff':
		return ' ' // The range also holds emoji that are newer than Go's tables.
	case unicode.IsDigit(r):
		// Unicode keeps each script's digits together, from zero.
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	}
	return r
}
