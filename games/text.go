package games

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"parlor/games/internal/letters"
)

const (
	// blockWidth is the widest code block that a phone shows whole.
	blockWidth = 30
	// nameWidth keeps a name and what it did on one line of a phone.
	nameWidth = 20
)

// escaper also puts a zero-width space wherever a mention or a link could form.
var escaper = strings.NewReplacer(
	`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "]", `\]`, "#", `\#`, ">", `\>`,
	"<", "<\u200b", "@", "@\u200b", "/", "\u200b/",
)

// Escape makes a user's text safe to put within a line of a message: it forms no
// Markdown, mention or link. Text wider than width columns is cut short.
func Escape(text string, width int) string { return escaper.Replace(clip(letters.Tidy(text), width)) }

// boldName returns a player's name, safe to put in text. A player whose name is
// not known yet is mentioned instead.
func boldName(player Player) string {
	name := Escape(player.Name, nameWidth)
	switch {
	case name != "":
		return "**" + name + "**"
	case player.ID != 0:
		return mention(player.ID)
	}
	return "**Someone**"
}

func mention(player uint64) string { return "<@" + strconv.FormatUint(player, 10) + ">" }

// label returns a player's name in plain ASCII, for a code block, or the
// fallback if too little of it would be left.
func label(player Player, width int, fallback string) string {
	plain := strings.Map(func(r rune) rune {
		if r > '~' || strings.ContainsRune("`<@/", r) {
			return -1
		}
		return r
	}, letters.Tidy(player.Name))
	if plain = strings.TrimSpace(plain); 2*len(plain) <= utf8.RuneCountInString(player.Name) {
		return fallback
	}
	return clip(plain, width)
}

// columns returns the room that text takes. Marks piled on a letter count too,
// so that it also bounds the text's length.
func columns(text string) int {
	if n := utf8.RuneCountInString(text); n < len(text) {
		return max(n, uniseg.StringWidth(text))
	}
	return len(text)
}

// length counts text as Discord does at its strictest: an emoji may be two.
func length(text string) int {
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
		if width -= columns(character); width < 0 {
			break
		}
		tail = rest
	}
	return text[:len(text)-len(tail)], tail
}

func clip(text string, width int) string {
	if columns(text) <= width {
		return text
	}
	head, _ := cut(text, width-2)
	return head + ".."
}

// wrap breaks text into lines that fit a code block, at spaces where it can.
func wrap(text string) []string {
	var lines []string
	for columns(text) > blockWidth {
		head, tail := cut(text, blockWidth)
		if head == "" {
			break
		}
		if space := strings.LastIndexByte(head, ' '); space > 0 && !strings.HasPrefix(tail, " ") {
			head, tail = head[:space], text[space:]
		}
		lines = append(lines, strings.TrimRight(head, " "))
		text = strings.TrimLeft(tail, " ")
	}
	return append(lines, text)
}

func codeBlock(language string, lines []string) string {
	return "```" + language + "\n" + strings.Join(lines, "\n") + "\n```"
}

// relative returns a time that each reader's client counts down to.
func relative(t time.Time) string { return "<t:" + strconv.FormatInt(t.Unix(), 10) + ":R>" }

// count returns a number with its noun: "1 life", "2 lives".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// list joins as many items as fit in room, and counts the rest.
func list(items []string, room int) string {
	for i, item := range items {
		if room -= length(item) + len(", "); room < 0 {
			return fmt.Sprintf("%s and %d more", strings.Join(items[:i], ", "), len(items)-i)
		}
	}
	return strings.Join(items, ", ")
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
