package storage

import (
	"os"
	"strings"
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/scores"
)

func TestABackupIsRestoredAndPlayedOn(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		ctx := t.Context()
		populateEverything(s)
		live, offline, want := newPath(t), newPath(t), s.dump()
		must(t, s.Backup(ctx, live, nil))
		wantErr(t, s.Backup(ctx, live, nil), os.ErrExist)
		if s.db.IsFile() {
			wantErr(t, Backup(ctx, s.location, offline, nil), ErrInUse)
		}
		s.close()
		must(t, Backup(ctx, s.location, offline, nil))
		equal(t, openRig(t, offline).dump(), want)

		target := openRig(t, newPath(t))
		populate(target, away)
		target.close()
		keptAs := got(Restore(ctx, live, target.location, nil))(t)
		wantSample(openRig(t, keptAs), away)

		target.open()
		equal(t, target.dump(), want)
		target.finish(home, noon, won(bob, 10))
		equal(t, target.page(allTime)[0], scores.Standing{Rank: 1, Player: bob, Score: scores.Score{Points: 13, Wins: 2, Games: 2}})
	})
}

func TestRestoreRefusesABadBackup(t *testing.T) {
	target, damaged := openRig(t, newPath(t)), openRig(t, newPath(t))
	populate(damaged, home)
	damaged.damage(settingsKeys.Key(home))
	damaged.close()
	target.close()
	unchanged(t, target.location, func() {
		wantErr(t, errOf(Restore(t.Context(), damaged.location, target.location, nil)), ErrDamaged)
		wantErr(t, errOf(Restore(t.Context(), newPath(t), target.location, nil)), os.ErrNotExist)
	})
}

func TestCheckCountsRecordsAndDamage(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		populate(s, home)
		populate(s, away)
		playInPrivate(s)
		s.damage(settingsKeys.Key(home))
		records := int64(len(s.dump()))
		s.close()

		var done, total int64
		report := got(Check(t.Context(), s.location, nil, func(d, t int64) { done, total = d, t }))(t)
		equal(t, report, Report{Format: len(migrations) + 1, Records: records, Servers: 2, Sessions: 3, Damaged: 1})
		equal(t, []int64{done, total}, []int64{records, records})
	})
}

func TestADatabaseThatNoBotRanOnIsEmpty(t *testing.T) {
	for _, engine := range engines {
		t.Run(engine.name, func(t *testing.T) {
			location := engine.create(t)
			wantErr(t, errOf(Check(t.Context(), location, nil, func(int64, int64) {})), os.ErrNotExist)
			must(t, got(kv.Open(t.Context(), location, kv.Options{}))(t).Close())
			wantErr(t, errOf(Check(t.Context(), location, nil, nil)), ErrEmpty)
		})
	}
}

func TestCompactShrinksAFileAndKeepsItsRecords(t *testing.T) {
	s := openRig(t, newPath(t))
	populate(s, home)
	want := s.dump()
	must(t, s.Packs.Put(t.Context(), home, "big", "", []model.Word{{Text: strings.Repeat("a", 4<<20)}}))
	must(t, s.Packs.Remove(t.Context(), home, "big"))
	s.close()

	before, after, err := Compact(t.Context(), s.location, nil)
	must(t, err)
	if before-after < 3<<20 {
		t.Errorf("the file went from %d to %d bytes", before, after)
	}
	equal(t, got(os.Stat(s.location))(t).Size(), after)
	s.open()
	equal(t, s.dump(), want)
}

func TestCopy(t *testing.T) {
	for _, engine := range engines {
		t.Run("to "+engine.name+" from", func(t *testing.T) {
			contract(t, func(t *testing.T, source *rig) {
				location := engine.create(t)
				populateEverything(source)
				want := source.dump()
				source.close()
				must(t, Copy(t.Context(), source.location, location, nil))

				target := openRig(t, location)
				equal(t, target.dump(), want)
				wantSample(target, home)
				wantFormat2(target)

				target.finish(home, noon, won(bob, 10))
				want = target.dump()
				target.close()
				wantErrText(t, Copy(t.Context(), source.location, location, nil), "is not empty")
				target.open()
				equal(t, target.dump(), want)
			})
		})
	}
}
