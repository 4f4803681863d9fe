package practice_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/games"
	"parlor/games/engine"
	"parlor/games/internal/gametest"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
)

var ann, mod = gametest.Ann, gametest.Mod

func panel(verb screen.Verb) screen.Control {
	return screen.Control{Game: "practice", Verb: verb, Arg: "unit", Lasting: true}
}

func numbered(size int) (words []model.Word) {
	for i := range size {
		words = append(words, model.Word{Text: fmt.Sprint("palabra ", i), Hint: fmt.Sprint("word ", i)})
	}
	return words
}

// sit plays a sitting of a numbered pack, and returns the numbers that were asked.
func sit(s *gametest.Server, toMiss ...string) (asked []string) {
	for g := s.Start(ann, "practice", engine.Options{"pack": "unit"}); !g.Over(); {
		_, rest, _ := strings.Cut(g.Text(), "### word ")
		number, _, _ := strings.Cut(rest, "\n")
		if asked = append(asked, number); slices.Contains(toMiss, number) {
			g.Press(ann, "Show me")
		} else {
			g.Guess(ann, "palabra "+number)
		}
	}
	return asked
}

func TestMissedWordsComeBackSoonerAndKnownOnesLater(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["unit"] = numbered(10_000)
	want := func(got []string, numbers string) {
		t.Helper()
		if slices.Sort(got); strings.Join(got, " ") != numbers {
			t.Fatalf("asked %v, want %s", got, numbers)
		}
	}
	want(sit(s, "3", "7"), "0 1 2 3 4 5 6 7 8 9")
	want(sit(s), "10 11 12 13 14 15 16 17 3 7")
	s.Pass(engine.Day)
	want(sit(s), "0 1 2 3 4 5 6 7 8 9")
	s.Pass(engine.Day)
	want(sit(s), "10 11 12 13 14 15 16 17 18 19") // The first ten rest for three days.
	s.WantPoints(ann, 0)
}

func TestProgressOutlastsAnEdit(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["unit"] = numbered(3)
	sit(s, "1")
	s.Packs["unit"] = []model.Word{{Text: "nueva", Hint: "new"}, {Text: "Palabra 1", Hint: "mended"}, {Text: "palabra 0", Hint: "word 0"}}
	gametest.WantParts(t, s.Use(ann, panel("own")).Reply.Text(), "You know 1 of 3 words", "• **Palabra 1**: mended")
	gametest.WantParts(t, s.Use(mod, panel("members")).Reply.Text(), "**Ann**: 1 of 3", "Missed once")
}

func TestTypedAnswers(t *testing.T) {
	const right, nearly, wrong = "Right!", "Mind the accents", "Not this time"
	for _, c := range []struct {
		word, hint, given, want string
		language                text.Language
		direction               string
		accents                 bool
	}{
		{word: "l'école", given: "L’ecole!", want: right},
		{word: "l'école", given: "l'ecole", accents: true, want: nearly},
		{word: "l'école", given: "l'e\u0301cole", accents: true, want: right},
		{word: "sœur", given: "soeur", accents: true, want: right},
		{word: "el niño", given: "el nino", language: "es", want: nearly},
		{word: "el niño", given: "la chica bonita", want: wrong},
		{word: "Tür", given: "tuer", language: "de", want: right},
		{word: "Tür", given: "tuer", language: "de", accents: true, want: nearly},
		{word: "l'école (f)", given: "l'école", accents: true, want: right},
		{word: "heureux / heureuse", given: "heureuse", want: right},
		{word: "y", given: "y", want: right},
		{word: "hundred", hint: "10²", given: "ten", want: ": 10²"},
		{word: "水", given: "水", want: right},
		{word: "el niño", hint: "the boy, child (m)", direction: "to-meaning", given: "boy", want: right},
		{word: "el niño", hint: "the boy, child (m)", direction: "to-meaning", given: "the child", want: right},
		{word: "el niño", hint: "the boy, child (m)", direction: "to-meaning", given: "the girl", want: wrong},
	} {
		s := gametest.NewServer(t)
		if c.hint == "" {
			c.hint = "a meaning"
		}
		s.Packs["unit"], s.PackLanguage = []model.Word{{Text: c.word, Hint: c.hint}}, c.language
		if require := panel("accents"); c.accents {
			require.Round = 1
			s.Use(mod, require)
		}
		g := s.Start(ann, "practice", engine.Options{"pack": "unit", "direction": c.direction})
		g.Button("Stop") // There is room for it beside any alphabet.
		if g.CheckBoards(); !strings.Contains(g.Guess(ann, c.given).Text(), c.want) {
			t.Errorf("%+v gives\n%s", c, g.Text())
		}
	}
}

func TestTheKeyboardNeedsRequiredAccents(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["unit"] = []model.Word{{Text: "été", Hint: "summer"}}
	require := panel("accents")
	require.Round = 1
	_, err := games.All.Use("practice", gametest.MoveOf(require), s.As(ann))
	gametest.WantRefusal(t, err, "managers")
	s.Use(mod, require)
	g := s.Start(ann, "practice", engine.Options{"pack": "unit"})
	for _, letter := range []string{"T", "E", "É"} {
		g.Press(ann, letter)
	}
	g.Shows("You tried a wrong letter", "0 of 1")
}

func TestWhatCannotBeJudgedFairlyCostsNothing(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["bare"] = []model.Word{{Text: "planet"}}
	s.Packs["long"] = []model.Word{{Text: "Saturn", Hint: "It has rings of ice, and moons"}}
	s.Packs["unit"] = []model.Word{{Text: "coche", Hint: "car"}}
	s.RefusesStart(ann, engine.Setup{Game: "practice", Options: engine.Options{"pack": "bare"}}, "no meanings")
	s.RefusesStart(ann, engine.Setup{Game: "practice", Options: engine.Options{"pack": "long", "direction": "to-meaning"}}, "fairly")
	g := s.Start(ann, "practice", engine.Options{"pack": "unit"})
	s.Packs["unit"] = append(s.Packs["unit"], model.Word{Text: "carro", Hint: "car"})
	g.Refuses(ann, gametest.Typed("carro"), "thinking of another")
	g.Refuses(ann, engine.Move{Verb: "skip", Round: 2}, "")
}

func BenchmarkStartWithTheLargestPack(b *testing.B) {
	s := gametest.NewServer(b)
	s.Packs["unit"], s.Blocked = numbered(10_000), []string{"homework"}
	for b.Loop() {
		s.Start(ann, "practice", engine.Options{"pack": "unit"})
	}
}
