// Package layout fits text to Discord and to a phone: it escapes, measures
// and clips it, and draws charts.
package layout

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"parlor/games/letters"
)

// BlockWidth is the widest code block that a phone shows whole.
const BlockWidth = 30

// escaper also puts a zero-width space wherever a mention or a link could form.
var escaper = strings.NewReplacer(
	`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "#", `\#`, ">", `\>`,
	"<", "<\u200b", "@", "@\u200b", "/", "\u200b/",
)

// Escape makes a user's text safe to put within a line of a message: it forms no
// Markdown, mention or link. Text wider than width columns is cut short.
func Escape(text string, width int) string { return escaper.Replace(Clip(letters.Tidy(text), width)) }

// EscapeAsTyped is Escape for a hint, in which 10² must stay 10².
func EscapeAsTyped(text string, width int) string {
	return escaper.Replace(Clip(letters.AsTyped(text), width))
}

// Mention returns text that Discord shows as a player's name.
func Mention(player uint64) string { return "<@" + strconv.FormatUint(player, 10) + ">" }

// Columns returns the room that text takes. Marks piled on a letter count too,
// so that it also bounds the text's length.
func Columns(text string) int {
	if n := utf8.RuneCountInString(text); n < len(text) {
		return max(n, uniseg.StringWidth(text))
	}
	return len(text)
}

// Length counts text as Discord does at its strictest: an emoji may be two.
func Length(text string) int {
	n := 0
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// cut splits text after as many whole characters as fit in width.
func cut(text string, width int) (head, tail string) {
	for tail = text; tail != ""; {
		character, rest, _, _ := uniseg.FirstGraphemeClusterInString(tail, -1)
		if width -= Columns(character); width < 0 {
			break
		}
		tail = rest
	}
	return text[:len(text)-len(tail)], tail
}

// Clip cuts text to width columns, with dots if any was lost.
func Clip(text string, width int) string {
	if Columns(text) <= width {
		return text
	}
	head, _ := cut(text, width-2)
	return head + ".."
}

// PhoneLines estimates how many lines a paragraph takes on a phone, outside a card.
func PhoneLines(markdown string) int { return linesOf(markdown, 34) }

// CardLines is PhoneLines for a paragraph inside a card.
func CardLines(markdown string) int { return linesOf(markdown, 28) }

func linesOf(markdown string, width int) int {
	if markdown != "" && len(markdown) <= width {
		return 1 // Most lines are short, and need no measuring.
	}
	return (Columns(strings.ReplaceAll(markdown, "**", "")) + width - 1) / width
}

// CodeBlock fences lines.
func CodeBlock(lines []string) string { return "```\n" + strings.Join(lines, "\n") + "\n```" }

// Relative returns a time that each reader's client counts down to.
func Relative(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }
