package storage

import (
	"bytes"
	"context"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/sessions"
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

// BenchmarkApply loads a session, saves a move and notes its painting, among many
// stored sessions. A lone move waits for its own sync; 64 at a time share theirs.
func BenchmarkApply(b *testing.B) {
	for _, engine := range engines {
		for _, stored := range []ID{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/sessions=%d", engine.name, stored), func(b *testing.B) {
				s := openRig(b, engine.create(b))
				must(b, s.ClaimShards(b.Context(), 1, []int{0}))
				s.fill(stored, func(w kv.Writer, id ID) error {
					slot := model.Name{Channel: id, Label: "hangman"}
					session := newSession(home, id, slot)
					session.State = bytes.Repeat([]byte{'s'}, 300)
					_, _, err := s.Sessions.Save(w, *session, noon, true)
					return err
				})
				var event ID
				for _, movers := range []int{1, 64} {
					b.Run(fmt.Sprint("movers=", movers), func(b *testing.B) {
						var all errgroup.Group
						all.SetLimit(movers)
						for b.Loop() {
							event++
							// A prime stride visits sessions all over the keyspace.
							event, k := event, sessions.Address{Guild: home, Session: 1 + event*7919%stored}
							all.Go(func() error { return s.move(b.Context(), k, event) })
						}
						must(b, all.Wait())
					})
				}
			})
		}
	}
}

func (s *rig) move(ctx context.Context, k sessions.Address, event ID) error {
	session, err := s.Sessions.Get(ctx, k)
	if err != nil {
		return err
	}
	session.Deadline = session.Deadline.Add(time.Second)
	if session, err = s.Apply(ctx, Change{Guild: k.Guild, Event: event, At: noon, Session: session}); err == nil {
		s.Sessions.Painted(k, session.Version)
	}
	return err
}

// BenchmarkScoring saves a win on all six of a player's boards, one at a time.
func BenchmarkScoring(b *testing.B) {
	for _, engine := range engines {
		for _, players := range []ID{50, 100_000} {
			b.Run(fmt.Sprintf("%s/players=%d", engine.name, players), func(b *testing.B) {
				s := openRig(b, engine.create(b))
				must(b, s.ClaimShards(b.Context(), 1, []int{0}))
				s.fillBoard(players, func(id ID) int { return 1 + int(id%5000) })
				s.finish(home, noon, won(ada, 1))
				var n ID
				for b.Loop() {
					n++
					s.finish(home, noon, won(named(1+n*7919%players), 3))
				}
			})
		}
	}
}
