package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/typed"
)

var english = typed.In("en")

func classic(text string) *Game {
	return Classic(Word{Text: text, Meaning: "its meaning", Alphabet: Alphabet(text)})
}

// play makes guesses such as "e" for seat 0 and "1:e" for seat 1. "?" takes the hint for seat 0.
func play(t *testing.T, g *Game, guesses string) *Game {
	t.Helper()
	for text := range strings.FieldsSeq(guesses) {
		seat := 0
		if before, after, found := strings.Cut(text, ":"); found {
			seat, text = int(before[0]-'0'), after
		}
		guess, err := g.Parse(text, english)
		if text == "?" {
			err = g.Hint(0)
		} else if err == nil {
			g.Play(seat, guess)
		}
		if err != nil {
			t.Fatalf("%q on %s: %v", text, board(g), err)
		}
	}
	return g
}

func board(g *Game) string {
	var shown strings.Builder
	for _, position := range g.View().Positions {
		shown.WriteString(cmp.Or(position.Text, "_"))
	}
	return shown.String()
}

func TestWhatShows(t *testing.T) {
	for _, c := range []struct{ word, guesses, want string }{
		{"banana", "a", "_A_A_A"},
		{"t-shirt", "", "_-_____"},
		{"ice cream", "C", "_C_ C____"},
		{"café", "e", "___É"},
		{"cafe", "É", "___E"},
		{"route 66", "ｅ", "____E 66"},
		{"straße", "s", "S___ß_"},
		{"straße", "ß", "____ß_"},
		{"blåbær", "æ", "____Æ_"},
		{"blåbær", "a", "__Å_Æ_"},
		{"cœur", "e", "_Œ__"},
		{"किताब", "क त", "किता_"},
		{"किताब", "ा", "_ता_"},
		{"น้ำแข็ง", "ำ ข", "น้ำ_ข็_"},
		{"한글날", "ㄴ", "한_날"},
		{"ジャム", "し や", "ジャ_"},
		{"\u0633\u06cc\u0628", "\u064a", "_\u06cc_"},
		{"ёжик", "е", "Ё___"},
		{"日本語", "本", "_本_"},
	} {
		if got := board(play(t, classic(c.word), c.guesses)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWhatFitsTheBoard(t *testing.T) {
	for _, c := range []struct {
		word, before, text string
		err                error
		wins               bool
	}{
		{"planet", "", " PLANET ", nil, true},
		{"planet", "", "rocket", nil, false},
		{"planet", "t", "rocket", nil, false},
		{"planet", "", "nice one", ErrChat, false},
		{"planet", "", "oh nice", ErrChat, false},
		{"planet", "", "plane", ErrLength, false},
		{"planet", "", "planets", ErrLength, false},
		{"planet", "", "plan3t", ErrChat, false},
		{"planet", "", "ракета", ErrChat, false},
		{"planet", "p", "rocket", ErrMismatch, false},
		{"planet", "r", "rocket", ErrMismatch, false},
		{"planet", "p", "puppet", ErrMismatch, false},
		{"planet", "", "", ErrChat, false},
		{"planet", "", "7", ErrChat, false},
		{"planet", "", "🙂", ErrChat, false},
		{"planet", "", "ж", ErrAlphabet, false},
		{"planet", "e", "É", ErrRepeat, false},
		{"planet", "rocket", "Rocket", ErrRepeat, false},
		{"don't panic", "", "Don’t panic ", nil, true},
		{"don't panic", "", "dont panic", nil, true},
		{"t-shirt", "", "t shirt", nil, true},
		{"t-shirt", "", "tshirt", nil, true},
		{"ice cream", "", "icec ream", nil, true},
		{"ice cream", "", "ice-cream", nil, true},
		{"ice cream", "", "hot bread", nil, false},
		{"ice cream", "", "hot dogs", ErrLength, false},
		{"ice cream", "", "nice one", ErrChat, false},
		{"salt & pepper", "", "salt and pepper", nil, true},
		{"salt & pepper", "", "fish and butter", nil, false},
		{"salt and pepper", "", "salt & pepper", nil, true},
		{"committee", "", "commttee", ErrLength, false},
		{"committee", "", "cat", ErrChat, false},
		{"planet", "", "p l a n e t", nil, true},
		{"planet", "", "r o c k e t", nil, false},
		{"planet", "", "a, e, i", ErrLength, false},
		{"planet", "", "Rocket.", nil, false},
		{"planet", "", "thanks", ErrChat, false},
		{"planet", "", "hahaha", ErrChat, false},
		{"planet", "", "niiice!", ErrChat, false},
		{"planet", "", ":D", ErrChat, false},
		{"planet", "a n", "thanks", nil, false},
		{"planet", "e t", "roc ket", nil, false},
		{"thanks", "", "thanks", nil, true},
		{"plan :D", "", "plan :D", nil, true},
		{"straße", "", "strasse", nil, true},
		{"strasse", "", "straße", nil, true},
		{"planet", "", "glasses", ErrLength, false},
		{"straße", "s", "ß", ErrRepeat, false},
		{"ラーメン", "", "らーめん", nil, true},
		{"한글", "ㅎ", "ㅏ", nil, false},
		{"\u0627\u06cc\u0631\u0627\u0646", "", "\u0627\u064a\u0631\u0627\u0646", nil, true},
		{"café", "", "cafe", nil, true},
		{"日本語", "", "क" + strings.Repeat("\u0951", 9), ErrChat, false},
	} {
		g := play(t, classic(c.word), c.before)
		misses := g.View().Misses
		guess, err := g.Parse(c.text, english)
		if err == nil && g.Play(0, guess) {
			misses++
		}
		if !errors.Is(err, c.err) || g.Won() != c.wins || g.View().Misses != misses {
			t.Errorf("%+v: got %v, %+v", c, err, g.View())
		}
	}
}

func TestPoints(t *testing.T) {
	for _, c := range []struct {
		name, word, guesses string
		want                [3]int
	}{
		{"distinct letters and the finish", "banana", "b a n", [3]int{5}},
		{"a solve reveals the rest", "planet", "p l 1:planet", [3]int{2, 6}},
		{"each miss costs its player one", "planet", "p l z 1:q 1:planet", [3]int{1, 5}},
		{"a wrong word is a miss", "planet", "rocket planet", [3]int{7}},
		{"a hint takes the bonus", "ox", "? ox", [3]int{2}},
		{"at most three for whoever took the hint", "lighthouse", "? l i g h 1:lighthouse", [3]int{3, 7}},
		{"at least one for a letter", "planet", "p x y z 1:planet", [3]int{1, 7}},
		{"nothing for only missing", "planet", "2:z planet", [3]int{8}},
		{"at most ten", "lighthouse", "lighthouse", [3]int{10}},
		{"nothing before the end", "planet", "p l a", [3]int{}},
		{"nothing for a loss", "planet", "p l b c d f g 1:h", [3]int{}},
	} {
		g := play(t, classic(c.word), c.guesses)
		if got := [3]int{g.Points(0), g.Points(1), g.Points(2)}; got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestTheSixthMissLoses(t *testing.T) {
	g := play(t, classic("planet"), "z p b y c possum")
	if view := g.View(); view.Over || view.Meaning != "" || !slices.Equal(view.MissedLetters, []string{"B", "C", "Y", "Z"}) {
		t.Fatalf("after five misses: %+v", view)
	}
	view := play(t, g, "d").View()
	if !view.Over || g.Won() || board(g) != "PLANET" {
		t.Errorf("after six: %+v", view)
	}
	if _, err := g.Parse("l", english); !errors.Is(err, ErrOver) || !errors.Is(g.Hint(0), ErrOver) {
		t.Errorf("the game goes on: %v", err)
	}
}

func TestHint(t *testing.T) {
	g := play(t, classic("planet"), "?")
	if view := g.View(); view.Meaning != "its meaning" || view.Misses != 0 || view.HasHint || !errors.Is(g.Hint(0), ErrRepeat) {
		t.Errorf("after the hint: %+v", view)
	}
	if err := Classic(Word{Text: "planet"}).Hint(0); !errors.Is(err, ErrNoHint) {
		t.Errorf("with no meaning: %v", err)
	}
}

func TestImpossibleGamesDoNotLoad(t *testing.T) {
	for _, saved := range []string{
		`{}`, `"planet"`, `{"word":"planet"}`, `{"word":"123","lives":6}`, `{"word":"ox","lives":2,"given":["O","X"]}`,
		`{"word":"ox","lives":1,"tries":[{"text":"A"},{"text":"B"}]}`,
	} {
		if json.Unmarshal([]byte(saved), new(Game)) == nil {
			t.Errorf("%s was loaded", saved)
		}
	}
}

func TestAGameOfVersionZeroKeepsItsRules(t *testing.T) {
	load := func(saved string) *Game {
		g := new(Game)
		if err := json.Unmarshal([]byte(saved), g); err != nil {
			t.Fatal(err)
		}
		return g
	}
	if got := board(play(t, load(`{"word":"blåbær","lives":6,"tries":[{"text":"A"}]}`), "B.")); got != "B_ÅBA__" {
		t.Errorf("the board is %s", got)
	}
	if g := load(`{"word":"किताब","lives":6,"tries":[{"text":"क"}]}`); board(g) != "___" || g.View().Misses != 1 {
		t.Errorf("an old miss now shows %+v", g.View())
	}
	if got := play(t, load(`{"word":"planet","meaning":"a world","lives":6}`), "? planet").Points(0); got != 6 {
		t.Errorf("a solve after the hint earns %d", got)
	}
}
