package rules

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
)

// A bruteForce plays a level from its written rules, sharing no code with the coach.
type bruteForce struct {
	numbers []int
	clues   [1000][1000]int8
}

func newBruteForce(level Level) *bruteForce {
	b, texts := &bruteForce{}, map[int]string{}
	for n := range 1000 {
		s := fmt.Sprintf("%03d", n)
		if level == 1 && n >= 1 && n <= 99 || level > 1 && s[0] != s[1] && s[1] != s[2] && s[0] != s[2] {
			b.numbers, texts[n] = append(b.numbers, n), s
		}
	}
	// A clue is a sum: level 2 weighs each place differently, and level 3 does not.
	weights := map[Level][3]int8{2: {1, 5, 25}, 3: {1, 1, 1}}[level]
	for secret, s := range texts {
		for guess, g := range texts {
			if level == 1 {
				b.clues[secret][guess] = int8(cmp.Compare(guess, secret) + 1)
			}
			for i, weight := range weights {
				if s[i] == g[i] {
					b.clues[secret][guess] += 4 * weight
				} else if strings.IndexByte(s, g[i]) >= 0 {
					b.clues[secret][guess] += weight
				}
			}
		}
	}
	return b
}

// left sums, over each possible secret, the numbers that a guess would leave.
func (b *bruteForce) left(possible []int, guess int) int {
	var alike [128]int
	for _, secret := range possible {
		alike[b.clues[secret][guess]]++
	}
	left := 0
	for _, secret := range possible {
		if secret != guess {
			left += alike[b.clues[secret][guess]]
		}
	}
	return left
}

func randomGame(level Level, random *rand.Rand) *Game {
	g := New(level, random)
	for !g.Over() {
		if number, err := g.Parse(level.Format(random.IntN(1000))); err == nil {
			g.Play(0, number)
		}
	}
	return g
}

func TestReviewAgreesWithBruteForce(t *testing.T) {
	for level, games := range map[Level]int{HighLow: 50, InOrder: 3, Unordered: 3} {
		brute, random := newBruteForce(level), proptest.Random(uint64(level))
		for range proptest.Times(games) {
			g, possible := randomGame(level, random), slices.Clone(brute.numbers)
			for i, got := range Review(level, g.View().Rows) {
				guess := g.state.Tries[i].Number
				want := Lesson{Guess: guess, Before: len(possible), RuledOut: !slices.Contains(possible, guess), Best: got.Best}
				least := brute.left(possible, got.Best)
				if j := slices.IndexFunc(brute.numbers, func(n int) bool { return brute.left(possible, n) < least }); j >= 0 {
					t.Errorf("%+v, guess %d: %d is better than %d", g.state, i+1, brute.numbers[j], got.Best)
				}
				if !want.RuledOut && brute.left(possible, guess) == least {
					want.Best = guess
				}
				possible = slices.DeleteFunc(possible, func(n int) bool { return brute.clues[n][guess] != brute.clues[g.state.Secret][guess] })
				if want.After = len(possible); got != want {
					t.Errorf("%+v, guess %d: got %+v, want %+v", g.state, i+1, got, want)
				}
			}
		}
	}
}

func TestUnpackReadsWhatPackWrote(t *testing.T) {
	random := proptest.Random(0)
	for i := range proptest.Times(300) {
		view := randomGame(Level(1+i%3), random).View()
		level, rows, ok := Unpack(Pack(view.Level, view.Rows))
		if !ok || level != view.Level || !slices.Equal(rows, view.Rows) {
			t.Fatalf("%+v came back as %d, %v, %v", view, level, rows, ok)
		}
	}
}

func TestUnpackRefusesTheRest(t *testing.T) {
	for _, packed := range []string{"", "0", "4090", "209", "2000", "2zzz", "2-90", "2é0", "2" + strings.Repeat("090", 8)} {
		if _, _, ok := Unpack(packed); ok {
			t.Errorf("%q was read", packed)
		}
	}
}
