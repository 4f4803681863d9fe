package main

import (
	"context"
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
	if os.Getenv(instrumentedVariable) != "" {
		main()
		return
	}
	// These tests mostly wait, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "12") // The flag exists, and the command line overrides it.
	m.Run()
}

func allShown(k kind) string { return `\n  ` + string(k) + ` +[1-9]\d*( +\d+){3} +0\n` }

func TestAMoveThatWasNeverShownMakesAFigureALowerBound(t *testing.T) {
	all := samples{{1, 4 * time.Second, false}, {1, 2 * time.Second, true}, {2, time.Second, true}, {2, 3 * time.Second, true}}
	got := []string{all.percentile(50).String(), all.percentile(95).String(), all.worstChannel().String()}
	if want := []string{"2000", ">4000", ">3000"}; !slices.Equal(got, want) {
		t.Errorf("p50, p95 and the worst channel are %v, want %v", got, want)
	}
}

// oneRaceOfTwo stands for the scenario's two runs, each of which waits seconds for its lobby.
func oneRaceOfTwo(ctx context.Context, b *bench) error {
	b.play = b.pace // The shortest play has one move, and a word needs two letters.
	return b.withStage(ctx, 1, func(ctx context.Context, s *stage) error {
		_, err := s.measureRaces(ctx, 1, 2)
		return err
	})
}

// TestScenarios runs each at its smallest, and checks only what does not depend
// on the machine's speed.
func TestScenarios(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark needs /proc")
	}
	wanted := map[string][]string{
		"speed": {`REST calls, a move alone +1\.00\n +under the global limit +0\.00\n`},
		"slow":  {`moves a second( +[1-9]\d*){3}\n`},

		"quiet":   {allShown(byControl), allShown(onBuriedBoard), allShown(afterReply), allShown(newBoard), allShown(byReply)},
		"lagging": {`backlog: 5 of 5 channels are up to date`},
		"crowd":   {allShown(crowdControl), allShown(crowdReply)},
		"race":    {allShown(inRace), `other limited calls: 0\n`},
		"daily":   {`25 people open the daily`, allShown(dailyBoard)},
		// A busy machine can bunch calls, and one is then retried after a 429.
		"schedules": {allShown(byControl), allShown(newBoard), `backlog: 50 of 50 channels are up to date after [\d.]+ s, by 5\d limited calls`},
	}
	for _, s := range scenarios {
		if wanted[s.name] == nil {
			continue // It differs from one of the others only in its numbers.
		}
		if s.name == "race" {
			s.run = oneRaceOfTwo
		}
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			var out strings.Builder
			b := &bench{
				config: config{
					duration: 20 * time.Millisecond, channels: 2, rounds: 1, noPeer: true,
					roundTrip: time.Millisecond, pace: 50 * time.Millisecond, play: 100 * time.Millisecond, wait: time.Minute, shrink: 200,
				},
				out: &out, progress: io.Discard, scratch: t.TempDir(), parlor: instrumented(),
			}
			if err := s.run(t.Context(), b); err != nil {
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
