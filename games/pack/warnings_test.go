package pack

import (
	"slices"
	"strings"
	"testing"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"parlor/games/internal/filter"
	"parlor/games/internal/proptest"
	"parlor/games/letters"
)

func TestWarnings(t *testing.T) {
	file := "Title\r\nword,hint\r\ncat,\"two\r\nlines\"\r\n\r\nx\nshit\nkiwi\nCAT\ndog,a hot dog\nhen,shit\nfox," +
		strings.Repeat("é", MaxHintLength+1) + "\n,no word\nowl,🐈\u200dsh\u200di\ufe0ft\nelk,🐈\u200d⬛\n"
	words, warnings, err := Read([]byte(file), filter.New([]string{"kiwi", "🐈⬛"}))
	wantWords := []model.Word{{Text: "cat", Hint: "two lines"}, {Text: "dog", Hint: ""}, {Text: "hen", Hint: ""}, {Text: "fox", Hint: ""}, {Text: "owl", Hint: ""}, {Text: "elk", Hint: ""}}
	if diff := cmp.Diff(wantWords, words); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	want := []string{
		"Line 1: I skipped this line, because it looks like a title.",
		"Line 2: I skipped this line, because it looks like the header.",
		"Line 6: A word needs at least 2 letters.",
		"Line 7: The word is on the block list.",
		"Line 8: The word is on the block list.",
		"Line 9: The word is already on line 3.",
		"Line 10: I left out the hint, because it gives the word away.",
		"Line 11: I left out the hint, because it has a word from the block list.",
		"Line 12: I left out the hint, because it is over 200 characters.",
		"Line 13: A word needs at least 2 letters.",
		"Line 14: I left out the hint, because it has a word from the block list.",
		"Line 15: I left out the hint, because it has a word from the block list.",
	}
	if diff := cmp.Diff(want, inEnglish(warnings)); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func TestDoubtIsReported(t *testing.T) {
	const header, mayBeHeader = "Line 1: I skipped this line, because it looks like the header.", "I added this line to the pack, but it may be a header"
	catAndDog := []model.Word{{Text: "cat", Hint: ""}, {Text: "dog", Hint: ""}}
	for _, c := range []struct {
		file     string
		words    []model.Word
		warnings []string // how each starts
	}{
		{"cat\ndog", catAndDog, nil},
		{"Words\ncat\ndog", catAndDog, []string{header}},
		{"cat\nready, set, go\ndog", catAndDog, []string{"Line 2: I can't tell whether"}},
		{"cat\ndog\nAlien: Covenant", catAndDog, []string{"Line 3: I can't tell whether"}},
		{"word,checked\ncat,yes\ndog,no", catAndDog, []string{"Line 1: I read this line as the header, and found no hints"}},
		{"hint,word\n,cat\nred, round,apple\n,dog", catAndDog, []string{header, "Line 3: The line has more cells"}},
		{"word,level\ncat,easy\nword,level\ndog,hard", catAndDog, []string{header, "Line 3: I skipped this line, because it looks like another header"}},
		{"cat,,x, dog, CAT", catAndDog, []string{"Line 1: I read this line as a list", "Line 1, entry 3: A word needs", "Line 1, entry 5: The word is already"}},
		{"[\n\"cat\",\n\"dog\", 12\n]", catAndDog, []string{"Line 3, entry 3: A word needs"}},
		{"\ncat,;x,a letter;dog,", catAndDog, []string{"Line 2, entry 2: A word needs"}},
		{"#separator:tab\n#html:true\ncat\n<img src=a.jpg>\ndog", catAndDog, []string{"Line 4: A word needs"}},
		{"Welsh,English\ncath,cat", []model.Word{{Text: "Welsh", Hint: "English"}, {Text: "cath", Hint: "cat"}}, []string{"Line 1: " + mayBeHeader}},
		{"French,English\nchat,cat", []model.Word{{Text: "chat", Hint: "cat"}}, []string{header}},
		{"Pets\ncat", []model.Word{{Text: "Pets", Hint: ""}, {Text: "cat", Hint: ""}}, []string{"Line 1: " + mayBeHeader}},
		{"hot,cold\nword,meaning", []model.Word{{Text: "hot", Hint: "cold"}, {Text: "word", Hint: "meaning"}}, []string{"Line 2: " + mayBeHeader}},
		{"le chat\tcat\nla vache\tcow", []model.Word{{Text: "le chat", Hint: "cat"}, {Text: "la vache", Hint: "cow"}}, []string{"Line 1: I read the first column as the words"}},
		{"cat,a pet\ndog,\"\nfish,\"", []model.Word{{Text: "cat", Hint: "a pet"}, {Text: "dog", Hint: "fish,"}}, []string{"Line 2: A quotation mark makes this hint run on"}},
	} {
		if got := checkRead(t, c.file, c.words); !slices.EqualFunc(got, c.warnings, strings.HasPrefix) {
			t.Errorf("%q: warnings %q, want %q", c.file, got, c.warnings)
		}
	}
}

func TestEveryLineIsAWordOrAWarning(t *testing.T) {
	line := rapid.StringMatching(`(|- |1\. )(word|Words|hint|front|back|Pets|cat|sea lion|x|12)((,|, |;|\t|: | - )(hint|meaning|tip|front|a pet|Zoo|🐈|)){0,2}\n{1,2}`)
	files := rapid.SliceOfN(line, 2, 8)
	random := proptest.Random(1)
	for range proptest.Times(500) {
		file := strings.Join(files.Example(random.Int()), "")
		words, warnings, err := Read([]byte(file), filter.Filter{})
		for number, line := range strings.Split(file, "\n") {
			warned := slices.ContainsFunc(warnings, func(w Warning) bool { return w.Line == number+1 })
			read := slices.ContainsFunc(words, func(w model.Word) bool { return strings.Contains(letters.Tidy(line), w.Text) })
			if err == nil && line != "" && !warned && !read {
				t.Errorf("line %d of %q vanished", number+1, file)
			}
		}
	}
}

func TestRefusalNamesTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"word,hint\n??????,???\n":        "Line 2: " + errLost.Error(),
		"cat\na_b\nc_d\ne_f\n":           "I couldn't read most of the file as words. Line 3: " + errCharacter.Error(),
		"[\n\"cat\",\n\"dog\"\n\"hen\"]": "it breaks on line 4.",
		"// pets\n[\n\"cat\"\n]":         "it breaks on line 1.",
		"['cat', 'dog']":                 "it breaks on line 1.",
		"[\"cat\",\n\"do":                "it breaks on line 2.",
	} {
		if words, _, err := Read([]byte(file), filter.Filter{}); words != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %d words and error %q, want %q", file, len(words), err, want)
		}
	}
}
