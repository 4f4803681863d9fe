package layout

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"parlor/games/letters"
)

// Names makes the names on one screen safe to put in text, and no two of them
// alike: a repeated one is numbered, as in "Alex (2)". A blank name stays blank.
func Names(names []string, width int) []string {
	tidy := make([]string, len(names))
	for i, name := range names {
		tidy[i] = letters.Tidy(name) // This drops a name's own direction controls.
	}
	shown := ClipApart(tidy, width)
	taken, repeats := map[string]bool{}, map[string]int{}
	for _, name := range shown {
		taken[name] = true
	}
	for i, name := range shown {
		number := ""
		if repeats[name]++; name != "" && repeats[name] > 1 {
			for taken[name+numbered(repeats[name])] {
				repeats[name]++
			}
			number = numbered(repeats[name])
		}
		shown[i] = isolate(escaper.Replace(name)) + number
	}
	return shown
}

func numbered(n int) string { return " (" + strconv.Itoa(n) + ")" }

// ClipApart cuts names to width columns. Those that would then look alike lose
// their middle instead of their end, as in "Chris..Lane".
func ClipApart(names []string, width int) []string {
	clipped := make([]string, len(names))
	source, shared := map[string]string{}, map[string]bool{}
	for i, name := range names {
		clipped[i] = Clip(name, width)
		if other, seen := source[clipped[i]]; seen && other != name {
			shared[clipped[i]] = true
		}
		source[clipped[i]] = name
	}
	for i, name := range names {
		if shared[clipped[i]] && Columns(name) > width {
			clipped[i] = clipMiddle(name, width)
		}
	}
	return clipped
}

func clipMiddle(text string, width int) string {
	head, tail := cut(text, (width-1)/2)
	for Columns(tail) > width-len("..")-Columns(head) {
		_, tail, _, _ = uniseg.FirstGraphemeClusterInString(tail, -1)
	}
	return strings.TrimSpace(head) + ".." + strings.TrimSpace(tail)
}

// ASCII returns the part of a name that a code block can hold, or "" if that is too little.
func ASCII(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r > '~' || strings.ContainsRune("`<@/", r) {
			return -1
		}
		return r
	}, norm.NFD.String(letters.Tidy(name))) // Decomposed, José loses only its accent.
	if plain = strings.TrimSpace(plain); 2*len(plain) <= utf8.RuneCountInString(name) {
		return ""
	}
	return plain
}

// isolate keeps right-to-left text from reordering the line around it.
func isolate(text string) string {
	reorders := func(r rune) bool {
		properties, _ := bidi.LookupRune(r)
		class := properties.Class()
		return class == bidi.R || class == bidi.AL || class == bidi.AN
	}
	if strings.ContainsFunc(text, reorders) {
		return "\u2068" + text + "\u2069"
	}
	return text
}
