package storage

import (
	"strings"
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/records"
	"parlor/storage/packs"
	"parlor/storage/scores"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

func TestADamagedSessionFreesItsChannel(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		lost := s.put(newSession(home, 1, hangmanSlot, model.Name{Channel: lobby, Label: "bagels"}))
		s.damage(lost.Record())

		wantErr(t, errOf(s.Sessions.Get(ctx, lost.Address)), ErrDamaged)
		wantErr(t, errOf(s.Sessions.Holder(ctx, home, hangmanSlot)), ErrNotFound)
		equal(t, got(s.Sessions.Running(ctx, home, lobby))(t), nil)
		next := s.put(newSession(home, 2, hangmanSlot))
		equal(t, s.due(lost.Deadline), []sessions.Ref{{Address: lost.Address}, {Address: next.Address, Channel: lobby}})

		must(t, s.Discard(ctx, lost.Address))
		equal(t, got(s.Sessions.Holder(ctx, home, hangmanSlot))(t), next)
		equal(t, s.due(lost.Deadline), refs(next))
		s.Sessions.Painted(next.Address, s.end(next).Version)
		s.wantNoSessions()
	})
}

func TestADamagedSlotIsFree(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first := s.put(newSession(home, 1, hangmanSlot))
		s.damage(s.db.NameKey(slotKeys, home, hangmanSlot))
		equal(t, got(s.Sessions.Running(t.Context(), home, lobby))(t), nil)

		second := s.put(newSession(home, 2, hangmanSlot))
		s.end(s.put(first))
		equal(t, got(s.Sessions.Holder(t.Context(), home, hangmanSlot))(t), second)

		s.damage(s.db.NameKey(slotKeys, home, hangmanSlot))
		s.end(second)
		s.wantEmpty(slotKeys)
	})
}

func TestADamagedLagIsStillPainted(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		running, over := s.put(newSession(home, 1)), s.end(s.put(newSession(home, 2)))
		s.damage(lagKeys.Key(running.Guild, running.Session), lagKeys.Key(over.Guild, over.Session))
		s.Sessions.Painted(over.Address, over.Version-1)
		equal(t, s.unpainted(), refs(running, over))

		s.Sessions.Painted(running.Address, running.Version)
		s.Sessions.Painted(over.Address, over.Version)
		equal(t, s.unpainted(), nil)
		equal(t, got(s.Sessions.Get(t.Context(), running.Address))(t), running)
		wantErr(t, errOf(s.Sessions.Get(t.Context(), over.Address)), ErrNotFound)
	})
}

func TestDamagedMemosAndActivityStartAfresh(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		change := Change{Guild: home, At: noon, Memos: []model.Memo{{Name: hangmanSlot, Value: []byte("1")}}, Results: []model.Result{won(ada, 1)}}
		s.apply(change)
		s.damage(s.db.NameKey(memoKeys, home, hangmanSlot), activityKeys.Key(home, records.DayNumber(noon)))
		equal(t, s.recall(home, hangmanSlot, noon), "")
		equal(t, s.dayCounts(home, noon)[0].Games, 0)

		s.apply(change)
		equal(t, s.recall(home, hangmanSlot, noon), "1")
		equal(t, s.dayCounts(home, noon)[0].Games, 1)
		equal(t, strings.Contains(s.log.String(), "damaged record"), true)
	})
}

func TestADamagedProfileKeepsPointsAndExclusion(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 9))
		must(t, s.Scores.SetExcluded(t.Context(), home, bob, true, noon))
		s.damage(profileKeys.Key(home, ada.ID), profileKeys.Key(home, bob.ID), s.Players.ExclusionKey(home, bob.ID))
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: model.Player{ID: ada.ID}, Score: scores.Score{Points: 5, Wins: 1, Games: 1}}})

		s.finish(home, noon, won(ada, 1), won(bob, 1))
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 6, Wins: 2, Games: 2}}})
		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t).Records["hangman"].Played, 1)
	})
}

func TestDamagedScoresKeepTheirPoints(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 9), model.Result{Player: ada, Game: "rps", Points: 2})
		s.damage(allTimeKey(ada.ID), allTimeKey(bob.ID))
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 9}}, {Rank: 2, Player: ada, Score: scores.Score{Points: 7}}})

		s.finish(home, noon, won(ada, 3))
		must(t, s.Forget(t.Context(), bob.ID))
		equal(t, len(s.scan(indexOf(allTime).All())), 1)
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 10, Wins: 1, Games: 1}}})
		equal(t, s.page(scores.Leaderboard{Guild: home, Period: scores.AllTime, Game: "rps"}), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 2}}})
	})
}

