package pack

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"parlor/games/internal/filter"
	"parlor/games/text"
)

const (
	body  = "apple,\"A red, round fruit\"\nice cream,A cold dessert\ncafé,Where coffee is sold\n"
	clean = "word,hint\n" + body
)

var hinted = []Word{{"apple", "A red, round fruit"}, {"ice cream", "A cold dessert"}, {"café", "Where coffee is sold"}}

// each writes a line for each of the hinted entries from its word, hint and number.
func each(format string) string {
	var file strings.Builder
	for i, entry := range hinted {
		file.WriteString(strings.NewReplacer("W", entry.Text, "H", entry.Hint, "N", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return file.String()
}

var hintedFiles = map[string]string{
	"clean":                  clean,
	"no header":              body,
	"no final line end":      strings.TrimSpace(clean),
	"semicolons":             "word;hint\n" + each("W;H"),
	"semicolons, no header":  each("W;H"),
	"tabs":                   "word\thint\n" + each("W\tH"),
	"tabs, no header":        each("W\tH"),
	"sep line":               "sep=;\nword;hint\n" + each("W;H"),
	"sep line, no header":    "sep=~\n" + each("W~H"),
	"all quoted":             "\"word\",\"hint\"\n" + each(`"W","H"`),
	"spaces around quotes":   each(`"W" , "H" `),
	"curly quotes":           each(`“W”,“H”`),
	"unquoted commas":        "word, hint\n" + each("W, H"),
	"the same, no header":    each("W, H"),
	"capital header":         " WORDS , Hint (optional)\n" + body,
	"synonyms":               "Term,Definition\n" + body,
	"other language":         "Wort;Hinweis\n" + each("W;H"),
	"one known name":         "Thing,Clue\n" + body,
	"swapped columns":        "Clue,Answer\n" + each(`"H",W`),
	"extra columns":          "#,Name,Word,Level,Hint,Notes\n" + each(`N,Ann,W,easy,"H",ok`),
	"extra, no header":       each(`N,W,"H",food`),
	"empty columns":          ",word,hint,,\n" + each(`,W,"H",,`),
	"the same, without":      each(`,W,"H",,`),
	"empty rows":             "\n,\nword,hint\n\n" + each("W,\"H\"\n , \n"),
	"title":                  "My words,\nExported:,2024-01-01\n\n" + clean,
	"title, no header":       "Things to eat\n\n" + body,
	"title, no gap":          "Food,\n" + body,
	"comments":               "# food, mostly\n" + body + "# the end\n",
	"joined files":           "\ufeff" + clean + "\ufeff" + clean,
	"duplicates":             "apple\n" + body + "CAFE,Another hint\nIce-Cream\n",
	"cell over two lines":    strings.Replace(clean, "red, round", "red,\nround", 1),
	"CRLF":                   strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                     strings.ReplaceAll(clean, "\n", "\r"),
	"padding":                strings.Replace(clean, "dessert", "dessert\x00", 1) + "\x1a",
	"dashes":                 each("W - H"),
	"long dashes":            each("W – H"),
	"dashes under a header":  "Word - Meaning\n" + each("N. W - H"),
	"colons":                 each("W: H"),
	"colons under a title":   "Food:\n" + each("W: H"),
	"equals":                 each("W = H"),
	"aligned":                each("W      H"),
	"numbered":               each("N. W - H"),
	"numbered by a computer": each("N.\tW: H"),
	"bulleted":               each("- W - H"),
	"Markdown table":         "| Word | Hint |\n|---|:--|\n" + each("| W | H |"),
	"two encodings":          strings.Replace(clean, "café", "caf\xe9", 1) + "CAFÉ\n",
}

var inEnglish = cmp.Transformer("English", text.English.Say)

func checkRead(t *testing.T, file string, want []Word) []Warning {
	t.Helper()
	got, warnings, err := Read([]byte(file), filter.Filter{})
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("Read(%q): error %v, warnings %v (-want +got):\n%s", file, err, warnings, diff)
	}
	return warnings
}

func TestFilesWithHints(t *testing.T) {
	for name, file := range hintedFiles {
		t.Run(name, func(t *testing.T) { checkRead(t, file, hinted) })
	}
}

func TestPlainLists(t *testing.T) {
	for _, file := range []string{
		each("W"), each("  W\t"), each("W\n"), each(`"W"`), each("W,,"), each("W;"), each("N,W"),
		each("N. W"), each("N) W"), each("N.W"), each("N W"), each("N - W"), each("• W"), each("* W"), each("- [ ] W"),
		"Words\n" + each("W"), "word,hint\n" + each("W"), "word,difficulty\n" + each("W,easy"),
		"Food\n\n" + each("W"), "Food\n====\n" + each("W"), "Food:\n" + each("W"), "My word list\n" + each("W"),
		"Food, week 3\n\n" + each("W"), "Food\nword\n" + each("W"), "Food\n" + each("N. W"),
		"apple\n\nice cream\ncafé", "word\napple\n\"ice\ncream\"\ncafé\n", "word\napple\x00\nice cream\ncafé\n",
	} {
		checkRead(t, file, []Word{{Text: "apple"}, {Text: "ice cream"}, {Text: "café"}})
	}
}

func TestEntriesThatLookLikeLayout(t *testing.T) {
	for file, want := range map[string][]Word{
		"word,a unit of speech\ncat,a pet":         {{"word", "a unit of speech"}, {"cat", "a pet"}},
		"answer,reply\ncat,pet":                    {{"answer", "reply"}, {"cat", "pet"}},
		"name\ncat":                                {{"name", ""}, {"cat", ""}},
		"New York\nParis\nRome":                    {{"New York", ""}, {"Paris", ""}, {"Rome", ""}},
		"Paris\n\nRome\nOslo":                      {{"Paris", ""}, {"Rome", ""}, {"Oslo", ""}},
		"1. FC Köln\nAjax\nPorto":                  {{"1. FC Köln", ""}, {"Ajax", ""}, {"Porto", ""}},
		"1 direction\nqueen":                       {{"1 direction", ""}, {"queen", ""}},
		"20,000 leagues\nt-shirt":                  {{"20,000 leagues", ""}, {"t-shirt", ""}},
		"Apollo 11\nApollo 13":                     {{"Apollo 11", ""}, {"Apollo 13", ""}},
		"BMW\nGIF\nPK":                             {{"BMW", ""}, {"GIF", ""}, {"PK", ""}},
		"phrase\nready, set, go\nAlien: Covenant":  {{"ready, set, go", ""}, {"Alien: Covenant", ""}},
		"\"ready, set, go\"\ncat":                  {{"ready, set, go", ""}, {"cat", ""}},
		"Alien: Covenant - a film\ncat - a pet":    {{"Alien: Covenant", "a film"}, {"cat", "a pet"}},
		"cat\ndog,it barks\nhen":                   {{"cat", ""}, {"dog", "it barks"}, {"hen", ""}},
		"ton,about 1,000 kilos\ncat,a pet":         {{"ton", "about 1,000 kilos"}, {"cat", "a pet"}},
		"cat,\"a pet\ndog,it barks\nhen,\"a, b\"":  {{"cat", "a pet"}, {"dog", "it barks"}, {"hen", "a, b"}},
		"disc,a 12\" record\nsay \"hi\",greet":     {{"disc", `a 12" record`}, {`say "hi"`, "greet"}},
		"a piece of cake,easy\nbreak a leg,easy":   {{"a piece of cake", "easy"}, {"break a leg", "easy"}},
		"猫，宠物\n熊猫，黑白的动物\n苹果，水果":                    {{"熊猫", "黑白的动物"}, {"苹果", "水果"}},
		strings.Repeat("very ", 15) + "big,whale":  {{"whale", strings.Repeat("very ", 15) + "big"}},
		"word,hint\ncat,pet\nterm,definition\nhen": {{"cat", "pet"}, {"term", "definition"}, {"hen", ""}},
	} {
		checkRead(t, file, want)
	}
}

func TestRefusals(t *testing.T) {
	var tooMany strings.Builder
	for i := range MaxEntries + 1 {
		fmt.Fprintf(&tooMany, "qz %d\n", i)
	}
	for name, c := range map[string]struct {
		file string
		want error
	}{
		"empty":            {" \n,,\n", errEmpty},
		"header only":      {"word,hint\n", errEmpty},
		"too large":        {strings.Repeat("a", MaxBytes+1), errTooLarge},
		"too many":         {tooMany.String(), errTooMany},
		"far too many":     {strings.Repeat("a\n", MaxBytes/2), errTooMany},
		"all on one line":  {"cat, dog, sea lion, hen", errColumns},
		"a grid":           {"cat,dog,pig\ncow,hen,fox", errColumns},
		"hints first?":     {"a red fruit,apple\na striped animal,zebra", errColumns},
		"which is a hint?": {"apple,food,a red fruit\nzebra,animal,it has stripes", errColumns},
	} {
		if entries, _, err := Read([]byte(c.file), filter.Filter{}); !errors.Is(err, c.want) || entries != nil {
			t.Errorf("%s: %d entries and error %q, want %q", name, len(entries), err, c.want)
		}
	}
}

func TestNoUsableLineSaysWhy(t *testing.T) {
	_, _, err := Read([]byte("word,hint\n??????,???\n"), filter.Filter{})
	if want := "Line 2: " + errLost.Error(); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("error %q, want it to end in %q", err, want)
	}
}

func TestWarnings(t *testing.T) {
	file := "Title\r\nword,hint\r\ncat,\"two\r\nlines\"\r\n\r\nx\nshit\nkiwi\nCAT\ndog,a hot dog\nhen,shit\nfox," +
		strings.Repeat("é", MaxHintLength+1) + "\n,no word\n"
	entries, warnings, err := Read([]byte(file), filter.New([]string{"kiwi"}))
	if diff := cmp.Diff([]Word{{"cat", "two lines"}, {"dog", ""}, {"hen", ""}, {"fox", ""}}, entries); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	want := []Warning{
		{1, skipTitle},
		{6, text.Verbatim(errShort.Error())},
		{7, text.Verbatim("The word is on the block list.")},
		{8, text.Verbatim("The word is on the block list.")},
		{9, text.Verbatim("The word is already on line 3.")},
		{10, text.Verbatim("The hint was dropped: it gives the word away.")},
		{11, text.Verbatim("The hint was dropped: it holds a word on the block list.")},
		{12, text.Verbatim("The hint was dropped: it is over 200 characters.")},
		{13, text.Verbatim(errShort.Error())},
	}
	if diff := cmp.Diff(want, warnings, inEnglish); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}
}

