//go:build unix

package endurance

import (
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestSoak(t *testing.T) {
	t.Parallel()
	const samples = 20
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(8)...), w.serve()
	interactions, start := size(2000, 1_000_000), time.Now()

	var heaps, goroutines []float64
	for sample := 1; sample <= samples; sample++ {
		for w.discord.Counters().Interactions < interactions*sample/samples {
			c.playEach(size(3, 100))
		}
		p.awaitIdle()
		// The collector aims at twice the live heap, so its goal does not count garbage.
		heaps, goroutines = append(heaps, p.metric("go_memstats_next_gc_bytes")/2/(1<<20)), append(goroutines, p.metric("go_goroutines"))
		if *long {
			t.Logf("%7d interactions: heap %.1f MiB, %.0f goroutines", w.discord.Counters().Interactions, heaps[sample-1], goroutines[sample-1])
		}
	}
	p.stop(syscall.SIGTERM)
	moves, points := c.closeBooks()
	t.Logf("%d interactions: %d moves shown, %d points paid, in %v", w.discord.Counters().Interactions, moves, points, time.Since(start).Round(time.Second))

	// What is left at rest is two goroutines for each connection kept open, and a
	// channel has only a few calls in flight.
	if most := slices.Max(goroutines); most > float64(50+8*len(c.tables)) {
		t.Errorf("goroutines at rest: %v", goroutines)
	}
	// bbolt keeps a map entry of 16 bytes for each page in use, and the file grows
	// throughout: the run ends long before its marks and tallies are pruned.
	file, err := os.Stat(w.database)
	if err != nil {
		t.Fatal(err)
	}
	pageMap := float64(16*file.Size()/int64(os.Getpagesize())) / (1 << 20)
	// The first quarter fills the bounded memories of events, channels and players.
	early, late := slices.Max(heaps[:samples/4]), slices.Max(heaps[samples/2:])
	// A sample also counts the moves in flight at the last collection. The quick run's
	// first quarter is too short to be sure of meeting the most of those.
	inFlight := float64(size(4, 0))
	t.Logf("the heap went from %.1f to %.1f MiB", early, late)
	if late > 1.25*early+pageMap+inFlight {
		t.Errorf("the heap grew from %.1f to %.1f MiB, of which the file explains %.1f", early, late, pageMap)
	}
}