func TestABoardMendsAfterABackupLeftScoresOut(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 3))
		s.damage(allTimeKey(ada.ID))
		backup := newPath(t)
		must(t, s.Backup(t.Context(), backup, nil))

		s = openRig(t, backup)
		s.finish(home, noon, won(ada, 1))
		equal(t, len(s.page(allTime)), 2)
		equal(t, len(s.scan(indexOf(allTime).All())), 2)
		equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 3, Wins: 1, Games: 1}}, {Rank: 2, Player: ada, Score: scores.Score{Points: 1, Wins: 1, Games: 1}}})
	})
}

func TestADamagedCalendarKeepsItsSeasons(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		s.finish(home, noon, won(bob, 1))
		must(t, s.StartSeason(ctx, home, lobby, 1, "Spring", noon))
		s.finish(home, noon, won(ada, 5))
		s.damage(calendarKeys.Key(home))

		equal(t, got(s.Scores.Calendar(ctx, home))(t), scores.Calendar{Current: scores.Season{Number: 2}, Past: []scores.Season{{Number: 1}}})
		s.finish(home, noon, won(ada, 1))
		s.tidy(noon, inEveryServer)
		equal(t, s.page(season(home, 1)), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 1, Wins: 1, Games: 1}}})
		equal(t, s.page(season(home, 2)), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 6, Wins: 2, Games: 2}}})
		equal(t, s.podiumsDue(noon, everywhere), nil)
		s.wantEmpty(jobKeys)
	})
}

func TestDamagedSettingsAndPacksCanBeReplaced(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		s.damage(settingsKeys.Key(home), packKeys.Key(home).Text("birds"), packEntryKeys.Key(home).Text("birds"))

		equal(t, got(s.Servers.Settings(ctx, home))(t), lostSettings)
		equal(t, got(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{Look: "text"})))(t), got(s.Servers.Settings(ctx, home))(t))
		wantErr(t, errOf(s.Packs.Words(ctx, home, "birds")), ErrDamaged)
		equal(t, got(s.Packs.List(ctx, home))(t), []packs.Info{{Name: "birds"}})
		must(t, s.Packs.Remove(ctx, home, "birds"))
		s.wantEmpty(packKeys, packEntryKeys)
	})
}

func TestNoCopyLiftsADamagedLimit(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		got(s.ChangeSettings(ctx, home, noon, setTo(servers.Settings{Blocked: []string{"heck"}})))(t)
		must(t, s.SetBanned(ctx, home, ada, true))
		must(t, s.Scores.SetExcluded(ctx, home, ada, true, noon))
		s.damage(settingsKeys.Key(home), s.Players.BanKey(home, ada.ID), s.Players.ExclusionKey(home, ada.ID), profileKeys.Key(home, ada.ID))

		live, offline, restored, migrated := newPath(t), newPath(t), newPath(t), newPath(t)
		must(t, s.Backup(ctx, live, nil))
		s.close()
		must(t, Backup(ctx, s.location, offline, nil))
		got(Restore(ctx, live, restored, nil))(t)
		must(t, Copy(ctx, s.location, migrated, nil))
		_, _, err := Compact(ctx, migrated, nil)
		must(t, err)

		for _, location := range []string{s.location, offline, restored, migrated} {
			s := openRig(t, location)
			s.tidy(noon, inEveryServer)
			equal(t, got(s.Requester(ctx, home, ada.ID))(t), Requester{Settings: lostSettings, Banned: true})
			equal(t, got(s.Players.Profile(ctx, home, ada.ID))(t).Excluded, true)
			equal(t, got(s.SetZone(ctx, home, auckland, noon))(t).Damaged, true)
		}
	})
}

func TestPlayGoesOnWithEveryRecordDamaged(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		populateFormat2(s, home)
		var keys []records.Key
		for _, pair := range s.dump() {
			if records.Space(pair.Key[0]) != headerKeys {
				keys = append(keys, pair.Key)
			}
		}
		s.damage(keys...)

		session := s.put(newSession(home, 9, hangmanSlot))
		session.Deadline = time.Time{}
		s.apply(Change{Guild: home, At: noon, Session: session, Results: []model.Result{won(ada, 100)}})
		equal(t, s.page(allTime)[0].Player, ada)
		equal(t, len(s.unpainted()), 3)
		equal(t, len(s.due(noon.Add(records.Day))), 2)
		s.podiumsDue(noon, everywhere)
		got(s.Export(ctx, ada.ID))(t)
		must(t, s.Forget(ctx, ada.ID))

		must(t, s.Servers.Removed(ctx, home, noon))
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 2) // the header, and the count of the forgetting
	})
}
