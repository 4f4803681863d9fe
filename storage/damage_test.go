package storage

import (
	"strings"
	"testing"
	"time"

	"parlor/games/model"
)

func TestADamagedSessionFreesItsChannel(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		lost := s.put(newSession(home, 1, hangmanSlot, model.Name{Channel: lobby, Label: "bagels"}))
		s.damage(lost.in(sessionKeys))

		wantErr(t, errOf(s.Session(ctx, lost.Key)), ErrDamaged)
		wantErr(t, errOf(s.Holder(ctx, home, hangmanSlot)), ErrNotFound)
		equal(t, got(s.Running(ctx, home, lobby))(t), nil)
		next := s.put(newSession(home, 2, hangmanSlot))
		equal(t, s.due(lost.Deadline), []Ref{{Key: lost.Key}, {next.Key, lobby}})

		must(t, s.Discard(ctx, lost.Key))
		equal(t, got(s.Holder(ctx, home, hangmanSlot))(t), next)
		equal(t, s.due(lost.Deadline), refs(next))
		s.Painted(next.Key, s.end(next).Version)
		s.wantNoSessions()
	})
}

func TestADamagedSlotIsFree(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		first := s.put(newSession(home, 1, hangmanSlot))
		s.damage(s.nameKey(slotKeys, home, hangmanSlot))
		equal(t, got(s.Running(t.Context(), home, lobby))(t), nil)

		second := s.put(newSession(home, 2, hangmanSlot))
		s.end(s.put(first))
		equal(t, got(s.Holder(t.Context(), home, hangmanSlot))(t), second)

		s.damage(s.nameKey(slotKeys, home, hangmanSlot))
		s.end(second)
		s.wantEmpty(slotKeys)
	})
}

func TestADamagedLagIsStillPainted(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		running, over := s.put(newSession(home, 1)), s.end(s.put(newSession(home, 2)))
		s.damage(running.in(lagKeys), over.in(lagKeys))
		s.Painted(over.Key, over.Version-1)
		equal(t, s.unpainted(), refs(running, over))

		s.Painted(running.Key, running.Version)
		s.Painted(over.Key, over.Version)
		equal(t, s.unpainted(), nil)
		equal(t, got(s.Session(t.Context(), running.Key))(t), running)
		wantErr(t, errOf(s.Session(t.Context(), over.Key)), ErrNotFound)
	})
}

func TestDamagedMemosAndActivityStartAfresh(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		change := Change{Guild: home, At: noon, Memos: []model.Memo{{Name: hangmanSlot, Value: []byte("1")}}, Results: []model.Result{won(ada, 1)}}
		s.apply(change)
		s.damage(s.nameKey(memoKeys, home, hangmanSlot), activityKeys.key(home, dayNumber(noon)))
		equal(t, s.recall(home, hangmanSlot, noon), "")
		equal(t, got(s.Activity(t.Context(), home, noon, 1))(t)[0].Games, 0)

		s.apply(change)
		equal(t, s.recall(home, hangmanSlot, noon), "1")
		equal(t, got(s.Activity(t.Context(), home, noon, 1))(t)[0].Games, 1)
		equal(t, strings.Contains(s.log.String(), "damaged record"), true)
	})
}

func TestADamagedProfileKeepsPointsAndExclusion(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 9))
		must(t, s.SetExcluded(t.Context(), home, bob, true, noon))
		s.damage(profileKeys.key(home, ada.ID), profileKeys.key(home, bob.ID), s.exclusionKey(home, bob.ID))
		equal(t, s.page(allTime), []Standing{{1, model.Player{ID: ada.ID}, Score{5, 1, 1}}})

		s.finish(home, noon, won(ada, 1), won(bob, 1))
		equal(t, s.page(allTime), []Standing{{1, ada, Score{6, 2, 2}}})
		equal(t, got(s.Profile(t.Context(), home, ada.ID))(t).Records["hangman"].Played, 1)
	})
}

func TestDamagedScoresKeepTheirPoints(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 9), model.Result{Player: ada, Game: "rps", Points: 2})
		s.damage(scoresKey(home, AllTime, ada.ID), scoresKey(home, AllTime, bob.ID))
		equal(t, s.page(allTime), []Standing{{1, bob, Score{Points: 9}}, {2, ada, Score{Points: 7}}})

		s.finish(home, noon, won(ada, 3))
		must(t, s.Forget(t.Context(), bob.ID))
		equal(t, len(s.scan(allTime.entries())), 1)
		equal(t, s.page(allTime), []Standing{{1, ada, Score{10, 1, 1}}})
		equal(t, s.page(Board{home, AllTime, "rps"}), []Standing{{1, ada, Score{Points: 2}}})
	})
}

