//go:build unix

package endurance

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

var soakSize = flag.Int("interactions", 1_000_000, "the `number` of interactions in the soak, with -long")

const (
	mebibyte = 1 << 20
	// boundedMemory is for the bot's maps of recent events, channels and players, which
	// go on filling for much of the run.
	boundedMemory = 4 * mebibyte
	// pageEntry is the most that bbolt's map takes for a page in use. The file grows
	// throughout, because the run ends before anything is old enough to prune.
	pageEntry = 40
	// spareGoroutines is for those that serve the scrape which counts them.
	spareGoroutines = 4
)

// TestSoak has the tables play on in their channels, while parties come and go in new
// ones. Play stops now and then, to measure what the bot holds on to.
func TestSoak(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	s := &soak{crowd: w.crowd(w.guilds(8)...), tallies: make([]tally, len(occasions))}
	p := w.serve()
	interactions, start := size(1500, *soakSize), time.Now()
	samples := min(10, 2+interactions/50_000)

	p.rest()
	goroutines := p.metric("go_goroutines")
	var heaps []float64
	for sample := 1; sample <= samples; sample++ {
		s.playUntil(interactions * sample / samples)
		p.rest()
		p.awaitGoroutines(goroutines + spareGoroutines)
		heaps = append(heaps, p.liveHeap())
		t.Logf("%7d interactions in %v: at rest, a heap of %.1f MiB and %.0f goroutines",
			w.discord.Counters().Interactions, time.Since(start).Round(time.Second), heaps[sample-1]/mebibyte, p.metric("go_goroutines"))
	}
	s.checkAppointments()
	p.stop(syscall.SIGTERM)
	p.wantUnsaid("level=ERROR")
	moves, points := s.closeBooks()
	w.launch("check").wantExit(0, "sound")

	t.Logf("%d tables: %d moves shown, %d points paid", len(s.tables), moves, points)
	for i, o := range occasions {
		t.Logf("%s: %d parties, %d interactions", o.name, s.tallies[i].parties.Load(), s.tallies[i].interactions.Load())
	}
	file, err := os.Stat(w.database)
	w.check(err)
	grown, allowed := slices.Max(heaps)-heaps[0], float64(boundedMemory+pageEntry*file.Size()/int64(os.Getpagesize()))
	t.Logf("%d interactions in %v made a file of %d MiB; after the first sample the heap grew by %.1f MiB, of %.1f allowed",
		w.discord.Counters().Interactions, time.Since(start).Round(time.Second), file.Size()/mebibyte, grown/mebibyte, allowed/mebibyte)
	if grown > allowed {
		t.Error("the heap grew too much")
	}
}

// A soak is a crowd, and a tally for each of the occasions.
type soak struct {
	*crowd
	tallies []tally

	mu           sync.Mutex
	appointments []appointment
}

type tally struct{ parties, interactions atomic.Int64 }

// playUntil plays each occasion at least once, and returns when Discord has seen so
// many interactions and all play has ended.
func (s *soak) playUntil(interactions int) {
	s.t.Helper()
	more := func() bool { return s.discord.Counters().Interactions < interactions && !s.t.Failed() }
	var playing sync.WaitGroup
	repeat := func(name string, play func(context.Context) error) {
		playing.Go(func() {
			for first := true; first || more(); first = false {
				ctx, cancel := context.WithTimeout(s.t.Context(), patience)
				if err := play(ctx); err != nil {
					s.t.Errorf("%s: %v", name, err)
				}
				cancel()
			}
		})
	}
	for _, t := range s.tables {
		repeat(t.channel.Name, t.step)
	}
	for i, o := range occasions {
		for range size(1, o.atOnce) {
			repeat(o.name, func(ctx context.Context) error { return s.host(ctx, o, &s.tallies[i]) })
		}
	}
	if playing.Wait(); s.t.Failed() {
		s.t.FailNow()
	}
}

// host has a new party play an occasion.
func (s *soak) host(ctx context.Context, o occasion, count *tally) error {
	number := count.parties.Add(1)
	p := &party{
		discord: s.discord, ctx: ctx, name: fmt.Sprint(o.name, number), number: int(number), random: rand.New(rand.NewPCG(*seed, uint64(number))),
	}
	o.play(p)
	p.leave()
	count.interactions.Add(int64(p.interactions))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.appointments = append(s.appointments, p.appointments...)
	return p.err
}

// checkAppointments checks those whose time has come.
func (s *soak) checkAppointments() {
	s.t.Helper()
	due := slices.DeleteFunc(s.appointments, func(a appointment) bool { return time.Now().Before(a.by) })
	ctx := s.ctx()
	for _, a := range due {
		if a.reader.Wait(ctx, func([]*message) bool { return told(a.reader, a.text) > 0 }) != nil {
			s.t.Errorf("%s never saw %q, only:\n%s", a.reader.User.Name, a.text, screen(a.reader))
			return
		}
	}
	s.t.Logf("%d scheduled posts and expiries were due, and shown", len(due))
}

// rest returns when the bot is idle, and takes away the connections that it keeps open.
func (p *process) rest() {
	p.t.Helper()
	p.awaitIdle()
	p.discord.CloseIdleConnections()
}

// awaitGoroutines waits until the bot has no more than so many.
func (p *process) awaitGoroutines(most float64) {
	p.t.Helper()
	p.await(fmt.Sprintf("it was down to %.0f goroutines", most), func() bool { p.rest(); return p.metric("go_goroutines") <= most })
}

// liveHeap scrapes until the garbage of doing so has caused two collections, which also
// empty the pools. The collector then aims at twice what is alive.
func (p *process) liveHeap() float64 {
	p.t.Helper()
	collections := func() float64 { return p.metric("go_gc_duration_seconds_count") }
	for done, goal := 0.0, collections()+2; done < goal; {
		done = collections()
	}
	return p.metric("go_memstats_next_gc_bytes") / 2
}
