package storage

import (
	"errors"
	"testing"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/kv/kvtest"
	"parlor/storage/servers"
)

func TestAnyProcessMayWriteForAnyServer(t *testing.T) {
	t.Parallel()
	const moves = 25
	ctx, first := t.Context(), openRig(t, kvtest.Postgres(t))
	processes := []*rig{first, first.sibling(), first.sibling()}
	must(t, processes[0].ClaimShards(ctx, 2, []int{0}))
	must(t, processes[1].ClaimShards(ctx, 2, []int{1}))

	for _, guild := range []ID{0, home, 1 << servers.ShardShift} {
		session := first.put(newSession(guild, 1))
		var all errgroup.Group
		for _, s := range processes {
			all.Go(func() error {
				for made := 0; made < moves; {
					next, err := s.Sessions.Get(ctx, session.Address)
					if err == nil {
						next, err = s.Apply(ctx, Change{Guild: guild, At: noon, Session: next, Personal: true, Results: []model.Result{won(ada, 1)}})
					}
					if err == nil {
						s.Sessions.Painted(next.Address, next.Version)
						made++
					} else if !errors.Is(err, ErrConflict) {
						return err
					}
				}
				return s.db.Flush(ctx)
			})
		}
		must(t, all.Wait())
		equal(t, got(first.Sessions.Get(ctx, session.Address))(t).Version, 1+3*moves)
		equal(t, got(first.Players.Profile(ctx, guild, ada.ID))(t).Records["hangman"].Played, 3*moves)
		equal(t, first.unpainted(), nil)
	}
	equal(t, []bool{first.unclaimed(0), first.unclaimed(home), first.unclaimed(1 << servers.ShardShift)}, []bool{false, false, true})
}
