//go:build unix

package endurance

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

var (
	soakSize = flag.Int("interactions", 1_000_000, "the `number` of interactions in the soak, with -long")
	profiles = flag.String("profiles", "", "write a profile of the soak's heap after each tenth to this `folder`")
)

const (
	mebibyte = 1 << 20
	// boundedMemory is for the bot's maps of the latest 20,000 events, channels and servers,
	// which go on filling for much of the run.
	boundedMemory = 6 * mebibyte
	// spareGoroutines is for those that serve the scrape which counts them.
	spareGoroutines = 4
	// betweenEras is longer than a history, a channel's words or a removed server is kept.
	betweenEras = 100 * day
	// recordsLevel and fileLevel are the most by which the later eras may exceed the earlier.
	// Without pruning that would be 2.7 times. The file is given more room, because its size
	// also depends on when it was last rewritten.
	recordsLevel, fileLevel = 1.25, 1.75
)

// TestSoak plays in eras, 100 days apart. In each, tables of new players fill new servers,
// which the bot then leaves, while parties of regulars come and go in new channels.
// Play rests after each era, to measure what the bot holds on to.
func TestSoak(t *testing.T) {
	t.Parallel()
	s := &soak{tallies: make([]tally, len(occasions)), clock: soakClock{began: time.Now()}}
	s.world = newWorld(t, localdiscord.Options{Now: s.clock.now})
	s.bot = s.serveProfiled(*profiles)
	interactions, eras := size(1500, *soakSize), size(2, 10)

	s.bot.rest()
	goroutines := s.bot.metric("go_goroutines")
	var heaps, files, records []float64
	for s.era = 1; s.era <= eras; s.era++ {
		servers := s.newServers(size(2, 8))
		tables := s.crowd(servers...)
		s.playUntil(interactions*s.era/eras, tables)
		s.bot.rest()
		resume := s.bot.pause()
		moves, points := tables.closeBooks()
		resume()
		s.keepAppointments()
		if *long { // Pruning looks at the clock once a real minute.
			s.bot.awaitPruned(s.removed)
		}

		s.bot.awaitGoroutines(goroutines + spareGoroutines)
		heap, file := s.bot.liveHeap(), s.bot.readFile()
		if *profiles != "" {
			s.bot.writeProfile(s.era)
		}
		heaps, files, records = append(heaps, heap), append(files, float64(file.size)), append(records, float64(file.records))
		t.Logf("%7d interactions in %v, by %s: a heap of %.1f MiB, %.0f goroutines, %d records in a file of %.1f MiB; the tables were shown %d moves and paid %d points",
			s.discord.Counters().Interactions, time.Since(s.clock.began).Round(time.Second), s.clock.now().Format(time.DateOnly),
			heap/mebibyte, s.bot.metric("go_goroutines"), file.records, float64(file.size)/mebibyte, moves, points)
		t.Log("records by keyspace:", file.keyspaces)
		if s.era < eras {
			s.endEra()
		}
	}
	s.bot.stop(syscall.SIGTERM)
	s.bot.wantUnsaid("level=ERROR")
	s.launch("check").wantExit(0, "sound")

	for i, o := range occasions {
		t.Logf("%s: %d parties, %d interactions", o.name, s.tallies[i].parties.Load(), s.tallies[i].interactions.Load())
	}
	if grown := slices.Max(heaps) - heaps[0]; grown > boundedMemory {
		t.Errorf("after the first era the heap grew by %.1f MiB, and %d are allowed", grown/mebibyte, boundedMemory/mebibyte)
	}
	if *long {
		t.Logf("the later eras had %.2f times the records, in %.2f times the file", growth(records), growth(files))
		if growth(records) > recordsLevel || growth(files) > fileLevel {
			t.Error("the file is not level")
		}
	}
}

// growth divides the sum of the later half of some sizes by that of the earlier.
func growth(sizes []float64) float64 {
	var halves [2]float64
	for i, size := range sizes {
		halves[2*i/len(sizes)] += size
	}
	return halves[1] / halves[0]
}

