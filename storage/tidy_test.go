package storage

import (
	"fmt"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/champions"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/scores"
	"parlor/storage/sessions"
)

func inNoServer(ID) (member, known bool) { return false, true }

func unknown(ID) (member, known bool) { return false, false }

func (s *rig) keeps(guild ID) bool {
	s.t.Helper()
	return len(got(s.Packs.List(s.t.Context(), guild))(s.t)) > 0
}

func TestARemovedServerGoesEntirely(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		deadline := noon.Add(30 * records.Day)
		leftHome := func(guild ID) (member, known bool) { return guild != home, true }
		populate(s, away)
		s.tidy(deadline, leftHome)
		withoutHome := s.dump()

		populate(s, home)
		populateFormat2(s, home)
		var crowd []model.Result // enough for several chunks of the index
		for id := range ID(records.Chunk / 4) {
			crowd = append(crowd, won(named(id+1), 1))
		}
		s.finish(home, noon, crowd...)
		must(t, s.Servers.Removed(t.Context(), home, noon))
		s.tidy(deadline.Add(-time.Millisecond), leftHome)
		equal(t, s.keeps(home), true)
		s.tidy(deadline, leftHome)
		equal(t, s.dump(), withoutHome)
	})
}

func TestWhenAServerGoes(t *testing.T) {
	const never = 0
	later := func(days int) time.Time { return noon.AddDate(0, 0, days) }
	for name, c := range map[string]struct {
		afterRemoval func(*rig)
		membership   func(ID) (member, known bool)
		goesOnDay    int
	}{
		"membership is unknown": {func(*rig) {}, unknown, never},
		"the bot is back":       {func(*rig) {}, inEveryServer, never},
		"the bot was seen back": {func(s *rig) { s.tidy(later(1), inEveryServer) }, inNoServer, 40},
		"somebody played":       {func(s *rig) { s.put(newSession(home, 2)) }, inNoServer, 375},
		"the note is damaged":   {func(s *rig) { s.damage(serverKeys.Key(home)) }, inNoServer, 375},
		"it was used again while idle": {func(s *rig) {
			s.put(newSession(home, 2))
			s.tidy(later(1), inNoServer)
			s.put(newSession(home, 3))
		}, inNoServer, 375},
		"jobs ended a game and a season": {func(s *rig) {
			s.end(got(s.Sessions.Get(s.t.Context(), sessions.Address{Guild: home, Session: 1}))(s.t))
			s.podiumsDue(april, everywhere)
			must(s.t, s.announce(s.t.Context(), home, 2))
		}, inNoServer, 30},
	} {
		t.Run(name, func(t *testing.T) {
			contract(t, func(t *testing.T, s *rig) {
				populate(s, home)
				must(t, s.Servers.Removed(t.Context(), home, noon))
				c.afterRemoval(s)
				for _, days := range []int{10, 29, 30, 39, 40, 374, 375, 800} {
					s.tidy(later(days), c.membership)
					if want := c.goesOnDay == never || days < c.goesOnDay; s.keeps(home) != want {
						t.Fatalf("on day %d, kept is %t", days, !want)
					}
				}
			})
		})
	}
}

func TestTidyFindsAServerWhateverItsFirstWrite(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(1, noon, won(ada, 1))
		s.apply(Change{Guild: 2, At: noon, Memos: []model.Memo{{Name: streakMemo, Value: []byte("1")}}})
		s.put(newSession(3, 1, hangmanSlot))
		must(t, s.Packs.Put(t.Context(), 4, "birds", "", birds))
		must(t, s.SetMonthly(t.Context(), 5, lobby, true, noon))
		must(t, s.Scores.SetExcluded(t.Context(), 6, ada, true, noon))
		must(t, s.Champions.Set(t.Context(), 7, champions.Title{Holders: []ID{ada.ID}}))
		s.addSchedules(noon, nonstop)
		s.tidy(noon, inNoServer)
		s.tidy(noon.Add(records.KeptUnused), inNoServer)
		equal(t, len(s.dump()), 1) // the header
	})
}

func TestDirectMessagesAreNeverRemoved(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		playInPrivate(s)
		s.tidy(noon, inNoServer)
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, s.recall(0, streakMemo, noon), "1")
	})
}

func TestTidyPrunesEachThingAtItsTime(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		thisWeek := uint64(scores.Week(noon))
		for _, c := range []struct {
			at   time.Time
			keys []records.Key
		}{
			{noon.Add(time.Hour + time.Millisecond), []records.Key{eventKeys.Key()}},
			{midnight, []records.Key{s.db.NameKey(memoKeys, home, limitMemo), s.db.NameKey(memoKeys, home, puzzleMemo)}},
			// A week stays for two more.
			{time.Date(2026, time.March, 30, 0, 0, 0, 0, time.UTC), []records.Key{scoreKeys.Key(home, thisWeek), rankKeys.Key(home, thisWeek)}},
			{midnight.Add(364 * records.Day), []records.Key{activityKeys.Key(home)}},
		} {
			for _, now := range []time.Time{c.at.Add(-time.Millisecond), c.at} {
				s.tidy(now, inEveryServer)
				for _, k := range c.keys {
					if kept := len(s.scan(k.All())) > 0; kept != now.Before(c.at) {
						t.Errorf("at %v, kept is %t for keyspace %c", now, kept, k[0])
					}
				}
			}
		}
		equal(t, s.recall(home, streakMemo, noon), `{"days":3}`)
		equal(t, len(s.page(allTime)), 2)
		equal(t, len(s.page(season(home, 1))), 2)
	})
}

func TestTidyPrunesTheOldestSeason(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for number := 1; number <= keptSeasons+1; number++ {
			if number <= 2 {
				s.finish(home, noon, won(ada, number))
			}
			must(t, s.StartSeason(t.Context(), home, lobby, number, fmt.Sprint(number+1), noon))
		}
		s.tidy(noon, inEveryServer)
		past := got(s.Scores.Calendar(t.Context(), home))(t).Past
		equal(t, len(past), keptSeasons)
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: past[0].Period()}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 2, Wins: 1, Games: 1}}})
		for _, keyspace := range []records.Space{scoreKeys, rankKeys} {
			equal(t, s.scan(kv.Range{From: keyspace.Key(home, uint64(firstSeason)), To: keyspace.Key(home, uint64(past[0].Period()))}), nil)
		}
	})
}
