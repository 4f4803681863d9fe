package endurance

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	long = flag.Bool("long", false, "make the full runs: 200 kills, a million interactions, longer outages")
	seed = flag.Uint64("seed", 1, "seed the players' choices and the moments of the kills")

	// binary is the real parlor command.
	binary string
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "24") // The flag exists, and the command line overrides it.
	flag.Parse()
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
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
