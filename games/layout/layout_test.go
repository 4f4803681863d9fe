package layout_test

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"parlor/games/internal/gametest"
	"parlor/games/internal/proptest"
	"parlor/games/layout"
	"parlor/games/text"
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
		if got := layout.Escape(text, 30); got != want {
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
	piece := rapid.OneOf(rapid.SampledFrom(gametest.HostileNames), rapid.StringN(0, 3, -1))
	proptest.Check(t, func(t *rapid.T) {
		text, width := strings.Join(rapid.SliceOfN(piece, 0, 4).Draw(t, "pieces"), ""), rapid.IntRange(2, 80).Draw(t, "width")
		escaped := layout.Escape(text, width)
		if rest := inert.ReplaceAllString(escaped, "."); live.MatchString(rest) || layout.Length(escaped) > 2*width {
			t.Fatalf("Escape(%q, %d) = %q", text, width, escaped)
		}
	})
}

func TestList(t *testing.T) {
	items := []string{"one", "two", "🙂🙂🙂"}
	for room, want := range map[int]string{18: "one, two, 🙂🙂🙂", 17: "one, two and 1 more", 5: "one and 2 more"} {
		if got := text.English.Say(layout.List(items, room)); got != want {
			t.Errorf("in %d: got %q, want %q", room, got, want)
		}
	}
}

func TestChart(t *testing.T) {
	for _, c := range []struct {
		bars []layout.Bar
		want string
	}{
		{[]layout.Bar{{Label: "a", Value: 3}, {Label: "bb", Value: 0}}, "```\n a |### 3\nbb | 0\n```"},
		{[]layout.Bar{{Label: "Jan 01", Value: 90000}, {Label: "Jan 02", Value: 1}}, "```\nJan 01 |################ 90000\nJan 02 |# 1\n```"},
		{[]layout.Bar{{Label: "a", Value: -2}}, "```\na | -2\n```"},
	} {
		if got := layout.Chart(c.bars); got != c.want {
			t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
		}
	}
}