func TestDoubtIsReported(t *testing.T) {
	for file, want := range map[string]Warning{
		"cat\nready, set, go\ndog":                {2, skipUnclear},
		"cat\ndog\nAlien: Covenant":               {3, skipUnclear},
		"word,checked\ncat,yes\ndog,no":           {1, skipUnnamed},
		"hint,word\n,cat\nred, round,apple\n,dog": {3, skipCommas},
	} {
		warnings := checkRead(t, file, []Word{{Text: "cat"}, {Text: "dog"}})
		if diff := cmp.Diff([]Warning{want}, warnings, inEnglish); diff != "" {
			t.Errorf("%q (-want +got):\n%s", file, diff)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range hintedFiles {
		f.Add([]byte(file))
	}
	f.Add([]byte("\xff\xfea\x00b\x00\n\x00"))
	f.Add([]byte("-ab,'=1;+2\n\"x\"\"y\",\"\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		entries, warnings, err := Read(data, filter.Filter{})
		if (err == nil) != (len(entries) > 0) {
			t.Fatalf("%d entries with error %v", len(entries), err)
		}
		for _, w := range warnings {
			if w.Line < 1 || w.Line > len(data) || len(text.English.Say(w.Reason)) > 200 {
				t.Errorf("warning %v", w)
			}
		}
		for _, e := range entries {
			if CheckWord(e.Text) != nil || GivesAway(e.Text, e.Hint) {
				t.Errorf("entry %q is not playable", e)
			}
		}
		if err == nil {
			checkRead(t, string(Write(entries)), entries)
		}
	})
}

func BenchmarkReadFullPack(b *testing.B) {
	var file strings.Builder
	for i := range MaxEntries {
		fmt.Fprintf(&file, "elephant %d,\"A large grey animal with a trunk and tusks, found in both Africa and southern Asia\"\n", i)
	}
	for b.Loop() {
		if entries, _, err := Read([]byte(file.String()), filter.Filter{}); len(entries) != MaxEntries {
			b.Fatal(len(entries), err)
		}
	}
}
