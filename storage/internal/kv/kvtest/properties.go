package kvtest

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"
)

// SeedProperties makes rapid's properties repeatable, and runs each so many
// times. PARLOR_TEST_SEED and PARLOR_TEST_CHECKS widen the search; the seed 0 is
// a random one. It is for TestMain.
func SeedProperties(checks int) {
	err := errors.Join(
		flag.Set("rapid.seed", cmp.Or(os.Getenv("PARLOR_TEST_SEED"), "1")),
		flag.Set("rapid.checks", cmp.Or(os.Getenv("PARLOR_TEST_CHECKS"), strconv.Itoa(checks))),
	)
	if err != nil {
		panic(fmt.Errorf("PARLOR_TEST_SEED and PARLOR_TEST_CHECKS must be numbers: %w", err))
	}
}