func TestABoardMendsAfterABackupLeftScoresOut(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.finish(home, noon, won(ada, 5), won(bob, 3))
		s.damage(scoresKey(home, AllTime, ada.ID))
		backup := newPath(t)
		must(t, s.Backup(t.Context(), backup, nil))

		s = openRig(t, backup)
		s.finish(home, noon, won(ada, 1))
		equal(t, len(s.page(allTime)), 2)
		equal(t, len(s.scan(allTime.entries())), 2)
		equal(t, s.page(allTime), []Standing{{1, bob, Score{3, 1, 1}}, {2, ada, Score{1, 1, 1}}})
	})
}

func TestADamagedCalendarKeepsItsSeasons(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		s.finish(home, noon, won(bob, 1))
		must(t, s.StartSeason(ctx, home, lobby, 1, "Spring", noon))
		s.finish(home, noon, won(ada, 5))
		s.damage(calendarKeys.key(home))

		equal(t, got(s.Calendar(ctx, home))(t), Calendar{Current: Season{Number: 2, Name: "Season 2"}, Past: []Season{{Number: 1, Name: "Season 1"}}})
		s.finish(home, noon, won(ada, 1))
		s.tidy(noon, inEveryServer)
		equal(t, s.page(season(home, 1)), []Standing{{1, bob, Score{1, 1, 1}}})
		equal(t, s.page(season(home, 2)), []Standing{{1, ada, Score{6, 2, 2}}})
		equal(t, got(s.SeasonsDue(ctx, noon, everywhere))(t), nil)
		s.wantEmpty(jobKeys)
	})
}

func TestDamagedSettingsAndPacksCanBeReplaced(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		s.damage(settingsKeys.key(home), packKeys.key(home).text("birds"), packEntryKeys.key(home).text("birds"))

		equal(t, got(s.Settings(ctx, home))(t), lostSettings())
		equal(t, got(s.ChangeSettings(ctx, home, noon, setTo(Settings{Look: "text"})))(t), got(s.Settings(ctx, home))(t))
		wantErr(t, errOf(s.Pack(ctx, home, "birds")), ErrDamaged)
		equal(t, got(s.Packs(ctx, home))(t), []PackInfo{{Name: "birds"}})
		must(t, s.RemovePack(ctx, home, "birds"))
		s.wantEmpty(packKeys, packEntryKeys)
	})
}

func TestNoCopyLiftsADamagedLimit(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		got(s.ChangeSettings(ctx, home, noon, setTo(Settings{Blocked: []string{"heck"}})))(t)
		must(t, s.SetBanned(ctx, home, ada, true))
		must(t, s.SetExcluded(ctx, home, ada, true, noon))
		s.damage(settingsKeys.key(home), s.banKey(home, ada.ID), s.exclusionKey(home, ada.ID), profileKeys.key(home, ada.ID))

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
			equal(t, got(s.Visit(ctx, home, ada.ID))(t), Visit{Settings: lostSettings(), Banned: true})
			equal(t, got(s.Profile(ctx, home, ada.ID))(t).Excluded, true)
			equal(t, got(s.SetZone(ctx, home, auckland, noon))(t).Damaged, true)
		}
	})
}

func TestPlayGoesOnWithEveryRecordDamaged(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populate(s, home)
		populateFormat2(s, home)
		var keys []key
		for _, pair := range s.dump() {
			if keyspace(pair.Key[0]) != headerKeys {
				keys = append(keys, pair.Key)
			}
		}
		s.damage(keys...)

		session := s.put(newSession(home, 9, hangmanSlot))
		session.Deadline = time.Time{}
		s.apply(Change{Guild: home, At: noon, Session: session, Results: []model.Result{won(ada, 100)}})
		equal(t, s.page(allTime)[0].Player, ada)
		equal(t, len(s.unpainted()), 3)
		equal(t, len(s.due(noon.Add(day))), 2)
		got(s.SeasonsDue(ctx, noon, everywhere))(t)
		got(s.Export(ctx, ada.ID))(t)
		must(t, s.Forget(ctx, ada.ID))

		must(t, s.Removed(ctx, home, noon))
		s.tidy(noon.Add(keptServer), inNoServer)
		equal(t, len(s.dump()), 2) // the header, and the count of the forgetting
	})
}
