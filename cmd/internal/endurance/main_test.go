package endurance

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	long = flag.Bool("long", false, "make the full runs: 200 kills, a million interactions, longer outages")
	seed = flag.Uint64("seed", 1, "seed the players' choices and the moments of the kills; 0 picks a seed")

	// binary is the real parlor command, built here unless -binary names it.
	binary string
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "24") // The flag exists, and the command line overrides it.
	flag.StringVar(&binary, "binary", "", "test this program, or a script that launches it, instead of a new build")
	err := parseFlags()
	if err == nil {
		err = buildAndRun(m)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// parseFlags takes the default of -seed from PARLOR_TEST_SEED.
func parseFlags() error {
	if err := flag.Set("seed", cmp.Or(os.Getenv("PARLOR_TEST_SEED"), "1")); err != nil {
		return fmt.Errorf("PARLOR_TEST_SEED must be a number: %w", err)
	}
	if flag.Parse(); *seed == 0 {
		*seed = rand.Uint64()
		fmt.Println("PARLOR_TEST_SEED is", *seed)
	}
	return nil
}

func buildAndRun(m *testing.M) error {
	if binary != "" {
		m.Run()
		return nil
	}
	dir, err := os.MkdirTemp("", "parlor-endurance-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "parlor")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "parlor/cmd/parlor").CombinedOutput(); err != nil {
		return fmt.Errorf("build parlor: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

// size picks between the quick run and the full one.
func size(quick, full int) int {
	if *long {
		return full
	}
	return quick
}
