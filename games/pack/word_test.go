package pack

import (
	"errors"
	"strings"
	"testing"
)

func TestCheckWord(t *testing.T) {
	for want, words := range map[error][]string{
		nil: {
			"ox", " Don’t  panic! ", "t-shirt", "R2-D2", "rock & roll", "¿Qué?", "St.Louis", "AC/DC (live)", "helper",
			"яблоко", "熊猫", "किताब", "น้ำตก", strings.Repeat("é", MaxWordLength), strings.Repeat("ß", MaxWordLength),
		},
		errShort:    {"", "a", "1234", "a-1", "\u200b\u200b"},
		errLong:     {strings.Repeat("a", MaxWordLength+1), strings.Repeat("ß", MaxWordLength+1), strings.Repeat("ab", 5000)},
		errReserved: {"help", " HINT ", "ｈｅｌｐ", "Help!", "hínt"},
		errLink:     {"https://a.example", "www.example", "example.com", "discord.gg/abc"},
		errLost:     {"????", "caf\ufffd"},
		errCharacter: {
			"a`b", "a_b", `a\b`, "a<b", "a>b", "@here", "a*b", "a|b", "a~b", "ａ＿ｂ", "[ab](c)", "# ab",
			"ab🙂", "ab 1️⃣", "ab〰", "ab" + strings.Repeat("\u0301", 20),
		},
	} {
		for _, word := range words {
			if got := CheckWord(word); !errors.Is(got, want) {
				t.Errorf("CheckWord(%.40q) = %v, want %v", word, got, want)
			}
		}
	}
}

func TestGivesAway(t *testing.T) {
	for _, c := range []struct {
		word, hint string
		want       bool
	}{
		{"café", "A small CAFE.", true},
		{"cat", "the cat's whiskers", true},
		{"cat", "cats purr", true},
		{"cat", "c-a-t", true},
		{"apple", "not a pineapple", true},
		{"ice cream", "Ice-creams melt", true},
		{"icecream", "ice cream", true},
		{"don't panic", "Don’t panic!", true},
		{"熊猫", "大熊猫的简称", true},
		{"ant", "it lives on a plant", false},
		{"cat", "a category of pet", false},
		{"heart", "the art of love", false},
		{"ice cream", "made of cream and ice", false},
		{"cat", "", false},
		{"", "anything", false},
	} {
		if got := GivesAway(c.word, c.hint); got != c.want {
			t.Errorf("GivesAway(%q, %q) = %t", c.word, c.hint, got)
		}
	}
}

func TestForms(t *testing.T) {
	for entry, want := range map[string]string{
		"l'école (f)": "l'école", "heureux / heureuse": "heureux; heureuse", "acteur/actrice (m/f)": "acteur; actrice",
		"(to) run": "run", "ami(e)": "ami", "der Hund (pl. -e)": "der Hund", "der Hund, -e": "der Hund", "el gato, -a": "el gato",
		"alto, -a": "alto; alta", "bueno/a": "bueno; buena", "ennuyeux, -euse": "ennuyeux; ennuyeuse", "sportif, -ve (adj.)": "sportif; sportive",
		"acteur, -trice": "acteur; actrice", "premier, -ière": "premier; première", "Lehrerin, -nen": "Lehrerin",
		"le/la prof (m/f)": "le prof; la prof", "AC/DC": "", "Spirited Away (2001)": "", "(e)": "", "ice cream": "",
	} {
		if got := strings.Join(Forms(entry), "; "); got != strings.TrimPrefix(want+"; "+entry, "; ") {
			t.Errorf("Forms(%q) = %q", entry, got)
		}
	}
}
