package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"parlor/games/internal/proptest"
)

func randomGame(level Level, random *rand.Rand) *Game {
	g := New(level, random)
	for !g.Over() {
		if number, err := g.Parse(level.Format(random.IntN(1000))); err == nil {
			g.Play(0, number)
		}
	}
	return g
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
