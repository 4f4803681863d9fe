package rules

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
)

func withSecret(level Level, secret int) *Game { return &Game{state{Level: level, Secret: secret}} }

func spelled(level Level, clue Clue) string {
	var words []string
	for _, mark := range level.Marks(clue) {
		words = append(words, [...]string{"Bagels", "Pico", "Fermi", "too low", "too high", "correct"}[mark])
	}
	return strings.Join(words, " ")
}

func TestClues(t *testing.T) {
	for _, c := range []struct {
		level       Level
		secret      int
		guess, want string
	}{
		{HighLow, 7, "50", "too high"},
		{HighLow, 70, "9", "too low"},
		{HighLow, 7, "7", "correct"},
		{InOrder, 431, "541", "Bagels Pico Fermi"},
		{InOrder, 568, "012", "Bagels Bagels Bagels"},
		{InOrder, 568, "345", "Bagels Bagels Pico"},
		{InOrder, 568, "678", "Pico Bagels Fermi"},
		{InOrder, 568, "468", "Bagels Fermi Fermi"},
		{InOrder, 568, "548", "Fermi Bagels Fermi"},
		{InOrder, 568, "568", "Fermi Fermi Fermi"},
		{InOrder, 52, "025", "Fermi Pico Pico"},
		{Unordered, 432, "541", "Pico"},
		{Unordered, 123, "321", "Fermi Pico Pico"},
		{Unordered, 123, "213", "Fermi Pico Pico"},
		{Unordered, 123, "012", "Pico Pico"},
		{Unordered, 123, "456", "Bagels"},
	} {
		g := withSecret(c.level, c.secret)
		number, err := g.Parse(c.guess)
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		g.Play(0, number)
		if got := spelled(c.level, g.View().Rows[0].Clue); got != c.want || g.Won() != (number == c.secret) {
			t.Errorf("%+v: got %q, won %v", c, got, g.Won())
		}
	}
}

func TestParse(t *testing.T) {
	for _, c := range []struct {
		level Level
		text  string
		want  int
		err   error
	}{
		{HighLow, " 7 ", 7, nil},
		{HighLow, "９９", 99, nil},
		{HighLow, "0", 0, ErrRange},
		{HighLow, "100", 0, ErrRange},
		{HighLow, "99999999999999999999999", 0, ErrRange},
		{HighLow, "1 2", 0, ErrRange},
		{HighLow, "-5", 0, ErrNotNumber},
		{HighLow, "098", 98, ErrRepeat},
		{InOrder, "012", 12, nil},
		{InOrder, "0 1 2", 12, nil},
		{InOrder, "12", 0, ErrRange},
		{InOrder, "0123", 0, ErrRange},
		{InOrder, "1e2", 0, ErrNotNumber},
		{InOrder, "", 0, ErrNotNumber},
		{InOrder, "001", 0, ErrRepeatedDigit},
		{Unordered, "111", 0, ErrRepeatedDigit},
		{Unordered, "098", 98, ErrRepeat},
	} {
		g := withSecret(c.level, 45)
		g.Play(0, 98)
		if got, err := g.Parse(c.text); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestTheLastGuessDecides(t *testing.T) {
	for _, c := range []struct {
		level   Level
		guesses int
	}{{HighLow, 7}, {InOrder, 7}, {Unordered, 10}} {
		for last, want := range map[int][3]int{98: {1, 1, 0}, 97: {}} {
			g := withSecret(c.level, 98)
			for _, number := range c.level.numbers()[:c.guesses-1] {
				g.Play(0, number)
			}
			if view := g.View(); view.Over || view.Answer != "" {
				t.Fatalf("level %d, before the last guess: %+v", c.level, view)
			}
			g.Play(1, last)
			if _, err := g.Parse("096"); !errors.Is(err, ErrOver) || g.View().Answer != c.level.Format(98) {
				t.Errorf("level %d, after the last guess: %v, %+v", c.level, err, g.View())
			}
			if got := [3]int{g.Points(0), g.Points(1), g.Points(2)}; got != want {
				t.Errorf("level %d, last guess %d: points %v, want %v", c.level, last, got, want)
			}
		}
	}
}

func TestSecretsAreUniform(t *testing.T) {
	const each = 100
	// The bounds are chi-squared at p = 0.001.
	for _, c := range []struct {
		level   Level
		secrets int
		bound   float64
	}{{HighLow, 99, 147}, {InOrder, 720, 842}, {Unordered, 720, 842}} {
		random, drawn := proptest.Random(uint64(c.level)), map[int]float64{}
		for range each * c.secrets {
			drawn[New(c.level, random).state.Secret]++
		}
		var chi float64
		for _, n := range drawn {
			chi += (n - each) * (n - each) / each
		}
		if len(drawn) != c.secrets || chi > c.bound {
			t.Errorf("level %d: %d secrets, chi-squared %.0f", c.level, len(drawn), chi)
		}
	}
}

func TestImpossibleGamesDoNotLoad(t *testing.T) {
	for _, saved := range []string{
		`{}`, `[]`, `{"level":4,"secret":123}`, `{"level":1,"secret":100}`, `{"level":2,"secret":112}`,
		`{"level":2,"secret":123,"tries":[{"number":-123}]}`,
		`{"level":1,"secret":9,"tries":[` + strings.Repeat(`{"number":1},`, 7) + `{"number":9}]}`,
	} {
		if json.Unmarshal([]byte(saved), new(Game)) == nil {
			t.Errorf("%s was loaded", saved)
		}
	}
}
