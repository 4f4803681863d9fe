package filter

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"parlor/games/letters"
	"parlor/games/text"
)

func TestBlocksSeesThroughDisguises(t *testing.T) {
	for kind, texts := range map[string][]string{
		"plain":       {"shit", "you little shit!", "(shit)", "shit123", "shit-eating", "你是shit啊"},
		"case":        {"SHIT", "sHiT"},
		"inflection":  {"shitting", "whores", "absofuckinglutely"},
		"accents":     {"shít", "s\u0336h\u0336i\u0336t\u0336", "çüñt"},
		"width":       {"ｓｈｉｔ", "𝐬𝐡𝐢𝐭", "ⓢⓗⓘⓣ"},
		"invisible":   {"sh\u200bit", "s\u00adhit", "sh\u2060i\ufe0ft"},
		"possessive":  {"the whore's", "the whore’s hat"},
		"look-alikes": {"ѕһіt", "ЅНІТ", "сunt", "cυηt", "whοre", "ΤWΑΤ", "ꜱʜɪᴛ", "🇸🇭🇮🇹", "🆂🅷🅸🆃"},
		"swaps":       {"sh1t", "5h17", "$hit", "sh!t", "sh!t!", "s1ut", "a55", "@$$", "wh0r3", "k1ll y0urs3lf"},
		"spelt out": {
			"s h i t", "s.h.i.t.", "s-h-i-t", "s. h. i. t", "s_h_i_t", "s🔥h🔥i🔥t", "5 h 1 t", "a s s",
			"what a s l u t", "he's a s l u t", "s.h.i.t h.a.p.p.e.n.s", "k y s", "k i l l yourself", "c u n t u",
		},
		"split":     {"sh-it", "sh.it", "s**h**it", "sh*t"},
		"stretched": {"shiiiit", "asssss", "booooobs"},
		"phrase":    {"kill yourself", "just KILL   yourself now", "kill-yourself", "killyourself", "kill\nyourself"},
		"exception": {"Moby Dick is a dick"},
	} {
		for _, text := range texts {
			if !(Filter{}).Blocks(text) {
				t.Errorf("%s: %q passes", kind, text)
			}
		}
	}
}

func TestInnocentTextPasses(t *testing.T) {
	for _, text := range []string{
		"", " ", "!!!", "classic", "Scunthorpe", "assassin", "the pen is", "The pen is mightier than the sword",
		"c l a s s i c", "c-l-a-s-s-i-c", "b a s s", "S c u n t h o r p e", "a b c d e",
		"cocktail", "peacock", "therapist", "grape", "analysis", "Sussex", "title", "cucumber", "raccoon", "spice",
		"shiitake", "snigger", "Niger", "Nigeria", "Pakistan", "Japan", "Dickens", "Uranus", "bass", "as", "assess",
		"who're you", "it's hit", "this hit", "an album", "skill yourself", "turn it off yourself",
		"kill", "murder", "hell", "death", "gay", "Jewish", "black", "teacher", "chicken", "moon",
		"Moby-Dick", "Maine Coon", "magna cum laude", "Homo sapiens", "tit for tat",
		"455", "room 455", "version 4.5.5", "4 5 5", "it costs $4.55", "7175", "R2-D2",
		"сок", "ракета", "θάλασσα", "りんご", "crème brûlée",
	} {
		if (Filter{}).Blocks(text) {
			t.Errorf("%q is blocked", text)
		}
	}
}

func TestOwnEntries(t *testing.T) {
	f := New([]string{"Pineapple", "crème  brûlée", "дурак", "笨蛋", "ばか", "ควาย", "1488", "b2b", "c++", "🍆", "", " ", "..."})
	for text, want := range map[string]bool{
		"PINEAPPLE's": true, "p1neapple": true, "p i n e a p p l e": true, "pineapples": false, "apple": false,
		"creme brulee": true, "Crème-Brûlée": true, "cremebrulee": true, "creme": false,
		"ты ДУРАК": true, "дypak": true, "дураками": false,
		"你是笨蛋吗": true, "笨 蛋": true, "鸡蛋": false, "おまえはばかだ": true, "はかせ": false, "ไอ้ควายตัวนี้": true,
		"1488": true, "14880": false, "B2B sales": true, "I like C++": true, "vitamin c": false, "a🍆b": true,
		"": false, "wait...": false,
	} {
		if got := f.BlocksOwn(text); got != want {
			t.Errorf("BlocksOwn(%q) = %t", text, got)
		}
		if got := f.Blocks(text); got != want {
			t.Errorf("Blocks(%q) = %t", text, got)
		}
	}
	if !f.Blocks("shit") || f.BlocksOwn("shit") {
		t.Error("the built-in list must count for Blocks, and not for BlocksOwn")
	}
	if !New([]string{"dick"}).Blocks("Moby Dick") {
		t.Error("a built-in exception overrides the server's entry")
	}
}

func TestNoOwnEntriesCostNothing(t *testing.T) {
	if allocs := testing.AllocsPerRun(10, func() { New(nil).BlocksOwn("crème brûlée") }); allocs != 0 {
		t.Errorf("%v allocations, want none", allocs)
	}
}

