package pack

import (
	"strings"
	"testing"
)

// listed writes the words of a result as "cat=a pet; hen".
func listed(result Result) string {
	var entries []string
	for _, word := range result.Words {
		entries = append(entries, strings.TrimSuffix(word.Text+"="+word.Hint, "="))
	}
	return strings.Join(entries, "; ")
}

// awkwardFiles must each raise a doubt. With no answers, the preview itself is right.
var awkwardFiles = map[string]struct {
	file    string
	answers Answers
	want    string
}{
	"a short header":            {"Ita;Dut\ngatto;kat\ncane;hond", nil, "gatto=kat; cane=hond"},
	"a header of two labels":    {"Country,Capital\nPeru,Lima\nMali,Bamako", nil, "Peru=Lima; Mali=Bamako"},
	"a shouted header":          {"STAR,GROUP\nVega,Lyra\nRigel,Orion", nil, "Vega=Lyra; Rigel=Orion"},
	"a header over numbers":     {"gem,carats\nruby,12\nopal,7", nil, "ruby; opal"},
	"a Markdown header":         {"| Star | Group |\n|-|-|\n| Vega | Lyra |\n| Rigel | Orion |", nil, "Vega=Lyra; Rigel=Orion"},
	"no header after all":       {"Answer,Reply\nCat,Pet", Answers{Header: "0"}, "Answer=Reply; Cat=Pet"},
	"bold headings":             {"**Pets**\nCat\nDog\n\n**Trees**\nOak\nElm", nil, "Cat; Dog; Oak; Elm"},
	"answers after questions":   {"1. Who purrs? cat\n2. Who barks? dog", nil, "cat=Who purrs?; dog=Who barks?"},
	"word classes":              {"oak (n.) a tall tree\nrun (v.) move fast", nil, "oak=a tall tree; run=move fast"},
	"definitions after a space": {"oak a tall tree\nhen a farm bird", nil, "oak=a tall tree; hen=a farm bird"},
	"examples":                  {"cat - a pet\nExample: It sat.\ndog - barks\nhen - clucks", nil, "cat=a pet; dog=barks; hen=clucks"},
	"a total":                   {"word,hint\ncat,pet\ndog,barks\nhen,clucks\nTotal,3", nil, "cat=pet; dog=barks; hen=clucks"},
	"ragged lines":              {"cat, dog\nhen, fox, owl\nelk", nil, "cat; dog; hen; fox; owl; elk"},
	"SQL":                       {"cat\ndog\nINSERT INTO pets VALUES ('hen');", Answers{Skip: "code"}, "cat; dog"},
	"a bare title":              {"Pets\ncat\ndog", nil, "cat; dog"},
	"a word above a gap":        {"Paris\n\nRome\nOslo", Answers{Skip: None}, "Paris; Rome; Oslo"},
	"headings with no gaps":     {"Pets\ncat\ndog\nTrees\noak\nelm\nash", nil, "cat; dog; oak; elm; ash"},
	"headings after gaps":       {"Pets\ncat\ndog\n\nTrees\noak\nelm", nil, "cat; dog; oak; elm"},
	"shouted headings":          {"RIVERS\nNile\nVolga\nCITIES\nLima\nOslo", nil, "Nile; Volga; Lima; Oslo"},
	"headings with colons":      {"pets:\ncat\ndog\ntrees:\noak", nil, "cat; dog; oak"},
	"numbered headings":         {"Unit 1\nNile\nVolga\nUnit 2\nLima", nil, "Nile; Volga; Lima"},
	"headings in brackets":      {"[pets]\ncat\ndog\n[trees]\noak", nil, "cat; dog; oak"},
	"headings among hints":      {"Pets\ncat - purrs\ndog - barks\nTrees\noak - acorns\nfir - cones", nil, "cat=purrs; dog=barks; oak=acorns; fir=cones"},
	"headings in a table":       {"word,hint\nPets,\ncat,purrs\ndog,barks\nTrees,\noak,acorns", nil, "cat=purrs; dog=barks; oak=acorns"},
	"a second header":           {"Word,Hint\ncat,purrs\nTerm,Definition\noak,acorns", nil, "cat=purrs; oak=acorns"},
	"rows under headings":       {"Unit 1\ncat, dog, hen\nUnit 2\noak, elm, ash", nil, "cat; dog; hen; oak; elm; ash"},
	"notes in a list":           {"# Test\nLearn these\n1. cat\n2. dog\n## More\nThen these\n1. oak", nil, "cat; dog; oak"},
	"a footer":                  {"cat\ndog\nhen\nBring this sheet back on Friday.", nil, "cat; dog; hen"},
	"a page number":             {"cat\ndog\nPage 1 of 2\nhen", nil, "cat; dog; hen"},
	"nested definitions":        {"* Oak\n    * Has acorns\n* Fir\n    * Has cones", nil, "Oak=Has acorns; Fir=Has cones"},
	"an outline":                {"- pets\n  - cat\n  - dog\n- trees\n  - oak\n  - elm", nil, "cat; dog; oak; elm"},
	"words with details":        {"oak\n\thas acorns\n\tis tall\nfir\n\thas cones", Answers{Skip: "indented"}, "oak; fir"},
	"alternate lines":           {"oak\nit has acorns\nfir\nit has cones", nil, "oak=it has acorns; fir=it has cones"},
	"cards":                     {"chat\ncat\n\nchien\ndog", nil, "chat=cat; chien=dog"},
	"a glossary":                {"## Oak\nIt has acorns\n## Fir\nIt has cones", nil, "Oak=It has acorns; Fir=It has cones"},
	"slashes":                   {"oak//acorns\nfir//cones", nil, "oak=acorns; fir=cones"},
	"one slash":                 {"chat / cat\nchien / dog", nil, "chat=cat; chien=dog"},
	"arrows":                    {"chat -> cat\nchien → dog", nil, "chat=cat; chien=dog"},
	"dots":                      {"oak......acorns\nfir....cones", nil, "oak=acorns; fir=cones"},
	"brackets":                  {"oak (has acorns)\nfir (has cones)", nil, "oak=has acorns; fir=has cones"},
	"any other separator":       {"oak ^ acorns\nfir ^ cones", Answers{Separator: "^"}, "oak=acorns; fir=cones"},
	"a phrase with commas":      {"cat\nready, set, go\ndog", nil, "cat; ready, set, go; dog"},
	"a title with a colon":      {"Jaws\nUp\nAlien: Covenant", nil, "Jaws; Up; Alien: Covenant"},
	"only spaces":               {"cat dog hen fox owl", nil, "cat; dog; hen; fox; owl"},
	"a note with no full stop":  {"cat\ndog\nhen\nPlease learn these for Friday", nil, "cat; dog; hen"},
	"short hints in brackets":   {"gato (cat)\nperro (dog)", nil, "gato=cat; perro=dog"},
	"two scripts":               {"猫 cat\nкит blue whale", nil, "猫=cat; кит=blue whale"},
	"the words of categories":   {"Pets: cat, dog, hen\nTrees: oak, elm, ash", Answers{Words: "2"}, "cat; dog; hen; oak; elm; ash"},
	"ditto marks":               {"cat,a pet\ndog,\"\nfish,\"", Answers{Separator: mixed}, `cat=a pet; dog="; fish="`},
	"a grid":                    {"cat,dog,pig\ncow,hen,fox", nil, "cat; dog; pig; cow; hen; fox"},
	"hints first":               {"a red fruit,apple\na striped animal,zebra", nil, "apple=a red fruit; zebra=a striped animal"},
	"questions first":           {"Who purrs?,cat\nWho barks?,dog", nil, "cat=Who purrs?; dog=Who barks?"},
	"categories first":          {"pet,cat\npet,dog\nfarm,cow\nfarm,hen", nil, "cat; dog; cow; hen"},
	"a third column":            {"apple,food,a red fruit\nzebra,animal,it has stripes", Answers{Hints: "3"}, "apple=a red fruit; zebra=it has stripes"},
	"answers by letter":         {"Question,A,B,Answer\nWho purrs?,cat,dog,A\nWho barks?,hen,fox,B", Answers{Words: "2", Hints: None}, "cat; hen"},
	"multiple choice":           {"1. Which of these purrs?\na) cat\nb) dog\n2. Which of these hoots?\na) owl", nil, "cat; dog; owl"},
	"YAML records":              {"word: owl\nhint: it hoots\n\nword: elk\nhint: a deer", nil, "owl; it hoots; elk; a deer"},
	"a program":                 {"import random\nprint(\"hi\")\nmain() {\n}", Answers{Skip: "code"}, "import random"},
	"a category on a line":      {"Pets: cat, dog, hen\nTrees: oak, elm, ash", nil, "Pets=cat, dog, hen; Trees=oak, elm, ash"},
	"JSON with tags":            {`{"words": ["cat", "dog"], "tags": ["easy"]}`, Answers{Sheet: "1"}, "cat; dog"},
	"JSON with odd keys":        {`[{"q": "Who purrs?", "a": "cat"}, {"q": "Who barks?", "a": "dog"}]`, nil, "cat=Who purrs?; dog=Who barks?"},
}

func TestAwkwardFilesAreAskedAbout(t *testing.T) {
	for name, c := range awkwardFiles {
		if got, err := Import([]byte(c.file), Screening{}, nil); err != nil || doubted(got) == "" {
			t.Errorf("%s: read with no question as %q, %v", name, listed(got), err)
		}
		if got, err := Import([]byte(c.file), Screening{}, c.answers); err != nil || listed(got) != c.want {
			t.Errorf("%s: read as %q, %v, want %q", name, listed(got), err, c.want)
		}
	}
}

func TestAnsweringEveryDoubtSettlesAFile(t *testing.T) {
	for name, c := range awkwardFiles {
		answers := Answers{}
		got, _ := Import([]byte(c.file), Screening{}, nil)
		for _, q := range got.Doubts() {
			answers[q.Topic] = strings.Join(q.Picked, ",")
		}
		if again, err := Import([]byte(c.file), Screening{}, answers); doubted(again) != "" || listed(again) != listed(got) {
			t.Errorf("%s: with %v, read as %q with doubts %q, %v", name, answers, listed(again), doubted(again), err)
		}
	}
}
