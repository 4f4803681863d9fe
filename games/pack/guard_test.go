package pack

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"testing"

	"parlor/games/model"

	"pgregory.net/rapid"

	"parlor/games/internal/filter"
	"parlor/games/internal/proptest"
	"parlor/games/letters"
)

// Write returns entries as CSV that is safe to open in a spreadsheet. Entries
// that came from Import are read back the same.
func asCSV(entries []model.Word) []byte {
	records := [][]string{{"word", "hint"}}
	for _, entry := range entries {
		records = append(records, []string{Guard(entry.Text), Guard(entry.Hint)})
	}
	file := bytes.NewBufferString("\ufeff") // Without it, Excel assumes a legacy encoding.
	w := csv.NewWriter(file)
	w.UseCRLF = true
	_ = w.WriteAll(records) // A buffer cannot fail.
	return file.Bytes()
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
		file := string(asCSV(entries))
		if liveCell.MatchString(file) {
			t.Errorf("a cell may run as a formula in %q", file)
		}
		if got, err := Import([]byte(file), Screening{}, Answers{Skip: None}); !slices.Equal(got.Words, entries) {
			t.Errorf("%q was read as %q, %v", file, got.Words, err)
		}
	}
}