func TestEveryListedEntryTakesEffect(t *testing.T) {
	for language := range builtIn {
		content, err := files.ReadFile("blocked." + string(language) + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		isOdd := func(r rune) bool { return !unicode.IsLower(r) && r != ' ' && r != '\'' }
		for _, entry := range entries(string(content)) {
			text := strings.TrimLeft(entry, "*=!~+")
			if strings.ContainsFunc(text, isOdd) || language == "en" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz ") != "" {
				t.Errorf("%s: %q is not in small letters and spaces", language, entry)
			}
			if strings.ContainsAny(entry[:1], "~+") {
				continue
			}
			if got, want := (Filter{}).In(language, "").Blocks("well, "+text+"."), entry[0] != '!'; got != want {
				t.Errorf("%s: entry %q: blocked = %t", language, entry, got)
			}
		}
	}
}

func TestTheListsOfTheTextAndOfTheBoardApply(t *testing.T) {
	for _, c := range []struct {
		text            string
		language, board text.Language
		blocked         bool
	}{
		{"en retard", "en", "en", true},
		{"en retard", "fr", "en", false},
		{"en retard", "", "fr", false},
		{"en retard", "en", "fr", true},
		{"en retard, putain", "fr", "en", true},
		{"hijo de puta", "es", "en", true},
		{"h1jo de puuuta", "es", "en", true},
		{"gilipollas", "en", "es", true},
		{"gilipollas", "en", "en", false},
		{"shit", "es", "es", true},
		{"shit", "pl", "pl", true},
		{"chili con carne", "en", "fr", false},
		{"¡COÑO!", "es", "en", true},
		{"con\u0303o", "en", "es", true},
		{"un cono de helado", "es", "es", false},
		{"dick und dünn", "de", "de", false},
		{"das Ass im Ärmel", "de", "de", false},
		{"suck my dick", "de", "de", true},
		{"kiss my ass", "de", "de", true},
		{"ass hole", "de", "de", true},
		{"you are a dick", "de", "de", true},
		{"I will rape you", "fr", "fr", true},
		{"une râpe à fromage", "fr", "fr", false},
		{"feliz año", "es", "es", false},
		{"je kunt op de troon", "nl", "en", false},
		{"je kunt op de troon", "", "en", true},
		{"slut klockan sex", "sv", "en", false},
		{"et fag", "da", "en", false},
		{"shit", "sv", "en", true},
	} {
		if got := New(nil).In(c.language, c.board).Blocks(c.text); got != c.blocked {
			t.Errorf("%+v: got %t", c, got)
		}
	}
	if New(nil, "gilipollas", "coño").In("es", "es").Blocks("gilipollas, coño") || !New([]string{"retard"}).In("fr", "fr").Blocks("en retard") {
		t.Error("a server's own lists do not come first")
	}
	if New(nil).In("fr", "en").Hides("en retard") || !New(nil).In("es", "en").Hides("xxputaxx") {
		t.Error("Hides does not go by the language")
	}
}

func FuzzBlocks(f *testing.F) {
	for _, seed := range []string{"classic", "s h 1 t", "he's a b c", "ＡааΑ!!!", "笨蛋 x", "c++", "\xff\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if folded := letters.Fold(text); plainReading(folded) != "" && !New([]string{text}).BlocksOwn(text) {
			t.Errorf("%+q does not block itself", text)
		}
		if !(Filter{}).Blocks(text + " so shit") {
			t.Errorf("%+q hides the word after it", text)
		}
	})
}

func BenchmarkFilter(b *testing.B) {
	own := make([]string, 100)
	for i := range own {
		own[i] = fmt.Sprintf("word%c%c", 'a'+i/26, 'a'+i%26)
	}
	f := New(own)
	b.Run("New/100", func(b *testing.B) {
		for b.Loop() {
			New(own)
		}
	})
	b.Run("BlocksOwn/word", func(b *testing.B) {
		for b.Loop() {
			f.BlocksOwn("elephant")
		}
	})
	b.Run("Blocks/sentence", func(b *testing.B) {
		for b.Loop() {
			f.Blocks("A large grey animal with a trunk, found in Africa and Asia.")
		}
	})
}

func TestHidesLooksInsideWords(t *testing.T) {
	f := New([]string{"wombat"})
	for text, want := range map[string]bool{"xxcuntxx": true, "shitttyy": true, "awombatx": true, "planet": false, "classic": false} {
		if got := f.Hides(text); got != want {
			t.Errorf("Hides(%q) = %t; want %t", text, got, want)
		}
	}
}

func TestAllowed(t *testing.T) {
	f := New([]string{"kiwi"}, "Cock", "marsh tits", "kiwi", "jerk")
	for text, blocked := range map[string]bool{
		"cock": false, "COCK cock cock!": false, "the cock crows": false, "two marsh tits": false,
		"tits": true, "cock shit": true, "cocksucker": true, "jerk off": true, "kiwi": true,
	} {
		if f.Blocks(text) != blocked {
			t.Errorf("Blocks(%q) is %t", text, !blocked)
		}
	}
	if !New(nil).Blocks("cock") || !New(nil).Blocks("marsh tits") || f.Hides("cock") || !f.Hides("xcockx") {
		t.Error("the allowed words make no difference, or too much")
	}
}
