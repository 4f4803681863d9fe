package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/storage/internal/kv"
)

// fill calls add for the ids from 1 to n, a few to each update, with the updates
// sharing their commits.
func (s *rig) fill(n ID, add func(kv.Writer, ID) error) {
	const batch, writers = 25, 40
	var all errgroup.Group
	all.SetLimit(writers)
	for first := ID(1); first <= n; first += batch {
		all.Go(func() error {
			return s.db.Update(s.t.Context(), home, func(w kv.Writer) (err error) {
				for id := first; id < first+batch && id <= n && err == nil; id++ {
					err = add(w, id)
				}
				return err
			})
		})
	}
	must(s.t, all.Wait())
}

// BenchmarkStandings reads a board of 100,000 players, with 5,000 distinct scores.
func BenchmarkStandings(b *testing.B) {
	const players, last = 100_000, 5000
	for _, engine := range engines {
		b.Run(engine.name, func(b *testing.B) {
			s := openRig(b, engine.create(b))
			record := Record{Played: 90, Won: 60, Streak: 2, BestStreak: 9, Tags: map[string]int{"0": 9, "1": 20, "2": 18, "3": 13}}
			s.fill(players, func(w kv.Writer, id ID) error {
				score := Score{Points: 1 + int(id%last), Wins: 60, Games: 90}
				held := scores{overall: score, "hangman": score}
				profile := Profile{Name: named(id).Name, LastDay: noon, Records: map[string]Record{"hangman": record, "bagels": record, "rps": record}}
				return errors.Join(setListed(w, []periodScores{{home, id, AllTime, held}}, true), save(w, scoresKey(home, AllTime, id), held), save(w, profileKeys.key(home, id), profile))
			})
			for _, skip := range []int{0, 990} {
				b.Run(fmt.Sprint("page/skip=", skip), func(b *testing.B) {
					for b.Loop() {
						if rows := got(s.Standings(b.Context(), allTime, skip, 10))(b); len(rows) != 10 {
							b.Fatalf("the page has %d rows", len(rows))
						}
					}
				})
			}
			b.Run("rank/last", func(b *testing.B) {
				for b.Loop() {
					if row := got(s.Standing(b.Context(), allTime, last))(b); row.Rank != players-players/last+1 {
						b.Fatalf("the last player has rank %d", row.Rank)
					}
				}
			})
		})
	}
}

// BenchmarkApply loads a session, saves a move and notes its painting, among many
// stored sessions. A lone move waits for its own sync; 64 at a time share theirs.
func BenchmarkApply(b *testing.B) {
	for _, engine := range engines {
		for _, sessions := range []ID{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/sessions=%d", engine.name, sessions), func(b *testing.B) {
				s := openRig(b, engine.create(b))
				s.fill(sessions, func(w kv.Writer, id ID) error {
					slot := Name{Channel: id, Label: "hangman"}
					stored := &storedSession{Session: *newSession(home, id, slot)}
					stored.Version, stored.State = 1, bytes.Repeat([]byte{'s'}, 300)
					stored.schedule(w)
					w.Put(s.nameKey(slotKeys, home, slot), key{}.number(id))
					return saveSession(w, stored)
				})
				var event ID
				for _, movers := range []int{1, 64} {
					b.Run(fmt.Sprint("movers=", movers), func(b *testing.B) {
						var all errgroup.Group
						all.SetLimit(movers)
						for b.Loop() {
							event++
							// A prime stride visits sessions all over the keyspace.
							event, k := event, Key{home, 1 + event*7919%sessions}
							all.Go(func() error { return s.move(b.Context(), k, event) })
						}
						must(b, all.Wait())
					})
				}
			})
		}
	}
}

func (s *rig) move(ctx context.Context, k Key, event ID) error {
	session, err := s.Session(ctx, k)
	if err != nil {
		return err
	}
	session.Deadline = session.Deadline.Add(time.Second)
	if session, err = s.Apply(ctx, Change{Guild: k.Guild, Event: event, At: noon, Session: session}); err == nil {
		s.Painted(k, session.Version)
	}
	return err
}
