package storage

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/kv/kvtest"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

const (
	roundTrip = 1500 * time.Microsecond
	// A large board has so many players, and so many distinct scores.
	largeBoard, distinctScores = 100_000, 5000
)

// atADistance fills a database of each kind, and runs a benchmark on it.
// PostgreSQL is then a round trip away.
func atADistance(b *testing.B, fill func(*rig), run func(*testing.B, *rig)) {
	for _, engine := range engines {
		b.Run(engine.name, func(b *testing.B) {
			s := openRig(b, engine.create(b))
			fill(s)
			if !s.db.IsFile() {
				kvtest.Exec(b, s.location, `VACUUM ANALYZE parlor_records`)
				s = openRig(b, kvtest.Distant(b, s.location, roundTrip))
			}
			run(b, s)
		})
	}
}

func fillLargeBoard(s *rig) {
	s.fillBoard(largeBoard, func(id ID) int { return 1 + int(id%distinctScores) })
	s.finish(home, noon, won(ada, 2*distinctScores))
}

// movesWhile makes a move every few milliseconds, in sixteen other servers by
// turns, until work ends. It returns their times in order, and the peak heap.
func (s *rig) movesWhile(work func(context.Context) error) (times []time.Duration, peakHeap uint64) {
	const firstServer, servers, pause = 1_000_000, 16, 2 * time.Millisecond
	ctx, heap := s.t.Context(), []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for guild := range ID(servers) {
		must(s.t, s.Discard(ctx, sessions.Address{Guild: firstServer + guild, Session: 1}))
		session := newSession(firstServer+guild, 1)
		session.Players = []model.Player{cyd}
		s.put(session)
	}
	runtime.GC()
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	for n := ID(0); len(done) == 0; n++ {
		start := time.Now()
		must(s.t, s.move(ctx, sessions.Address{Guild: firstServer + n%servers, Session: 1}, 0))
		times = append(times, time.Since(start))
		metrics.Read(heap)
		peakHeap = max(peakHeap, heap[0].Value.Uint64())
		time.Sleep(pause)
	}
	must(s.t, <-done)
	slices.Sort(times)
	return times, peakHeap
}

// measureStall reports how long work takes, and other servers' moves before and
// during it. The work is done once, so run it with -benchtime 1x.
func measureStall(b *testing.B, s *rig, work func(context.Context) error) {
	report := func(when string, times []time.Duration) {
		for name, at := range map[string]int{"p50": len(times) / 2, "p95": len(times) * 95 / 100, "max": len(times) - 1} {
			b.ReportMetric(float64(times[at])/float64(time.Millisecond), when+"-"+name+"-ms")
		}
	}
	usual, _ := s.movesWhile(func(context.Context) error {
		time.Sleep(2 * time.Second)
		return nil
	})
	var took time.Duration
	during, heap := s.movesWhile(func(ctx context.Context) error {
		defer func(start time.Time) { took = time.Since(start) }(time.Now())
		return work(ctx)
	})
	report("usual", usual)
	report("during", during)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.Seconds(), "work-s")
	b.ReportMetric(float64(heap)/(1<<20), "heap-MiB")
}

// fillVeterans gives Ada and Bob points in 60 seasons of 50 servers.
func fillVeterans(s *rig) {
	var all errgroup.Group
	for guild := ID(1); guild <= 50; guild++ {
		all.Go(func() (err error) {
			for number := 1; number <= keptSeasons && err == nil; number++ {
				_, err = s.Apply(s.t.Context(), Change{Guild: guild, At: noon, Results: []model.Result{won(ada, 2), won(bob, 1)}})
				err = errors.Join(err, s.StartSeason(s.t.Context(), guild, lobby, number, "", noon), s.announce(s.t.Context(), guild, number))
			}
			return err
		})
	}
	must(s.t, all.Wait())
}

func BenchmarkStallByPrivacy(b *testing.B) {
	atADistance(b, fillVeterans, func(b *testing.B, s *rig) {
		b.Run("export", func(b *testing.B) {
			measureStall(b, s, func(ctx context.Context) error { return errOf(s.Export(ctx, ada.ID)) })
		})
		b.Run("forget", func(b *testing.B) {
			measureStall(b, s, func(ctx context.Context) error { return s.Forget(ctx, ada.ID) })
		})
	})
}

func BenchmarkStallByStandings(b *testing.B) {
	atADistance(b, fillLargeBoard, func(b *testing.B, s *rig) {
		export := func(ctx context.Context) error {
			rows := 0
			err := s.Scores.EachStanding(ctx, allTime, func(some []scores.Standing) error {
				rows += len(some)
				return nil
			})
			if err == nil && rows != largeBoard+1 {
				return fmt.Errorf("the export has %d rows", rows)
			}
			return err
		}
		for _, exports := range []int{1, 14} {
			b.Run(fmt.Sprint("exports=", exports), func(b *testing.B) {
				measureStall(b, s, func(ctx context.Context) error {
					var all errgroup.Group
					for range exports {
						all.Go(func() error { return export(ctx) })
					}
					return all.Wait()
				})
			})
		}
	})
}

// BenchmarkStallByTidy deletes 5,000 expired memos, and a server of 5,000 players.
func BenchmarkStallByTidy(b *testing.B) {
	fill := func(s *rig) {
		s.fillBoard(5000, func(id ID) int { return int(id) })
		s.fill(5000, func(w kv.Writer, id ID) error {
			w.Put(s.db.NameKey(memoKeys, away, model.Name{Player: id}), records.Key{}.Number(records.Millis(noon)))
			return nil
		})
		s.finish(away, noon, won(ada, 1))
		must(s.t, s.Servers.Removed(s.t.Context(), home, noon))
	}
	atADistance(b, fill, func(b *testing.B, s *rig) {
		measureStall(b, s, func(ctx context.Context) error {
			return s.Tidy(ctx, noon.Add(keptServer), func(guild ID) (member, known bool) { return guild != home, guild <= away })
		})
	})
}

// BenchmarkStandings reads pages and ranks of a large board.
func BenchmarkStandings(b *testing.B) {
	atADistance(b, fillLargeBoard, func(b *testing.B, s *rig) {
		for _, skip := range []int{0, 990} {
			b.Run(fmt.Sprint("page/skip=", skip), func(b *testing.B) {
				for b.Loop() {
					if rows := got(s.Scores.Standings(b.Context(), allTime, skip, 10))(b); len(rows) != 10 {
						b.Fatalf("the page has %d rows", len(rows))
					}
				}
			})
		}
		for _, points := range []int{1, distinctScores / 2} {
			b.Run(fmt.Sprint("rank/points=", points), func(b *testing.B) {
				want := 2 + (distinctScores-points)*largeBoard/distinctScores
				for b.Loop() {
					if row := got(s.Scores.Standing(b.Context(), allTime, ID(distinctScores+points-1)))(b); row.Rank != want {
						b.Fatalf("the rank is %d, not %d", row.Rank, want)
					}
				}
			})
		}
	})
}
