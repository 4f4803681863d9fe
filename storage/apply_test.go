package storage

import (
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

func TestApplySavesASessionDurably(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		want := newSession(home, 1, hangmanSlot)
		wantErr(t, errOf(s.Sessions.Get(t.Context(), want.Address)), ErrNotFound)
		saved := s.put(want)
		equal(t, want.Version, 0)
		want.Version = 1
		equal(t, saved, want)

		s.close()
		s.open()
		equal(t, got(s.Sessions.Get(t.Context(), want.Address))(t), want)
		wantErr(t, errOf(s.Sessions.Get(t.Context(), sessions.Address{Guild: away, Session: 1})), ErrNotFound)
	})
}

func TestAnEventIsAppliedOnce(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		start := Change{Guild: home, Event: 1, At: noon, Session: newSession(home, 1), Results: []model.Result{won(ada, 3)}}
		over := s.end(s.apply(start))
		s.Sessions.Painted(over.Address, over.Version)
		wantErr(t, errOf(s.Apply(t.Context(), start)), ErrReplayed)
		s.wantNoSessions()

		bonus := players.Adjustment{At: noon, Points: 10}
		got(s.Scores.Adjust(t.Context(), home, 2, ada, bonus))(t)
		wantErr(t, errOf(s.Scores.Adjust(t.Context(), home, 2, ada, bonus)), ErrReplayed)
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 13, Wins: 1, Games: 1}}})
	})
}

func TestARefusedChangeWritesNothing(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first := s.put(newSession(home, 1, hangmanSlot))
		current := s.put(first)
		taken := model.Name{Label: "taken"}
		s.apply(Change{Guild: home, Event: 1, At: noon, Memos: []model.Memo{{Name: taken, Value: []byte("1")}}})
		whole := func() Change {
			return Change{
				Guild: home, Event: 2, At: noon, Session: current, Results: []model.Result{won(bob, 3)},
				Memos: []model.Memo{{Name: model.Name{Player: bob.ID, Label: "new"}, Value: []byte("1")}},
			}
		}
		gone := *current
		gone.Session = 9

		before := s.dump()
		for _, c := range []struct {
			name  string
			spoil func(*Change)
			want  string
		}{
			{"a replayed event", func(c *Change) { c.Event = 1 }, ErrReplayed.Error()},
			{"an old version", func(c *Change) { c.Session = first }, ErrConflict.Error()},
			{"a second start", func(c *Change) { c.Session = newSession(home, 1) }, ErrConflict.Error()},
			{"a session that is gone", func(c *Change) { c.Session = &gone }, ErrConflict.Error()},
			{"a held slot", func(c *Change) { c.Session = newSession(home, 2, model.Name{Label: "free"}, hangmanSlot) }, ErrConflict.Error()},
			{"a changed memo", func(c *Change) { c.Memos = append(c.Memos, model.Memo{Name: taken, Value: []byte("2")}) }, ErrConflict.Error()},
			{"another server's session", func(c *Change) { c.Guild = away }, "another server"},
			{"an overlong key, written last", func(c *Change) { c.Results[0].Game = string(make([]byte, 2000)) }, "a key must have"},
		} {
			t.Run(c.name, func(t *testing.T) {
				change := whole()
				c.spoil(&change)
				wantErrText(t, errOf(s.Apply(t.Context(), change)), c.want)
				equal(t, s.dump(), before)
			})
		}
		equal(t, s.apply(whole()).Version, current.Version+1)
	})
}

func TestSlots(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		bagelsSlot := model.Name{Channel: lobby, Label: "bagels"}
		night, duel := s.put(newSession(home, 1, hangmanSlot, bagelsSlot)), s.put(newSession(home, 2, duelSlot))
		elsewhere := s.put(newSession(away, 1, hangmanSlot))

		equal(t, got(s.Sessions.Holder(ctx, home, bagelsSlot))(t), night)
		equal(t, got(s.Sessions.Holder(ctx, away, hangmanSlot))(t), elsewhere)
		wantErr(t, errOf(s.Sessions.Holder(ctx, home, model.Name{Channel: den, Player: bob.ID, Label: "duel"})), ErrNotFound)
		equal(t, got(s.Sessions.Running(ctx, home, lobby))(t), []*sessions.Session{night})
		equal(t, got(s.Sessions.Running(ctx, home, den))(t), []*sessions.Session{duel})

		night.Slots = []model.Name{hangmanSlot}
		night = s.put(night)
		equal(t, got(s.Sessions.Holder(ctx, home, hangmanSlot))(t), night)
		bagels := s.put(newSession(home, 3, bagelsSlot))

		s.end(night)
		equal(t, got(s.Sessions.Running(ctx, home, lobby))(t), []*sessions.Session{bagels})
		for _, session := range []*sessions.Session{night, duel, elsewhere, bagels, bagels} {
			must(t, s.Discard(ctx, session.Address))
		}
		s.wantNoSessions()
	})
}

