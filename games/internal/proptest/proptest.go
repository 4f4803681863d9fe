// Package proptest gives every randomised test of the games one seed and one
// count: those of pgregory.net/rapid. Unless they are set, a run is repeatable
// and quick. For a wider search:
//
//	RAPID_SEED=$RANDOM$RANDOM RAPID_CHECKS=5000 go test -count=1 ./games/...
//
// The flags -rapid.seed and -rapid.checks do the same for one package.
package proptest

import (
	"flag"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// defaultChecks is rapid's own default.
const defaultChecks = 100

// This runs after rapid has read the environment, and before flags are parsed.
func init() {
	if setting[uint64]("rapid.seed") == 0 {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			panic(err)
		}
	}
}

func setting[T int | uint64](name string) T { return flag.Lookup(name).Value.(flag.Getter).Get().(T) }

// Check tests a property. Unlike a bare rapid.Check, it is always seeded.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

// Random returns one of the seed's streams, for a test with a loop of its own.
func Random(stream uint64) *rand.Rand {
	return rand.New(rand.NewPCG(setting[uint64]("rapid.seed"), stream))
}

// Times returns n by default, and more in step with the count of checks.
func Times(n int) int { return max(n, n*setting[int]("rapid.checks")/defaultChecks) }
