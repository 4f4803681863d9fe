package games

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEscape(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë O'Neil":            "Zoë O'Neil",
		"**a** _b_ ~~c~~ ||d||": `\*\*a\*\* \_b\_ \~\~c\~\~ \|\|d\|\|`,
		"```\n# big":            "\\`\\`\\` \\# big",
		`a\`:                    `a\\`,
		"＠everyone <@1>":        "@\u200beveryone <\u200b@\u200b1\\>",
		"[a](https://b.c)":      "\\[a\\](https:\u200b/\u200b/b.c)",
		"a\u202eb\x1b[31m\xff":  `ab\[31m`,
		strings.Repeat("a", 31): strings.Repeat("a", 28) + "..",
		strings.Repeat("語", 16): strings.Repeat("語", 14) + "..",
	} {
		if got := Escape(text, 30); got != want {
			t.Errorf("Escape(%q) = %q, want %q", text, got, want)
		}
	}
}

var (
	// inert matches what Escape has made harmless, and live what is left to do harm.
	inert = regexp.MustCompile("\\\\[\\\\*_~`|\\[\\]#>]|[<@]\u200b|\u200b/")
	live  = regexp.MustCompile("[\\\\*_~`|\\[\\]#><@/\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]")
)

func TestEscapedTextStaysText(t *testing.T) {
	piece := rapid.OneOf(rapid.SampledFrom(hostileNames), rapid.StringN(0, 3, -1))
	rapid.Check(t, func(t *rapid.T) {
		text, width := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces"), ""), rapid.IntRange(2, 80).Draw(t, "width")
		escaped := Escape(text, width)
		if rest := inert.ReplaceAllString(escaped, "."); live.MatchString(rest) || length(escaped) > 2*width {
			t.Fatalf("Escape(%q, %d) = %q", text, width, escaped)
		}
	})
}

func TestList(t *testing.T) {
	items := []string{"one", "two", "🙂🙂🙂"}
	for room, want := range map[int]string{18: "one, two, 🙂🙂🙂", 17: "one, two and 1 more", 5: "one and 2 more"} {
		if got := list(items, room); got != want {
			t.Errorf("in %d: got %q, want %q", room, got, want)
		}
	}
}

func TestChart(t *testing.T) {
	for _, c := range []struct {
		bars []Bar
		look Look
		want string
	}{
		{[]Bar{{"a", 3, ""}, {"bb", 0, ""}}, Gallows, "```\n a |### 3\nbb | 0\n```"},
		{[]Bar{{"Jan 01", 90000, " (120)"}, {"Jan 02", 1, " (1)"}}, Gentle, "```\nJan 01 |########## 90000 (120)\nJan 02 |# 1 (1)\n```"},
		{[]Bar{{"a", -2, ""}}, Gallows, "```\na | -2\n```"},
		{[]Bar{{"a", 3, "%"}, {"b", 0, ""}}, Text, "a: 3%; b: 0."},
	} {
		if got := Chart(c.bars, c.look); got != c.want {
			t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
		}
	}
}

func TestStats(t *testing.T) {
	s := newServer(t)
	if got := Stats(nil, s.as(ann)); got != "" {
		t.Errorf("with no records: %q", got)
	}
	s.hangman("planet").guess(ann, "z", "planet")
	s.bagels(3, 123).guess(ann, "456", "123")
	s.start(ann, rpsName, Options{"choice": "paper"})
	s.duel(ann, bob, "1").beat(ann, bob)
	s.daily(ann).solve(ann)
	records := map[string]Record{}
	for _, result := range s.results {
		records[result.Record] = Record{Played: 9000, Won: 5000, Tied: 1, Streak: 2, BestStreak: 3, Tags: map[string]int{result.Tag: 5000}}
	}

	stats := Stats(records, s.as(ann))
	checkBoard(t, Board{Text: stats}, Gallows)
	wantParts(t, stats,
		"**Hangman** · won 5000 of 9000\nStreak 2, best 3\nBest win: 1 miss.", "0 | 0\n1 |###################### 5000\n", "5 | 0\n```",
		"Best: level 3 in 2.", "2 |###################### 5000\n", "7 | 0\n```",
		"1 tie. Throws:", "paper |##", "**Duel** · won 5000 of 9000\nStreak 2, best 3", "Hangman: streak 1 day, best 1")
	s.Look = Text
	checkBoard(t, Board{Text: Stats(records, s.as(ann))}, Text)
}

func TestHelpCoversEveryGame(t *testing.T) {
	for _, name := range Names() {
		wantParts(t, Help(nil), "`/"+name)
	}
	checkBoard(t, Board{Text: Help(nil)}, Text)
}
