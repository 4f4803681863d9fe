package scores

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBandsAreInOrderWithoutGaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 10_000 {
		points := 1 + random.IntN(math.MaxInt/2)>>random.IntN(62)
		if top := bandTop(points); bandOf(top) != bandOf(points) || bandOf(top+1) != bandOf(points)+1 {
			t.Fatalf("%d is in band %d, its top %d in %d, and the next in %d", points, bandOf(points), top, bandOf(top), bandOf(top+1))
		}
	}
}
