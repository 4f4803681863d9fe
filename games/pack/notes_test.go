package pack

import (
	"slices"
	"strings"
	"testing"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"parlor/games/internal/proptest"
	"parlor/games/letters"
)

func TestNotes(t *testing.T) {
	file := "Title\r\nword,hint\r\ncat,\"two\r\nlines\"\r\n\r\n7,a digit\nshit\nkiwi\ncAT\ndog,a hot dog\nhen,shit\nfox," +
		strings.Repeat("é", MaxHintLength+1) + "\n,no word\nowl,🐈\u200dsh\u200di\ufe0ft\nelk,🐈\u200d⬛\n"
	got, err := Import([]byte(file), Screening{Blocked: []string{"kiwi", "🐈⬛"}}, nil)
	words, notes := got.Words, got.Notes
	wantWords := []model.Word{{Text: "cat", Hint: "two lines"}, {Text: "dog", Hint: ""}, {Text: "hen", Hint: ""}, {Text: "fox", Hint: ""}, {Text: "owl", Hint: ""}, {Text: "elk", Hint: ""}}
	if diff := cmp.Diff(wantWords, words); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	want := []string{
		"Line 1: I skipped this line as a header or a title.",
		"Line 2: I skipped this line as a header or a title.",
		"Line 6: There is no word here.",
		"Line 7: The word is on the block list.",
		"Line 8: The word is on the block list.",
		"Line 9: The word is already on line 3.",
		"Line 10: I left out the hint, because it gives the word away.",
		"Line 11: I left out the hint, because it has a word from the block list.",
		"Line 12: I left out the hint, because it is over 200 characters.",
		"Line 13: There is no word here.",
		"Line 14: I left out the hint, because it has a word from the block list.",
		"Line 15: I left out the hint, because it has a word from the block list.",
	}
	if diff := cmp.Diff(want, inEnglish(notes)); diff != "" {
		t.Errorf("notes (-want +got):\n%s", diff)
	}
}

func TestOnlyTheLineThatIsKeptPassesTheFilter(t *testing.T) {
	file := []byte("der Verzug,le retard\nshit,muck\nkiwi,a bird\ndog,a hot dog\n")
	got, _ := Import(file, Screening{Blocked: []string{"kiwi"}}, Answers{Keep: "1,3,4"})
	if listed(got) != "der Verzug=le retard; dog=a hot dog" || len(got.Notes) != 2 || !got.Notes[0].Keepable || got.Notes[1].Keepable {
		t.Errorf("got %q, %v", listed(got), got.Notes)
	}
}

func TestEveryLineIsAWordOrANote(t *testing.T) {
	line := rapid.StringMatching(`(|- |1\. )(word|Words|hint|front|back|Pets|cat|sea lion|x|12)((,|, |;|\t|: | - )(hint|meaning|tip|front|a pet|Zoo|🐈|)){0,2}\n{1,2}`)
	files := rapid.SliceOfN(line, 2, 8)
	random := proptest.Random(1)
	for range proptest.Times(500) {
		file := strings.Join(files.Example(random.Int()), "")
		got, err := Import([]byte(file), Screening{}, nil)
		words, notes := got.Words, got.Notes
		for number, line := range strings.Split(file, "\n") {
			warned := slices.ContainsFunc(notes, func(w Note) bool { return w.Line == number+1 })
			read := slices.ContainsFunc(words, func(w model.Word) bool { return strings.Contains(letters.Tidy(line), w.Text) })
			if err == nil && doubted(got) == "" && line != "" && !warned && !read {
				t.Errorf("line %d of %q vanished", number+1, file)
			}
		}
	}
}

func TestRefusalNamesTheCause(t *testing.T) {
	for file, want := range map[string]string{
		"[\n\"cat\",\n\"dog\"\n\"hen\"]": "it breaks on line 4.",
		"// pets\n[\n\"cat\"\n]":         "it breaks on line 1.",
		"['cat', 'dog']":                 "it breaks on line 1.",
		"[\"cat\",\n\"do":                "it breaks on line 2.",
	} {
		if got, err := Import([]byte(file), Screening{}, nil); got.Words != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %d words and error %q, want %q", file, len(got.Words), err, want)
		}
	}
}
