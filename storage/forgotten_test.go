package storage

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
	"parlor/storage/scores"
)

// withBackupDir opens the rig anew, as a bot does.
func (s *rig) withBackupDir(dir string) {
	s.close()
	s.Store = got(Open(s.t.Context(), s.location, Options{BackupDir: dir}))(s.t)
}

func (s *rig) backUp(dir, name string) string {
	path := filepath.Join(dir, name)
	must(s.t, s.Backup(s.t.Context(), path, nil))
	return path
}

func tracesIn(t *testing.T, path string, player model.Player) int {
	return traces(got(os.ReadFile(path))(t), player)
}

func TestErasingLeavesNoTraceInTheOpenFile(t *testing.T) {
	s := openRig(t, newPath(t))
	populateEverything(s)
	playInPrivate(s)
	must(t, s.Forget(t.Context(), ada.ID))
	must(t, s.Erase(t.Context()))
	equal(t, tracesIn(t, s.location, ada), 0)
	equal(t, tracesIn(t, s.location, bob), 3)
	s.finish(home, noon, won(bob, 10))
	equal(t, s.page(allTime), []scores.Standing{{Rank: 1, Player: bob, Score: scores.Score{Points: 13, Wins: 2, Games: 2}}})
}

func TestARestoreForgetsAgainThoughTheDatabaseIsLost(t *testing.T) {
	for name, play := range map[string]func(*rig){
		"everywhere":          populateEverything,
		"only in a DM":        func(s *rig) { playInPrivate(s) },
		"only in a DM's game": func(s *rig) { s.put(newSession(0, 1)) },
		"only a streak":       func(s *rig) { s.apply(Change{At: noon, Memos: []model.Memo{{Name: streakMemo, Value: []byte("1")}}}) },
		"only a preference": func(s *rig) {
			got(s.Players.ChangePreferences(s.t.Context(), ada.ID, func(p *players.Preferences) { p.Look = "plain" }))(s.t)
		},
		"only in a DM's report": func(s *rig) {
			s.apply(Change{At: noon, Memos: []model.Memo{{Name: model.Name{Session: 1}, Expires: midnight, Parts: []model.Part{{Player: ada}}}}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			contract(t, func(t *testing.T, s *rig) {
				ctx, dir, restored := t.Context(), t.TempDir(), newPath(t)
				s.withBackupDir(dir)
				play(s)
				backup := s.backUp(dir, "old.db")
				must(t, s.Forget(ctx, ada.ID))
				equal(t, tracesIn(t, s.forgottenPath(dir), ada), 0)

				got(Restore(ctx, backup, restored, nil))(t)
				equal(t, got(ForgetAgain(ctx, restored, dir))(t), 1)
				equal(t, tracesIn(t, restored, ada), 0)
				unchanged(t, restored, func() { equal(t, got(ForgetAgain(ctx, restored, dir))(t), 0) })
				equal(t, openRig(t, restored).dump(), s.dump())
			})
		})
	}
}

func TestAPlayerWhoCameBackIsForgottenOnlyFromOlderBackups(t *testing.T) {
	s, dir := openRig(t, newPath(t)), t.TempDir()
	s.withBackupDir(dir)
	// Opening a backup is what a bot does after somebody has copied it into place.
	standings := func(backup string) []scores.Standing {
		restored := openRig(t, backup)
		restored.withBackupDir(dir)
		defer restored.close()
		return restored.page(allTime)
	}
	s.finish(home, noon, won(ada, 50))
	before := s.backUp(dir, "before.db")
	must(t, s.Forget(t.Context(), ada.ID))
	s.finish(home, noon, won(ada, 2))
	after := s.backUp(dir, "after.db")
	equal(t, standings(before), nil)
	equal(t, standings(after), []scores.Standing{{Rank: 1, Player: ada, Score: scores.Score{Points: 2, Wins: 1, Games: 1}}})

	must(t, s.Forget(t.Context(), ada.ID))
	equal(t, standings(after), nil)
}

func TestTheFileOfForgettingsIsMadeGood(t *testing.T) {
	s, dir := openRig(t, newPath(t)), t.TempDir()
	must(t, s.Forget(t.Context(), ada.ID))
	must(t, s.Forget(t.Context(), bob.ID))
	must(t, os.WriteFile(s.forgottenPath(dir), []byte("0123456"), 0o600)) // A crash cut this short.
	s.withBackupDir(dir)
	must(t, errors.Join(s.SaveForgotten(t.Context()), s.SaveForgotten(t.Context())))
	equal(t, got(s.listedForgettings(dir))(t), forgettings{s.db.Pseudonym(0, ada.ID): 1, s.db.Pseudonym(0, bob.ID): 1})
	unchanged(t, s.forgottenPath(dir), func() { must(t, s.SaveForgotten(t.Context())) })
}

func TestAnEmptiedDatabaseIsNotBackedUp(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		must(t, s.db.UpdateAll(t.Context(), func(w kv.Writer) error {
			records.Delete(w, kv.Pair{Key: headerKeys.Key()})
			return nil
		}))
		wantErrText(t, s.Backup(t.Context(), newPath(t), nil), "was emptied")
	})
}

func TestTheFileOfForgettingsLeadsNowhereElse(t *testing.T) {
	s, dir := openRig(t, newPath(t)), t.TempDir()
	s.withBackupDir(dir)
	elsewhere := filepath.Join(t.TempDir(), "other.txt")
	if err := os.Symlink(elsewhere, s.forgottenPath(dir)); err != nil {
		t.Skip("this system makes no links: ", err)
	}
	must(t, s.Forget(t.Context(), ada.ID))
	if _, err := os.Stat(elsewhere); err == nil {
		t.Error("the note was written through the link")
	}
}
