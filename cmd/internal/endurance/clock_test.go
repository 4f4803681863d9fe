package endurance

import (
	"sync/atomic"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/games/model"
	"parlor/storage"
	"parlor/storage/scores"
)

const year = 365 * 24 * time.Hour

// clocks are Discord's time, and a host's two clocks, which can each go wrong.
type clocks struct {
	// passed is the true time since the start, slept how much of it the host was
	// suspended for, and out how far ahead the host's date is.
	passed, slept, out atomic.Int64
}

func (c *clocks) discord() time.Time {
	return time.Date(2031, time.March, 10, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.passed.Load()))
}

func (c *clocks) config() bot.Config {
	return bot.Config{
		GlobalRate: 10_000,
		Now:        func() time.Time { return c.discord().Add(time.Duration(c.out.Load())) },
		Elapsed:    func() time.Duration { return time.Duration(c.passed.Load() - c.slept.Load()) },
	}
}

func TestTheHostsDateDoesNotMatter(t *testing.T) {
	t.Parallel()
	for name, out := range map[string]struct{ atStart, later time.Duration }{
		"a year ahead":    {year, year},
		"two hours ahead": {2 * time.Hour, 2 * time.Hour},
		"a year behind":   {-year, -year},
		"jumps ahead":     {0, year},
		"jumps back":      {0, -year},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const removed = 77
			var c clocks
			w := newWorld(t, localdiscord.Options{Now: c.discord})
			player, start := w.seat("general", "ada"), c.discord()
			home, memo := uint64(player.Channel.Guild.ID), model.Name{Label: "short-lived"}
			store, err := storage.Open(w.ctx(), w.database, storage.Options{})
			w.check(err)
			_, err = store.Apply(w.ctx(), storage.Change{
				Guild: home, At: start, Memos: []model.Memo{{Name: memo, Value: []byte("1"), Expires: start.Add(time.Minute)}},
			})
			w.check(err)
			for _, guild := range []storage.ID{home, removed} {
				_, err = store.Scores.PlanSeasons(w.ctx(), guild, scores.SeasonPlan{Channel: uint64(player.Channel.ID), Monthly: new(true)}, start)
				w.check(err)
			}
			w.check(store.Servers.Removed(w.ctx(), removed, start))
			w.check(store.Close())

			c.out.Store(int64(out.atStart))
			r := w.rig(c.config())
			r.settle()
			c.out.Store(int64(out.later))
			c.passed.Add(int64(2 * time.Minute))
			r.settle()

			for _, guild := range []storage.ID{home, removed} {
				calendar, err := r.store.Scores.Calendar(r.ctx(), guild)
				if err != nil || calendar.Current.Number != 1 || calendar.Rollover.IsZero() {
					t.Errorf("server %d has lost its season: %+v, %v", guild, calendar, err)
				}
			}
			if found, err := r.store.Memos.Get(r.ctx(), home, memo, start); found.Value != nil || err != nil {
				t.Errorf("the expired memo was not pruned: %s, %v", found.Value, err)
			}
			session, err := r.store.Sessions.Get(r.ctx(), r.start(player, "hangman").key())
			r.check(err)
			if wait := session.Deadline.Sub(c.discord()); wait <= 0 || wait > time.Hour {
				t.Errorf("a new game has %v left", wait)
			}
		})
	}
}

func TestASuspendCountsAsAnOutage(t *testing.T) {
	t.Parallel()
	var c clocks
	r := newWorld(t, localdiscord.Options{Now: c.discord}).rig(c.config())
	g := r.hosted("planet")
	r.settle()
	c.slept.Add(int64(8 * time.Hour))
	c.passed.Add(int64(8 * time.Hour))
	r.start(r.seat("elsewhere", "bob"), "hangman")

	session, err := r.store.Sessions.Get(r.ctx(), g.key())
	if err != nil || !session.Deadline.After(c.discord()) {
		t.Errorf("the game was not given its time back: %+v, %v", session, err)
	}
	if excused, err := r.store.Servers.Excused(r.ctx(), g.key().Guild); len(excused) != 1 {
		t.Errorf("the days that end no streak are %v, %v", excused, err)
	}
}