func TestMemos(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		name, expiry := model.Name{Player: ada.ID, Label: "games"}, noon.Add(time.Hour)
		set := func(at time.Time, was, value string, expires time.Time) error {
			memo := model.Memo{Name: name, Was: []byte(was), Value: []byte(value), Expires: expires}
			return errOf(s.Apply(t.Context(), Change{Guild: home, At: at, Memos: []model.Memo{memo}}))
		}
		wantErr(t, set(noon, "0", "1", expiry), ErrConflict)
		must(t, set(noon, "", "1", expiry))
		wantErr(t, set(noon, "", "2", expiry), ErrConflict)
		must(t, set(noon, "1", "2", expiry))

		equal(t, s.recall(home, name, expiry.Add(-time.Millisecond)), "2")
		equal(t, s.recall(home, name, expiry), "")
		equal(t, s.recall(away, name, noon), "")
		equal(t, s.recall(away, name, time.Unix(0, 0)), "") // A machine with no clock starts in 1970.
		equal(t, s.recall(home, model.Name{Player: bob.ID, Label: "games"}, noon), "")
		equal(t, s.recall(home, model.Name{Other: ada.ID, Label: "games"}, noon), "")

		wantErr(t, set(expiry, "2", "3", time.Time{}), ErrConflict)
		must(t, set(expiry, "", "3", time.Time{}))
		equal(t, s.recall(home, name, noon.AddDate(100, 0, 0)), "3")
	})
}

func TestOneOfManyRivalsWins(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		running := s.put(newSession(home, 1))
		for name, rival := range map[string]func(i ID) Change{
			"event":   func(ID) Change { return Change{Event: 7} },
			"version": func(ID) Change { return Change{Session: running} },
			"slot":    func(i ID) Change { return Change{Session: newSession(home, 10+i, hangmanSlot)} },
			"memo":    func(ID) Change { return Change{Memos: []model.Memo{{Name: hangmanSlot, Value: []byte("1")}}} },
		} {
			t.Run(name, func(t *testing.T) {
				var rivals errgroup.Group
				var winners atomic.Int32
				for i := range ID(16) {
					rivals.Go(func() error {
						change := rival(i)
						change.Guild, change.At, change.Results = home, noon, []model.Result{won(ada, 1)}
						_, err := s.Apply(t.Context(), change)
						if err == nil {
							winners.Add(1)
						} else if !errors.Is(err, ErrConflict) && !errors.Is(err, ErrReplayed) {
							return err
						}
						return nil
					})
				}
				must(t, rivals.Wait())
				equal(t, winners.Load(), 1)
			})
		}
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 4, Wins: 4, Games: 4}}})
	})
}

func TestConcurrentMovesAllCount(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		const movers, guilds = 12, 4
		move := func(k sessions.Address) error {
			session, err := s.Sessions.Get(t.Context(), k)
			if err != nil {
				return err
			}
			moves, _ := strconv.Atoi(string(session.State))
			session.State = []byte(strconv.Itoa(moves + 1))
			return errOf(s.Apply(t.Context(), Change{Guild: k.Guild, At: noon, Session: session, Results: []model.Result{won(ada, 1)}}))
		}
		var all errgroup.Group
		for guild := range ID(guilds) {
			k := s.put(newSession(guild+1, 1)).Address
			for range movers {
				all.Go(func() error {
					for {
						if err := move(k); !errors.Is(err, ErrConflict) {
							return err
						}
					}
				})
			}
		}
		must(t, all.Wait())
		for guild := range ID(guilds) {
			equal(t, string(got(s.Sessions.Get(t.Context(), sessions.Address{Guild: guild + 1, Session: 1}))(t).State), strconv.Itoa(movers))
			equal(t, s.page(scores.Leaderboard{Guild: guild + 1}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: movers, Wins: movers, Games: movers}}})
		}
	})
}

func TestResultsMakeRecordsAndActivity(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		today := noon.Truncate(records.Day)
		s.finish(home, today.Add(-time.Second), won(bob, 1))
		for _, outcome := range []string{"won", "tied", "won", "lost", "won"} {
			s.finish(home, today, model.Result{Player: ada, Record: "rps", Won: outcome == "won", Tied: outcome == "tied", Tag: outcome})
		}
		s.finish(home, noon, won(bob, 1), won(cyd, 1))

		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t), players.Profile{Name: ada.Name, LastDay: today, Records: map[string]model.Record{
			"rps": {Played: 5, Won: 3, Tied: 1, Streak: 1, BestStreak: 2, Tags: map[string]int{"won": 3, "tied": 1, "lost": 1}},
		}})
		equal(t, s.dayCounts(home, noon), []dayCount{{1, 1}, {6, 3}})
		equal(t, s.dayCounts(away, noon), nil)

		renamed := newSession(home, 1)
		renamed.Players = []model.Player{{ID: bob.ID, Name: "Robert"}}
		s.put(renamed)
		equal(t, s.page(allTime)[0].Player.Name, "Robert")
	})
}

func TestDirectMessagesRankNowhere(t *testing.T) {
	contract(t, func(_ *testing.T, s *rig) {
		s.apply(Change{At: noon, Session: newSession(0, 1), Results: []model.Result{won(ada, 3)}})
		s.wantEmpty(profileKeys, playerServerKeys, scoreKeys, rankKeys, activityKeys)
	})
}
