package games

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/hangman"
	"parlor/games/internal/words"
)

func packOf(size int) []Word {
	list := make([]Word, size)
	for i := range list {
		list[i].Text = fmt.Sprintf("WORD%c%c", 'A'+i/26, 'A'+i%26)
	}
	return list
}

func TestPoolsHoldWhatWasAskedFor(t *testing.T) {
	for _, theme := range append(Themes(), "") {
		for _, difficulty := range []string{"", "easy", "medium", "hard"} {
			for _, headstart := range []bool{false, true} {
				var want, got []string
				for _, e := range words.All() {
					if (theme == "" || slices.Contains(e.Themes, theme)) && (difficulty == "" || string(e.Difficulty) == difficulty) &&
						(headstart && hangman.SuitsHeadstart(e.Word) || !headstart && (theme != "" || len(e.Word) >= 7)) {
						want = append(want, e.Word)
					}
				}
				for _, word := range pools()[wordRequest{headstart, theme, difficulty}] {
					got = append(got, word.Text)
				}
				if !slices.Equal(got, want) {
					t.Errorf("%q, %q, head start %v: %d words, want %d", theme, difficulty, headstart, len(got), len(want))
				}
			}
		}
	}
}

func TestNoEarlyRepeat(t *testing.T) {
	for _, c := range []struct{ size, blocked, games, gap int }{
		{1, 0, 3, 0}, {2, 0, 20, 1}, {3, 0, 40, 1}, {9, 0, 100, 4}, {10, 6, 60, 2}, {40, 38, 20, 1}, {40, 39, 3, 0}, {230, 0, 400, 100},
	} {
		s := newServer(t)
		s.packs["ours"] = packOf(c.size)
		for _, word := range s.packs["ours"][:c.blocked] {
			s.Blocked = append(s.Blocked, word.Text)
		}
		var drawn []string
		for range c.games {
			word := s.start(ann, hangmanName, Options{"theme": "ours"}).secret()
			if slices.Contains(last(drawn, c.gap), word) || slices.Contains(s.Blocked, word) {
				t.Fatalf("%+v: %s after %v", c, word, drawn)
			}
			drawn = append(drawn, word)
		}
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(drawn)))); distinct < (c.size-c.blocked)*3/4 {
			t.Errorf("%+v: only %d words were drawn", c, distinct)
		}
	}
}

func TestPacks(t *testing.T) {
	s := newServer(t)
	s.packs["our pets"] = []Word{{Text: "ねこ", Hint: "meows"}, {Text: "いぬ", Hint: "barks"}}
	s.Blocked = []string{"barks"}
	g := s.start(ann, hangmanName, Options{"theme": " Our  Pets"})
	if got := strings.Join(menuLetters(g.match.Board(Scene{})), ""); got != "いこぬね" {
		t.Errorf("the menus have %s", got)
	}
	g.guess(bob, "ね", "こ").shows("our pets", "Solved for fun by **Bob**")
	g.wantPoints(bob, 0)

	s.packs["fruit"] = []Word{{Text: "banana"}, {Text: "lemon"}}
	for range 5 {
		if got := s.start(ann, hangmanName, Options{"theme": "fruit", "mode": modeHeadstart}).secret(); got != "LEMON" {
			t.Errorf("a head start drew %s", got)
		}
	}
	s.packs["fruit"] = []Word{{Text: "banana"}, {Text: "banana"}}
	for range 2 {
		s.start(ann, hangmanName, Options{"theme": "fruit", "mode": modeHeadstart}).shows("head start", "3 lives left")
	}

	s.Blocked = []string{"banana"}
	s.refusesStart(ann, Setup{Game: hangmanName, Options: Options{"theme": "fruit"}}, "No word fits")
	s.refusesStart(ann, Setup{Game: hangmanName, Options: Options{"theme": "fruit", "difficulty": "easy"}}, "no difficulty")
	s.refusesStart(ann, Setup{Game: hangmanName, Options: Options{"theme": "*veg*"}}, `called "\*veg\*"`)
}

func TestPackName(t *testing.T) {
	for typed, want := range map[string]string{
		"Year  7": "year 7", "Ёлки-палки": "ёлки-палки", strings.Repeat("é", 32): strings.Repeat("é", 32),
		"": "", "a,b": "", "a:b": "", "Animals": "", strings.Repeat("a", 33): "",
	} {
		if got, err := PackName(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("PackName(%q) = %q, %v", typed, got, err)
		}
	}
}

func TestReadPackReadsWhatWritePackWrote(t *testing.T) {
	list := []Word{{"café", `a "place", to drink`}, {"ice cream", ""}, {"homework", ""}}
	got, warnings, err := ReadPack(WritePack(list), []string{"homework"})
	if err != nil || !slices.Equal(got, list[:2]) || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "Line 4: ") {
		t.Errorf("got %q, %q, %v", got, warnings, err)
	}
}
