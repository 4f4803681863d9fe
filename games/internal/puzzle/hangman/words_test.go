package hangman_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/games/engine"
	"parlor/games/model"

	"parlor/games/internal/gametest"
)

func packOf(size int) []model.Word {
	list := make([]model.Word, size)
	for i := range list {
		list[i].Text = fmt.Sprintf("WORD%c%c", 'A'+i/26, 'A'+i%26)
	}
	return list
}

func TestNoEarlyRepeat(t *testing.T) {
	for _, c := range []struct{ size, blocked, starts, gap int }{
		{1, 0, 3, 0}, {2, 0, 20, 1}, {3, 0, 40, 1}, {9, 0, 100, 4}, {10, 6, 60, 2}, {40, 38, 20, 1}, {40, 39, 3, 0}, {230, 0, 400, 100},
	} {
		s := gametest.NewServer(t)
		s.Packs["ours"] = packOf(c.size)
		for _, word := range s.Packs["ours"][:c.blocked] {
			s.Blocked = append(s.Blocked, word.Text)
		}
		var drawn []string
		for range c.starts {
			word := s.Start(ann, "hangman", engine.Options{"theme": "ours"}).Secret()
			if slices.Contains(drawn[max(0, len(drawn)-c.gap):], word) || slices.Contains(s.Blocked, word) {
				t.Fatalf("%+v: %s after %v", c, word, drawn)
			}
			drawn = append(drawn, word)
		}
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(drawn)))); distinct < (c.size-c.blocked)*3/4 {
			t.Errorf("%+v: only %d words were drawn", c, distinct)
		}
	}
}

func TestAPackRunsOutBeforeItRepeats(t *testing.T) {
	for _, size := range []int{2, 5, 30, 130} {
		s := gametest.NewServer(t)
		s.Packs["ours"] = packOf(size)
		for range 3 {
			seen := map[string]bool{}
			for range size {
				word := s.Start(ann, "hangman", engine.Options{"theme": "ours"}).Secret()
				if seen[word] {
					t.Fatalf("a pack of %d repeats %s after %d words", size, word, len(seen))
				}
				seen[word] = true
				// Neither other words nor an edit of the pack start it again.
				s.Start(ann, "hangman", nil)
				slices.Reverse(s.Packs["ours"])
			}
		}
	}
}

func TestTheDictionaryRunsOutBeforeItRepeats(t *testing.T) {
	const animals = 250
	s := gametest.NewServer(t)
	s.Blocked = []string{"giraffe"}
	seen := map[string]bool{"GIRAFFE": true}
	for i := range animals - 1 {
		// A theme is one pool, whichever language names it.
		word := s.Start(ann, "hangman", engine.Options{"theme": []string{"animals", "animales"}[i%2]}).Secret()
		if seen[word] {
			t.Fatalf("game %d has %s", i+1, word)
		}
		seen[word] = true
	}
}

func TestTheDailyDoesNotRepeat(t *testing.T) {
	s := gametest.NewServer(t)
	seen := map[string]bool{}
	for day := range 400 {
		word := s.Start(ann, "daily", engine.Options{"game": "hangman"}).Secret()
		if seen[word] {
			t.Fatalf("day %d has %s again", day+1, word)
		}
		seen[word] = true
		s.Pass(engine.Day)
	}
}

func TestPacks(t *testing.T) {
	s := gametest.NewServer(t)
	s.Packs["our pets"] = []model.Word{{Text: "ねこ", Hint: "meows"}, {Text: "いぬ", Hint: "barks"}}
	s.Blocked = []string{"barks"}
	g := s.Start(ann, "hangman", engine.Options{"theme": " Our  Pets"})
	if got := strings.Join(offeredLetters(g.Match.Board(engine.Scene{})), ""); got != "いこぬね" {
		t.Errorf("the board offers %s", got)
	}
	g.Guess(bob, "ね", "こ").Shows("our pets", "**Bob** solved it!", "Just for fun")
	g.WantPoints(bob, 0)

	s.Packs["fruit"] = []model.Word{{Text: "banana"}, {Text: "lemon"}}
	for range 5 {
		if got := s.Start(ann, "hangman", engine.Options{"theme": "fruit", "mode": "headstart"}).Secret(); got != "LEMON" {
			t.Errorf("a head start drew %s", got)
		}
	}
	s.Packs["fruit"] = []model.Word{{Text: "banana"}, {Text: "banana"}}
	for range 2 {
		s.Start(ann, "hangman", engine.Options{"theme": "fruit", "mode": "headstart"}).Shows("head start", "3 lives left")
	}

	s.Blocked = []string{"banana"}
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"theme": "fruit"}}, "No word fits")
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"theme": "fruit", "difficulty": "easy"}}, "no difficulty")
	s.RefusesStart(ann, engine.Setup{Game: "hangman", Options: engine.Options{"theme": "*veg*"}}, `called "\*veg\*"`)
}
