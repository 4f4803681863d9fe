package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"parlor/games/model"

	"github.com/google/go-cmp/cmp"

	"parlor/games/internal/filter"
	"parlor/games/text"
)

const (
	body  = "apple,\"A red, round fruit\"\nice cream,A cold dessert\ncafé,Where coffee is sold\n"
	clean = "word,hint\n" + body
)

var hinted = []model.Word{{Text: "apple", Hint: "A red, round fruit"}, {Text: "ice cream", Hint: "A cold dessert"}, {Text: "café", Hint: "Where coffee is sold"}}

// each writes a line for each of the hinted entries from its word, hint and number.
func each(format string) string {
	var file strings.Builder
	for i, entry := range hinted {
		file.WriteString(strings.NewReplacer("W", entry.Text, "H", entry.Hint, "N", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return file.String()
}

var hintedFiles = map[string]string{
	"clean":                          clean,
	"no header":                      body,
	"no final line end":              strings.TrimSpace(clean),
	"semicolons":                     "word;hint\n" + each("W;H"),
	"semicolons, no header":          each("W;H"),
	"tabs":                           "word\thint\n" + each("W\tH"),
	"tabs, no header":                each("W\tH"),
	"sep line":                       "sep=;\nword;hint\n" + each("W;H"),
	"sep line, no header":            "sep=~\n" + each("W~H"),
	"all quoted":                     "\"word\",\"hint\"\n" + each(`"W","H"`),
	"spaces around quotes":           each(`"W" , "H" `),
	"curly quotes":                   each(`“W”,“H”`),
	"unquoted commas":                "word, hint\n" + each("W, H"),
	"the same, no header":            each("W, H"),
	"capital header":                 " WORDS , Hint (optional)\n" + body,
	"side by side":                   "Word;Hint;Word;Hint\napple;A red, round fruit;café;Where coffee is sold\nice cream;A cold dessert\n",
	"side by side, numbered":         "#;Word;Hint;#;Word;Hint\n1;apple;A red, round fruit;3;café;Where coffee is sold\n2;ice cream;A cold dessert;4\n",
	"side by side, numbered once":    "#;Word;Hint;Word;Hint\n1;apple;A red, round fruit;café;Where coffee is sold\n2;ice cream;A cold dessert\n",
	"side by side, from column B":    ";Word;Hint;Word;Hint\n;apple;A red, round fruit;café;Where coffee is sold\n;ice cream;A cold dessert\n",
	"synonyms":                       "Term,Definition\n" + body,
	"other language":                 "Wort;Hinweis\n" + each("W;H"),
	"a Spanish header":               "Término;Definición\n" + each("W;H"),
	"a translation":                  "Palabra;Traducción\n" + each("W;H"),
	"two languages":                  "Unit 3,\nSpanish,English\n" + body,
	"two languages, numbered":        "Nº\tEspañol\tInglés\n" + each("N\tW\tH"),
	"a word and a language":          "Deutsch;Mot\n" + each("H;W"),
	"one known name":                 "Thing,Clue\n" + body,
	"swapped columns":                "Clue,Answer\n" + each(`"H",W`),
	"extra columns":                  "#,Name,Word,Level,Hint,Notes\n" + each(`N,Ann,W,easy,"H",ok`),
	"extra, no header":               each(`N,W,"H",food`),
	"empty columns":                  ",word,hint,,\n" + each(`,W,"H",,`),
	"the same, without":              each(`,W,"H",,`),
	"empty rows":                     "\n,\nword,hint\n\n" + each("W,\"H\"\n , \n"),
	"title":                          "My words,\nExported:,2024-01-01\n\n" + clean,
	"title, no header":               "Things to eat\n\n" + body,
	"title, no gap":                  "Food,\n" + body,
	"comments":                       "# food, mostly\n" + body + "# the end\n",
	"joined files":                   "\ufeff" + clean + "\ufeff" + clean,
	"duplicates":                     "apple\n" + body + "CAFÉ,Another hint\nIce-Cream\n",
	"cell over two lines":            strings.Replace(clean, "red, round", "red,\nround", 1),
	"CRLF":                           strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                             strings.ReplaceAll(clean, "\n", "\r"),
	"padding":                        strings.Replace(clean, "dessert", "dessert\x00", 1) + "\x1a",
	"dashes":                         each("W - H"),
	"long dashes":                    each("W – H"),
	"dashes under a header":          "Word - Meaning\n" + each("N. W - H"),
	"colons":                         each("W: H"),
	"colons under a title":           "Food:\n" + each("W: H"),
	"equals":                         each("W = H"),
	"aligned":                        each("W      H"),
	"numbered":                       each("N. W - H"),
	"numbered by a computer":         each("N.\tW: H"),
	"bulleted":                       each("- W - H"),
	"Markdown table":                 "| Word | Hint |\n|---|:--|\n" + each("| W | H |"),
	"bold words":                     each("N. **W** – H"),
	"bold words and colons":          each("- **W:** H"),
	"two Markdown tables":            "| Word | Hint |\n|-|-|\n| **apple** | A red, round fruit |\n\n| Word | Hint | Level |\n|-|-|-|\n" + each("| **W** | H | easy |"),
	"terminal colours":               strings.Replace(clean, "cold", "\x1b[1;34mcold\x1b[0m", 1),
	"Anki in a code fence":           "```\n#separator:tab\n#html:true\n" + each("W\t<i>H</i>") + "```",
	"code fence":                     "```csv\n" + clean + "```\n",
	"aligned with tabs":              strings.Replace(each("W\t\tH"), "cream\t", "cream", 1),
	"details of an export":           "Teacher,Ann Lee\nClass,Year four\n\nFront,Back\n" + body,
	"group names":                    "Learn,Help\n" + clean,
	"Quizlet, tabs and semicolons":   strings.ReplaceAll(each("W\tH"), "\n", ";"),
	"Quizlet, commas and semicolons": strings.ReplaceAll(each("W,H"), "\n", ";"),
	"Anki":                           "#separator:tab\n#html:false\n#tags column:3\n" + each("W\tH\tfood"),
	"Anki with HTML":                 "#separator:Pipe\n#html:true\n" + strings.NewReplacer("cold ", "cold<br>", "red, ", "<b>red</b>,&nbsp;").Replace(each("<div>W</div>[sound:N.mp3]|H<img src=N.jpg>")),
	"Anki with ids":                  "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:7\n" + each("\"##xN\"\tBasic\tFood\tW\tH\tmore\ttag"),
	"a stray colon":                  each("W\t\t: H"),
	"typed on a phone":               "apple - A red, round fruit\nice cream = A cold dessert\ncafé: Where coffee is sold",
	"a quiz":                         "Quiz sheet,\nQuestion,Correct Answer\n" + each(`"H",W`),
	"JSON objects":                   "[" + strings.TrimSuffix(each(`{"id": N, "clue": "H", "word": "W", "tags": ["a"]},`), ",\n") + "]",
	"JSON with terminal colours":     "[" + strings.TrimSuffix(each(`["W", "\u001b[32mH\u001b[0m"],`), ",\n") + "]",
	"JSON pairs":                     "[" + strings.TrimSuffix(each(`["W", "H"],`), ",\n") + "]",
	"a JSON map":                     "{" + strings.TrimSuffix(each(`"W": "H",`), ",\n") + "}",
	"a JSON map of objects":          "{" + strings.TrimSuffix(each(`"W": {"hint": "H"},`), ",\n") + "}",
	"JSON categories of objects":     "{" + strings.TrimSuffix(each(`"setN": [{"word": "W", "hint": "H"}],`), ",\n") + "}",
}

// checkRead wants a file to be read with no question. It returns the notes, in English.
func checkRead(t *testing.T, file string, want []model.Word) []string {
	t.Helper()
	got, err := Import([]byte(file), Screening{}, nil)
	if diff := cmp.Diff(want, got.Words); err != nil || diff != "" || doubted(got) != "" {
		t.Errorf("%q: error %v, doubts %q (-want +got):\n%s", file, err, doubted(got), diff)
	}
	return inEnglish(got.Notes)
}

func doubted(result Result) string {
	var topics []string
	for _, q := range result.Doubts() {
		topics = append(topics, string(q.Topic))
	}
	return strings.Join(topics, " ")
}

func inEnglish(notes []Note) (sentences []string) {
	for _, note := range notes {
		sentences = append(sentences, text.English.Say(note.Message()))
	}
	return sentences
}

func TestFilesWithHints(t *testing.T) {
	for name, file := range hintedFiles {
		t.Run(name, func(t *testing.T) { checkRead(t, file, hinted) })
	}
}

var plainFiles = []string{
	each("W"), each("  W\t"), each("W\n"), each(`"W"`), each("W,,"), each("W;"), each("N,W"),
	each("N. W"), each("N) W"), each("N.W"), each("N W"), each("N - W"), each("• W"), each("* W"), each("- [ ] W"),
	"1. apple 2. ice cream 3. café", "1. apple\t2. ice cream\n3. café", "1) apple     3) ice cream\n2) café",
	"Words\n" + each("W"), "word,hint\n" + each("W"), "word,difficulty\n" + each("W,easy"),
	"Food\n\n" + each("W"), "Food\n====\n" + each("W"), "Food:\n" + each("W"), "My word list\n" + each("W"),
	"Food, week 3\n\n" + each("W"), "Food\nword\n" + each("W"), "Food\n" + each("N. W"),
	"apple\n\nice cream\ncafé", "word\napple\n\"ice\ncream\"\ncafé\n", "word\napple\x00\nice cream\ncafé\n",
	"apple, ice cream, café", "apple;ice cream;café;\n", "apple\tice cream\tcafé", "apple、ice cream、café", "Food:\napple, ice cream, café",
	`["apple", "ice cream", "caf\u00e9"]`, "{\n\"title\": \"Food\",\n\"data\": [\"apple\", \"ice cream\", \"café\"], \"size\": 1e999}",
	"```json\n[\"apple\", \"ice cream\", \"café\"]\n```", "id,name\n" + each("N,W"), "food:\n" + each("  - W"),
	`{"fruit": ["apple"], "treats": ["ice cream", "café"]}`, `food = ["apple", "ice cream", "café"]`, "const food = [\n\"apple\", \"ice cream\", \"café\"];",
	`[{"name": "Food", "words": ["apple", "ice cream", "café"]}]`, "Week 3\n" + each("W"),
}

func TestPlainLists(t *testing.T) {
	for _, file := range plainFiles {
		checkRead(t, file, []model.Word{{Text: "apple"}, {Text: "ice cream"}, {Text: "café"}})
	}
}

func TestEntriesThatLookLikeLayout(t *testing.T) {
	for file, want := range map[string][]model.Word{
		"word,a unit of speech\ncat,a pet":                     {{Text: "word", Hint: "a unit of speech"}, {Text: "cat", Hint: "a pet"}},
		"answer,reply\ncat,pet":                                {{Text: "answer", Hint: "reply"}, {Text: "cat", Hint: "pet"}},
		"español,Spanish\ninglés,English":                      {{Text: "español", Hint: "Spanish"}, {Text: "inglés", Hint: "English"}},
		"término,term\ngato,cat":                               {{Text: "término", Hint: "term"}, {Text: "gato", Hint: "cat"}},
		"finger,tip\nknee,it bends":                            {{Text: "finger", Hint: "tip"}, {Text: "knee", Hint: "it bends"}},
		"hot,cold\nup,down\nback,front":                        {{Text: "hot", Hint: "cold"}, {Text: "up", Hint: "down"}, {Text: "back", Hint: "front"}},
		"hot,cold\n\nquestion,answer":                          {{Text: "hot", Hint: "cold"}, {Text: "question", Hint: "answer"}},
		"cat,pet\nterm,definition\nhen,bird":                   {{Text: "cat", Hint: "pet"}, {Text: "term", Hint: "definition"}, {Text: "hen", Hint: "bird"}},
		"clue,answer\n# of legs on a spider,eight":             {{Text: "eight", Hint: "# of legs on a spider"}},
		"otter, a river swimmer":                               {{Text: "otter", Hint: "a river swimmer"}},
		"Milky Way, owl, sea lion":                             {{Text: "Milky Way", Hint: ""}, {Text: "owl", Hint: ""}, {Text: "sea lion", Hint: ""}},
		"Bär\nBar\naño\nano\nAÑO\nan\u0303o":                   {{Text: "Bär", Hint: ""}, {Text: "Bar", Hint: ""}, {Text: "año", Hint: ""}, {Text: "ano", Hint: ""}},
		"vaca\t🐄\ncocinera\t👩\u200d🍳\nsol\t☀\ufe0f":            {{Text: "vaca", Hint: "🐄"}, {Text: "cocinera", Hint: "👩\u200d🍳"}, {Text: "sol", Hint: "☀\ufe0f"}},
		"🐄,vaca\n🐓,gallo":                                      {{Text: "vaca", Hint: "🐄"}, {Text: "gallo", Hint: "🐓"}},
		"Paris,France\nRome,Italy":                             {{Text: "Paris", Hint: "France"}, {Text: "Rome", Hint: "Italy"}},
		"hundred,10²\nhalf,½":                                  {{Text: "hundred", Hint: "10²"}, {Text: "half", Hint: "½"}},
		"山,mountain\n学校,school":                                {{Text: "山", Hint: "mountain"}, {Text: "学校", Hint: "school"}},
		"l'eau (f)\twater\nvif / vive\tlively\ntaxi\tthe taxi": {{Text: "l'eau (f)", Hint: "water"}, {Text: "vif / vive", Hint: "lively"}, {Text: "taxi", Hint: "the taxi"}},
		"Jaws\nThe Lord of the Rings\nAlien\nUp":               {{Text: "Jaws"}, {Text: "The Lord of the Rings"}, {Text: "Alien"}, {Text: "Up"}},
		"le chat\tcat\nla vache\tcow":                          {{Text: "le chat", Hint: "cat"}, {Text: "la vache", Hint: "cow"}},
		"cat,a pet\nParis,\nhen,a bird":                        {{Text: "cat", Hint: "a pet"}, {Text: "Paris"}, {Text: "hen", Hint: "a bird"}},
		"cat\nice cream\ndog\nsea lion":                        {{Text: "cat"}, {Text: "ice cream"}, {Text: "dog"}, {Text: "sea lion"}},
		"Carbon,C\nNeon,Ne\nIron,Fe":                           {{Text: "Carbon", Hint: "C"}, {Text: "Neon", Hint: "Ne"}, {Text: "Iron", Hint: "Fe"}},
		"eau (n.f.)\nvif (adj)\ngens (m pl)":                   {{Text: "eau (n.f.)"}, {Text: "vif (adj)"}, {Text: "gens (m pl)"}},
		"name\ncat":                                            {{Text: "name", Hint: ""}, {Text: "cat", Hint: ""}},
		"New York\nParis\nRome":                                {{Text: "New York", Hint: ""}, {Text: "Paris", Hint: ""}, {Text: "Rome", Hint: ""}},
		"1. FC Köln\nAjax\nPorto":                              {{Text: "1. FC Köln", Hint: ""}, {Text: "Ajax", Hint: ""}, {Text: "Porto", Hint: ""}},
		"1 direction\nqueen":                                   {{Text: "1 direction", Hint: ""}, {Text: "queen", Hint: ""}},
		"20,000 leagues\nt-shirt":                              {{Text: "20,000 leagues", Hint: ""}, {Text: "t-shirt", Hint: ""}},
		"Apollo 11\nApollo 13":                                 {{Text: "Apollo 11", Hint: ""}, {Text: "Apollo 13", Hint: ""}},
		"BMW\nGIF\nPK":                                         {{Text: "BMW", Hint: ""}, {Text: "GIF", Hint: ""}, {Text: "PK", Hint: ""}},
		"phrase\nready, set, go\nAlien: Covenant":              {{Text: "ready, set, go", Hint: ""}, {Text: "Alien: Covenant", Hint: ""}},
		"\"ready, set, go\"\ncat":                              {{Text: "ready, set, go", Hint: ""}, {Text: "cat", Hint: ""}},
		"Alien: Covenant - a film\ncat - a pet":                {{Text: "Alien: Covenant", Hint: "a film"}, {Text: "cat", Hint: "a pet"}},
		"cat\ndog,it barks\nhen":                               {{Text: "cat", Hint: ""}, {Text: "dog", Hint: "it barks"}, {Text: "hen", Hint: ""}},
		"ton,about 1,000 kilos\ncat,a pet":                     {{Text: "ton", Hint: "about 1,000 kilos"}, {Text: "cat", Hint: "a pet"}},
		"cat,\"a pet\ndog,it barks\nhen,\"a, b\"":              {{Text: "cat", Hint: "a pet"}, {Text: "dog", Hint: "it barks"}, {Text: "hen", Hint: "a, b"}},
		"disc,a 12\" record\nsay \"hi\",greet":                 {{Text: "disc", Hint: `a 12" record`}, {Text: `say "hi"`, Hint: "greet"}},
		"a piece of cake,easy\nbreak a leg,easy":               {{Text: "a piece of cake", Hint: "easy"}, {Text: "break a leg", Hint: "easy"}},
		"猫，宠物\n熊猫，黑白的动物\n苹果，水果":                                {{Text: "猫", Hint: "宠物"}, {Text: "熊猫", Hint: "黑白的动物"}, {Text: "苹果", Hint: "水果"}},
		strings.Repeat("very ", 15) + "big,whale":              {{Text: "whale", Hint: strings.Repeat("very ", 15) + "big"}},
		"word,hint\ncat,pet\nterm,definition\nhen":             {{Text: "cat", Hint: "pet"}, {Text: "term", Hint: "definition"}, {Text: "hen", Hint: ""}},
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
		"empty":              {" \n,,\n", errEmpty},
		"header only":        {"word,hint\n", errEmpty},
		"too large":          {strings.Repeat("a", MaxBytes+1), errTooLarge},
		"too many":           {tooMany.String(), errTooMany},
		"far too many":       {strings.Repeat("a\n", MaxBytes/2), errTooMany},
		"too many on a line": {strings.Repeat("ab,", maxRows+1), errTooMany},
		"all blocked":        {"shit\n", errNoneLeft},
		"empty JSON list":    {"[]", errEmpty},
	} {
		if got, err := Import([]byte(c.file), Screening{}, nil); !errors.Is(err, c.want) || got.Words != nil {
			t.Errorf("%s: %d entries and error %q, want %q", name, len(got.Words), err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	others := []string{
		"\xff\xfea\x00b\x00\n\x00", "\xfe\xff\x00a\x00\xf1\x00o", "a\xf1o\r\n", "PK\x03\x04\x00\x00\x01\x02", "<html>cat",
		"{\"a\": [\"owl\", 1,\n\"elk\"]}", "[\"owl\",", "word: owl\nhint: it hoots\n\nword: elk\nhint: a deer\n",
		"-ab,'=1;+2\n\"x\"\"y\",\"\n", "vaca\t🐄\nkiwi\ta bird\nemu\tno kiwi\n",
	}
	for _, file := range slices.Concat(slices.Sorted(maps.Values(hintedFiles)), plainFiles, others) {
		f.Add([]byte(file), uint8(0))
	}
	for _, c := range awkwardFiles {
		f.Add([]byte(c.file), uint8(9))
	}
	f.Add(workbook(f, [][]string{{"cat", "a pet"}}), uint8(0))
	blocked := filter.New([]string{"kiwi"})
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		screening := Screening{Blocked: []string{"kiwi"}}
		got, err := Import(data, screening, nil)
		if n := int(choice); n > 0 && len(got.Questions) > 0 {
			if q := got.Questions[n%len(got.Questions)]; len(q.Options) > 0 {
				got, err = Import(data, screening, Answers{q.Topic: q.Options[n/8%len(q.Options)].Value})
			}
		}
		entries := got.Words
		if _, worded := errors.AsType[*text.Error](err); err == nil && len(entries) == 0 && doubted(got) == "" || err != nil && (!worded || entries != nil) {
			t.Fatalf("%d entries with error %v", len(entries), err)
		}
		for _, w := range got.Notes {
			if w.Line < 1 || w.Line > len(data) || len(text.English.Say(w.Reason)) > 200 {
				t.Errorf("warning %v", w)
			}
		}
		seen := map[string]bool{}
		for _, e := range entries {
			switch {
			case checkLetters(e.Text, 1) != nil, utf8.RuneCountInString(e.Hint) > MaxHintLength:
				t.Errorf("entry %q is not playable", e)
			case blocked.Blocks(e.Text), blocked.Blocks(e.Hint):
				t.Errorf("entry %q is blocked", e)
			case seen[Spelling(e.Text)]:
				t.Errorf("entry %q is a duplicate", e)
			}
			seen[Spelling(e.Text)] = true
		}
		if again, _ := Import(asCSV(entries), screening, Answers{Skip: None}); !slices.Equal(again.Words, entries) {
			t.Errorf("%q was exported, and read back as %q", entries, again.Words)
		}
	})
}

func BenchmarkReadFullPack(b *testing.B) {
	var file strings.Builder
	for i := range MaxEntries {
		fmt.Fprintf(&file, "elephant %d,\"A large grey animal with a trunk and tusks, found in both Africa and southern Asia\"\n", i)
	}
	for b.Loop() {
		if got, err := Import([]byte(file.String()), Screening{}, nil); len(got.Words) != MaxEntries {
			b.Fatal(len(got.Words), err)
		}
	}
}
