package storage

import (
	"encoding/binary"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
)

// fillActiveServers makes servers 1 to n, each with a win, three memos, a report, an
// event and a job. By spring all has expired but the job, the activity and the lasting points.
func (s *rig) fillActiveServers(n ID) {
	const batch, writers = 10, 8
	sample := openRig(s.t, newPath(s.t))
	change := Change{Guild: home, At: noon, Results: []model.Result{won(ada, 5)}, Memos: []model.Memo{{Name: model.Name{Session: 7}, Expires: midnight}}}
	for channel := range ID(3) {
		change.Memos = append(change.Memos, model.Memo{Name: model.Name{Channel: channel}, Value: []byte("1"), Expires: midnight})
	}
	sample.apply(change)
	sample.tidy(noon, inEveryServer)
	records := slices.DeleteFunc(sample.dump(), func(pair kv.Pair) bool { return len(pair.Key) < 9 || records.Key(pair.Key).Field(0) != home })

	var all errgroup.Group
	all.SetLimit(writers)
	for first := ID(1); first <= n; first += batch {
		all.Go(func() error {
			return s.db.Update(s.t.Context(), first, func(w kv.Writer) error {
				for guild := first; guild < first+batch && guild <= n; guild++ {
					for _, pair := range records {
						k := slices.Clone(pair.Key)
						binary.BigEndian.PutUint64(k[1:], guild)
						w.Put(k, pair.Value)
					}
					w.Put(eventKeys.Key(snowflakeAt(noon)+guild), []byte{})
					startJob(guild, spring).Queue(w)
				}
				return nil
			})
		})
	}
	must(s.t, all.Wait())
}

var spring = noon.Add(40 * records.Day)

// reopenWith opens the store again, as the only process, with a hook on its commits.
func (s *rig) reopenWith(onCommit func()) {
	s.close()
	s.Store = got(Open(s.t.Context(), s.location, Options{OnCommit: func(int, time.Duration) { onCommit() }}))(s.t)
	must(s.t, s.ClaimShards(s.t.Context(), 1, []int{0}))
}

func TestServersShareTheCommitsOfTidying(t *testing.T) {
	const active, removed = 60, 10
	contract(t, func(t *testing.T, s *rig) {
		s.fillActiveServers(active + removed)
		for guild := range ID(removed) {
			must(t, s.Servers.Removed(t.Context(), active+1+guild, noon))
		}
		var commits atomic.Int64
		s.reopenWith(func() {
			commits.Add(1)
			time.Sleep(5 * time.Millisecond)
		})
		s.tidy(spring, func(guild ID) (member, known bool) { return guild <= active, true })

		s.wantEmpty(eventKeys, memoKeys, sessionMemoKeys)
		equal(t, len(s.scan(serverKeys.Key().All())), active)
		equal(t, len(s.scan(jobKeys.Key().All())), active)
		equal(t, s.page(scores.Leaderboard{Guild: active, Period: scores.Week(noon)}), nil)
		equal(t, len(s.page(scores.Leaderboard{Guild: active, Period: scores.AllTime})), 1)
		if n := commits.Load(); n >= active {
			t.Errorf("%d servers took %d commits", active+removed, n)
		}
	})
}

func TestAServerThatComesBackWhileItIsDeletedKeepsItsNewJobs(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.fillActiveServers(2)
		must(t, s.Servers.Removed(t.Context(), 1, noon))
		fresh := startJob(1, spring.Add(time.Hour))
		s.tidy(spring, func(guild ID) (member, known bool) {
			if guild == 2 { // Tidy has just passed the first server.
				s.queue(fresh)
			}
			return guild == 2, true
		})
		equal(t, slices.Contains(s.jobs(fresh.Due), fresh), true)
		equal(t, len(s.scan(serverKeys.Key().All())), 2)
	})
}
