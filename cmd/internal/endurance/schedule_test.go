//go:build unix

package endurance

import (
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/games"
	"parlor/storage"
	"parlor/storage/jobqueue"
	"parlor/storage/schedules"
)

func TestAScheduledRunHappensOnce(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		database func(testing.TB) string
		// processes holds the settings of each.
		processes [][]string
	}{
		"bbolt":         {testdb.File, [][]string{nil}},
		"postgres":      {testdb.Postgres, [][]string{nil}},
		"two processes": {testdb.Postgres, [][]string{{"PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=0"}, {"PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=1"}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{Shards: len(c.processes), MaxConcurrency: 4})
			w.database = c.database(t)
			kills, random := size(4, 50), rand.New(rand.NewPCG(*seed, 0))
			guilds, due := w.guilds(8*kills*len(c.processes)), time.Now().UTC().Truncate(time.Minute)
			channels := w.scheduleEverything(guilds, due)
			serveAll := func() (all []*process) {
				for _, settings := range c.processes {
					all = append(all, w.serve(settings...))
				}
				return all
			}

			// Each kill comes with posts under way: some lost, and some up but unconfirmed.
			for kill := range kills {
				landed := kill%2 == 0
				held := w.discord.Inject(fault{
					Method: "POST", Path: "/channels/", Skip: random.IntN(8), Times: localdiscord.Forever, Hold: true, Drop: true, Applied: landed,
				})
				running := serveAll()
				w.until("a post is under way", func() bool { return held.Hits() > 0 })
				for _, p := range running {
					p.kill()
				}
				held.Remove()
			}

			running := serveAll()
			w.until("every run is shown", func() bool {
				return !slices.ContainsFunc(channels, func(s seat) bool { return len(s.Messages()) == 0 })
			})
			for _, p := range running {
				p.awaitIdle()
				p.stop(syscall.SIGTERM)
			}
			for _, s := range channels {
				if len(s.Messages()) != 1 {
					t.Errorf("#%s of %s should have one post:\n%s", s.Channel.Name, s.Channel.Guild.Name, screen(s))
				}
			}
			w.inspect(func(store *storage.Store) {
				left, err := store.Jobs.Due(w.ctx(), due.Add(12*time.Hour), func(job jobqueue.Job) bool { return job.Kind == jobqueue.Schedule }, 1)
				if err != nil || len(left) > 0 {
					t.Errorf("a run is still queued: %+v, %v", left, err)
				}
			})
			w.launch("check").wantExit(0, "sound")
		})
	}
}

// scheduleEverything gives each server a channel for each kind of schedule, which
// has one run that is due.
func (w *world) scheduleEverything(guilds []*localdiscord.Guild, latest time.Time) (channels []seat) {
	w.t.Helper()
	store, err := storage.Open(w.ctx(), w.database, storage.Options{})
	w.check(err)
	defer func() { w.check(store.Close()) }()
	for i, guild := range guilds {
		// Jobs run oldest first, so this mixes the kinds, and every kill meets each.
		due := latest.Add(-time.Duration(i%30) * time.Minute)
		var listed []schedules.Schedule
		for _, kind := range games.All.Schedulables() {
			channel, at := guild.Channel(kind.Name), due.Add(kind.Lead)
			channels = append(channels, channel.As(w.discord.User("reader")))
			listed = append(listed, schedules.Schedule{
				What: kind.Name, Lead: kind.Lead, Continuous: kind.Continuous, Minute: 60*at.Hour() + at.Minute(), Channel: uint64(channel.ID),
			})
		}
		_, err := store.Schedules.Change(w.ctx(), uint64(guild.ID), due.Add(-time.Second), func([]schedules.Schedule) ([]schedules.Schedule, error) {
			return listed, nil
		})
		w.check(err)
	}
	return channels
}
