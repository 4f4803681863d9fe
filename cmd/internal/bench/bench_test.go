package main

import (
	"io"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv(roleVariable) != "" {
		main()
		return
	}
	m.Run()
}

// TestScenarios runs each at its smallest, and checks only what does not depend
// on the machine's speed.
func TestScenarios(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark needs /proc")
	}
	wanted := map[string][]string{
		"speed":  {`REST calls, a move alone +1\.00 +1\.00\n +under the global limit +0\.00 +0\.00\n`, `over the baseline's: \d`},
		"slow":   {`commits a second +\d+ +\d+ +\d+\n`},
		"stored": {`4 stored +40 stored\n`, `start-up, ms +\d+ +\d+\n`},
		"chat":   {`REST calls in all +0 +0 +0\n`, `commits in all +0 +0 +0\n`},
		"shards": {`shards on which a move was played +4\n`},
	}
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			b := &bench{
				config: config{
					duration: 20 * time.Millisecond, channels: 2, rounds: 1, stored: 40, servers: 8,
					contestants: []string{parlorName, baselineName},
				},
				out: &out, progress: io.Discard, scratch: t.TempDir(), parlor: instrumented(),
			}
			if err := s.run(b, t.Context()); err != nil {
				t.Fatal(err)
			}
			for _, pattern := range wanted[s.name] {
				if !regexp.MustCompile(pattern).MatchString(out.String()) {
					t.Errorf("no match for %q in:\n%s", pattern, &out)
				}
			}
		})
	}
}
