package console

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"
)

func TestMarkdown(t *testing.T) {
	f := setUp(t)
	at := func(d time.Duration, format string) string {
		return fmt.Sprintf("<t:%d:%s>", noon.Add(d).Unix(), format)
	}
	link := fmt.Sprintf("https://discord.com/channels/%d/%d/%d", f.Guild().ID, f.Channel().ID, must(f.Seat().Say("hi")).ID)
	for text, want := range map[string]string{
		"**bold** *it* __u__ ~~s~~ ***both***":  "bold it u s both",
		`\*\*not\*\* a\_b \<@1> \\ \d`:          `**not** a_b <@1> \ \d`,
		`**a\*\*b**`:                            "a**b",
		"best_of or snake_case_name, 2 * 3 * 4": "best_of or snake_case_name, 2 * 3 * 4",
		"`**raw**` and ``a`b``":                 "**raw** and a`b",
		"-# small\n## Big\nnot -# small":        "small\nBig\nnot -# small",
		"Look:```\n  _ _ **\n \\|/\n```after":   "Look:\n  _ _ **\n \\|/\nafter",
		"```txt\nA _\n```\nB":                   "A _\nB",
		"```\n\x1b[34mA```":                     "[34mA",
		"a\x1b]0;title\x07\r\u009b\u202eb":      "a]0;titleb",
		f.Seat().User.Mention() + " <@5> <#5>":  "@player @unknown-user #unknown",
		"</rps:12> <https://a.example/x_y_z>":   "/rps https://a.example/x_y_z",
		"[the game](" + link + "), " + link:     "the game (message #1 in #general), message #1 in #general",
		at(30*time.Minute-time.Second, "R"):     "in 30 minutes",
		at(time.Hour-time.Second, "R"):          "in 1 hour",
		at(-49*time.Hour, "R"):                  "2 days ago",
		at(5*time.Second, "R"):                  "in 5 seconds",
		at(0, "D"):                              "1 March 2026",
	} {
		if got := f.renderer(false).markdown(text); got != want {
			t.Errorf("markdown(%q) = %q, want %q", text, got, want)
		}
	}

	got := f.renderer(true).markdown("**B**\n```ansi\n\x1b[34mA\x1b[2J\n```")
	if want := "\x1b[1mB\x1b[22m\n[34mA[2J"; got != want {
		t.Errorf("in colour: got %q, want %q", got, want)
	}
}

// sgr matches a code that styles a terminal's text.
var sgr = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func TestNoTextSteersTheTerminal(t *testing.T) {
	f := setUp(t)
	pieces := []string{
		"\x1b", "[2J", "[31m", "\r", "\x07", "\u009b", "\xff", "\n", " ", "a", `\`, "`", "```", "```ansi\n",
		"*", "**", "_", "-# ", "<", ">", "</", ":1>", "[", "](", ")", "https://", must(f.userNamed("\x1b[2J")).Mention(),
	}
	random := rand.New(rand.NewPCG(1, 2))
	isControl := func(r rune) bool { return r != '\n' && unicode.IsControl(r) }
	for range 2000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		plain, coloured := f.renderer(false).markdown(text.String()), f.renderer(true).markdown(text.String())
		if strings.ContainsFunc(plain+sgr.ReplaceAllString(coloured, ""), isControl) {
			t.Fatalf("%q renders as %q and %q", text.String(), plain, coloured)
		}
	}
}
