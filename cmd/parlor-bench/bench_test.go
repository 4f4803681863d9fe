package main

import (
	"flag"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv(roleVariable) != "" {
		main()
		return
	}
	// These tests mostly wait, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "12") // The flag exists, and the command line overrides it.
	m.Run()
}

func allShown(k kind) string { return `\n  ` + string(k) + ` +[1-9]\d*( +[\d.]+){5} +0 ` }

func TestAMoveThatWasNeverShownMakesAFigureALowerBound(t *testing.T) {
	all := samples{{1, 4 * time.Second, false}, {1, 2 * time.Second, true}, {2, time.Second, true}, {2, 3 * time.Second, true}}
	got := []string{all.percentile(50).in(time.Second, 0), all.percentile(95).in(time.Second, 0), all.worstChannel().in(time.Second, 0)}
	if want := []string{"2", ">4", ">3"}; !slices.Equal(got, want) {
		t.Errorf("p50, p95 and the worst channel are %v, want %v", got, want)
	}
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

		"quiet":   {allShown(byControl), allShown(onBuriedBoard), allShown(afterReply), allShown(newBoard), allShown(byReply)},
		"lagging": {`backlog: cleared in [\d.]+ s, with 5 of 5 boards changed\n`},
		"overdue": {`restart: ready in`, `backlog: (cleared|none of the 25 boards)`},
		"expiry":  {`backlog: cleared in [\d.]+ s, with 25 of 25 boards changed\n`},
		"crowd":   {allShown(crowdControl), allShown(crowdReply)},
		"race":    {`calls for a move: 1\.00; limited calls besides the public boards': 0\n`},
		"daily":   {`25 people open the daily`, `met +answers that were not the board`},
		"calls":   {`by controls: 1\n`, `by replies: [1-3]\d\n`, `left to expire: 2\n`, ` 0 for its 1 running games`},

		"schedules": {allShown(byControl), allShown(newBoard), `served: 50 of 50 servers in [\d.]+ s, with 0 posts doubled`, `their limited calls: 5\d;`}, // A busy machine can bunch calls, and one is then retried after a 429.
	}
	for _, s := range scenarios {
		if wanted[s.name] == nil {
			continue // It differs from one of the others only in its numbers.
		}
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			b := &bench{
				config: config{
					duration: 20 * time.Millisecond, channels: 2, rounds: 1, stored: 40, servers: 8,
					roundTrip: time.Millisecond, pace: 50 * time.Millisecond, play: 100 * time.Millisecond, wait: time.Minute, shrink: 200,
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
