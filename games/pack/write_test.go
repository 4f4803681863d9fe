package pack

import (
	"regexp"
	"slices"
	"testing"

	"parlor/games/model"

	"pgregory.net/rapid"

	"parlor/games/internal/filter"
	"parlor/games/internal/proptest"
	"parlor/games/letters"
)

func TestWrite(t *testing.T) {
	got := string(Write([]model.Word{{Text: "café", Hint: `Say "hi", then sit`}, {Text: "-ism", Hint: "=1+1"}, {Text: "'tis", Hint: "a;@b"}, {Text: "cat", Hint: ""}}))
	want := "\ufeffword,hint\r\ncafé,\"Say \"\"hi\"\", then sit\"\r\n'-ism,'=1+1\r\n'tis,a;'@b\r\ncat,\r\n"
	if got != want {
		t.Errorf("Write = %q, want %q", got, want)
	}
}

func TestWrittenPackIsInertAndReadsBack(t *testing.T) {
	// Words and hints share no letter, so no hint gives its word away. The filter can
	// read symbols as letters, and then drops the hint.
	hints := rapid.StringMatching(`[-=+@'",;|# 2qю]{0,12}`).Filter(func(hint string) bool { return !filter.Filter{}.Blocks(hint) })
	entry := rapid.Custom(func(t *rapid.T) model.Word {
		return model.Word{
			Text: letters.Tidy(rapid.StringMatching(`[-'",;:. 2]{0,3}[dzéж猫]{2,5}[-'",;:. 2dz]{0,4}`).Draw(t, "word")),
			Hint: letters.Tidy(hints.Draw(t, "hint")),
		}
	})
	packs := rapid.SliceOfNDistinct(entry, 1, 15, func(e model.Word) string { return identity(e.Text) })
	liveCell := regexp.MustCompile(`(?m)(^"?|;[ "]*|^[^",]*,"?)[-=+@]`)
	random := proptest.Random(1)
	for range proptest.Times(300) {
		entries := packs.Example(random.Int())
		file := string(Write(entries))
		if liveCell.MatchString(file) {
			t.Errorf("a cell may run as a formula in %q", file)
		}
		if got, err := Import([]byte(file), Screening{}, Answers{Skip: None}); !slices.Equal(got.Words, entries) {
			t.Errorf("%q was read as %q, %v", file, got.Words, err)
		}
	}
}
