package letters

import (
	"regexp"
	"strings"
)

// pictograph leaves out the emoji that look like letters, such as 🅰 and 🇦.
const pictograph = `[©®\x{2194}-\x{21aa}\x{231a}-\x{2328}\x{23cf}-\x{23ff}\x{25aa}-\x{27bf}\x{2934}\x{2935}\x{2b05}-\x{2b55}\x{1f300}-\x{1faff}]`

// composedEmoji matches an emoji that needs an invisible character. Tags could
// spell any text unseen, so only those of real flags count.
var composedEmoji = regexp.MustCompile(strings.Join([]string{
	pictograph + `\x{fe0f}?(\x{200d}` + pictograph + `\x{fe0f}?)+`, // joined
	pictograph + `\x{fe0f}`,   // in colour
	`[0-9#*]\x{fe0f}\x{20e3}`, // a keycap
	flag("gbeng"), flag("gbsct"), flag("gbwls"),
}, "|"))

const endOfTags = "\U000e007f"

func flag(region string) string {
	const firstTag = 0xe0000
	return "🏴" + strings.Map(func(r rune) rune { return firstTag + r }, region) + endOfTags
}

// findEmoji returns where each composed emoji starts and ends.
func findEmoji(text string) [][]int {
	if isPlainASCII(text) || !strings.ContainsAny(text, "\u200d\ufe0f"+endOfTags) {
		return nil
	}
	return composedEmoji.FindAllStringIndex(text, -1)
}