// A soak is a bot under play, and a tally for each of the occasions.
type soak struct {
	*world
	bot     *process
	clock   soakClock
	tallies []tally
	era     int
	// removed are the servers that the bot left after the era before.
	removed []*localdiscord.Guild

	mu sync.Mutex
	// passing are the servers that have the bot for this era only.
	passing      []*localdiscord.Guild
	appointments []appointment
}

type tally struct{ parties, interactions atomic.Int64 }

// newServers adds servers that have the bot for this era only.
func (s *soak) newServers(n int) []*localdiscord.Guild {
	s.mu.Lock()
	defer s.mu.Unlock()
	for range n {
		s.passing = append(s.passing, s.discord.Guild(fmt.Sprint("era", s.era, "-g", len(s.passing))))
	}
	return slices.Clone(s.passing[len(s.passing)-n:])
}

// playUntil plays each occasion at least once, and returns when Discord has seen so
// many interactions and all play has ended.
func (s *soak) playUntil(interactions int, tables *crowd) {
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
	for _, t := range tables.tables {
		repeat(t.channel.Name, t.step)
	}
	for i, o := range occasions {
		var parties atomic.Int64
		for range size(1, o.atOnce) {
			repeat(o.name, func(ctx context.Context) error { return s.host(ctx, o, int(parties.Add(1)), &s.tallies[i]) })
		}
	}
	if playing.Wait(); s.t.Failed() {
		s.t.FailNow()
	}
}

// host has a party play an occasion.
func (s *soak) host(ctx context.Context, o occasion, number int, count *tally) error {
	p := &party{soak: s, discord: s.discord, ctx: ctx, name: fmt.Sprint(o.name, number), number: int(count.parties.Add(1))}
	p.random = rand.New(rand.NewPCG(*seed, uint64(p.number)))
	o.play(p)
	p.leave()
	count.interactions.Add(int64(p.interactions))
	return p.err
}

// An appointment is a message that the bot must send by itself, after its party has left.
type appointment struct {
	reader seat
	due    time.Time
	text   string
}

func (s *soak) expect(appointments ...appointment) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.appointments = append(s.appointments, appointments...)
}

// keepAppointments lets time pass to each in turn, and waits for its message.
func (s *soak) keepAppointments() {
	s.t.Helper()
	slices.SortFunc(s.appointments, func(a, b appointment) int { return a.due.Compare(b.due) })
	for _, a := range s.appointments {
		s.passTo(a.due)
		s.see(a.reader, a.text)
	}
	s.t.Logf("%d scheduled posts, expiries and reminders were due, and shown", len(s.appointments))
	for _, a := range s.appointments {
		clearOut(a.reader)
	}
	s.appointments = nil
}

// endEra takes the bot out of the passing servers, and skips to the next era, during
// which they are pruned.
func (s *soak) endEra() {
	s.t.Helper()
	for _, server := range s.passing {
		server.RemoveBot()
	}
	s.bot.rest()
	s.tick(s.clock.now().Add(betweenEras).Truncate(day).Add(eraStart).Sub(s.clock.now()))
	s.bot.rest()
	s.removed, s.passing = s.passing, nil
}

const (
	day = 24 * time.Hour
	// eraStart is just after the day's reminders, and leaves hours until the daily changes.
	eraStart = 20 * time.Hour
	// longestDrift is the longest step of Discord's clock that the bot does not take for an outage.
	longestDrift = 8 * time.Second
)

// A soakClock is Discord's time, which the bot follows. It runs as the real one does, and skips.
type soakClock struct {
	began   time.Time
	skipped atomic.Int64
}

func (c *soakClock) now() time.Time {
	return time.Date(2031, time.March, 10, 0, 0, 0, 0, time.UTC).Add(eraStart + time.Since(c.began) + time.Duration(c.skipped.Load()))
}

// tick moves the clock, and sends the bot an event from which to tell the time.
func (s *soak) tick(d time.Duration) {
	s.t.Helper()
	s.clock.skipped.Add(int64(d))
	_, err := s.seat("clock", "cuckoo").Say(chatter)
	s.check(err)
}

// passTo brings the clock to a time, as if the bot had been up all along.
func (s *soak) passTo(t time.Time) {
	s.t.Helper()
	for s.clock.now().Before(t) {
		s.tick(longestDrift)
	}
}
