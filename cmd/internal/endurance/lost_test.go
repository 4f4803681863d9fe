//go:build unix

package endurance

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/storage"
)

var restoreAdvice = regexp.MustCompile(`run: \S*parlor restore (\S+)`)

// launchIn runs parlor in a folder, with no PARLOR_DB unless words give one.
func (w *world) launchIn(folder string, words ...string) *process {
	w.t.Helper()
	w.folder = folder
	defer func() { w.folder = "" }()
	return w.launch(append([]string{"PARLOR_DB="}, words...)...)
}

func TestAFileDeletedUnderTheBotIsSavedAndNotStartedAfresh(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	p := w.serve()
	p.awaitOutput(`made a new, empty database" at=` + w.database)
	g := w.hosted("planet")
	w.reply(g, "p")
	w.see(g.seat, "found P")
	w.check(os.Remove(w.database))
	backup := restoreAdvice.FindStringSubmatch(p.wantExit(1, "was deleted", "Everything was saved"))[1]

	w.wantRefusal("parlor restore " + backup)
	w.launch("doctor").wantExit(1, "PROBLEM  database", "parlor restore "+backup)
	w.launch("restore", backup).wantExit(0, "Restored")
	w.launch("play", "--db", w.database).wantExit(1, "belongs to a bot on Discord")
	w.serve().wantUnsaid("made a new")
	w.reply(g, "p")
	w.see(g.seat, "P was already tried")
}

func TestSettingsFromAnotherFolderStartNoEmptyBot(t *testing.T) {
	t.Parallel()
	for name, besideSettings := range map[string]bool{"beside the settings": true, "apart from them": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			envFile, home, astray := filepath.Join(t.TempDir(), "parlor.env"), t.TempDir(), t.TempDir()
			if w.check(os.WriteFile(envFile, nil, 0o600)); besideSettings {
				home = filepath.Dir(envFile)
			}
			p := w.launchIn(home, "--env-file", envFile)
			p.awaitReady()
			p.stop(syscall.SIGTERM)
			w.launchIn(astray, "--env-file", envFile).wantExit(1, "run Parlor in ", filepath.Join(home, "parlor.db"))
			if made, err := os.ReadDir(astray); err != nil || len(made) > 0 {
				t.Errorf("the other folder holds %v (%v)", made, err)
			}
		})
	}
}

// The default settings on either store, from the first run to its loss and back.
func TestALostDatabaseComesBackWithoutWhoeverWasForgotten(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		setting  func(testing.TB) string
		backups  string
		bringing func(backup, database string) []string
	}{
		"restore a file":     {func(testing.TB) string { return "" }, "parlor.db.backups", restoring},
		"restore PostgreSQL": {testdb.Postgres, "parlor-postgres.backups", restoring},
		"migrate to a file": {func(testing.TB) string { return "" }, "parlor.db.backups", func(backup, database string) []string {
			return []string{"migrate", backup, database}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, home := newWorld(t, localdiscord.Options{}), t.TempDir()
			p := w.launchIn(home, "DATABASE_URL="+c.setting(t), "PARLOR_BACKUP_EVERY=1s", "PARLOR_BACKUP_KEEP=1000")
			p.awaitReady()
			g := w.hosted("planet")
			w.reply(g, "planet")
			w.see(g.seat, "solved it")
			list := func() []string { found, _ := filepath.Glob(filepath.Join(home, c.backups, "auto-*")); return found }
			before := len(list())
			p.await("it had backed up the game", func() bool { return len(list()) >= before+2 })
			backup := list()[before+1]
			question := w.answer(w.sent(g.Run("privacy forget")))
			w.sent(g.Press(question.Message, "Forget me"))
			w.see(g.seat, "I have forgotten you")
			if p.metric("parlor_last_backup_timestamp_seconds") == 0 {
				t.Error("the metrics know of no backup")
			}
			p.stop(syscall.SIGTERM)

			w.check(os.RemoveAll(filepath.Join(home, "parlor.db")))
			empty := c.setting(t)
			if w.database = empty; empty == "" {
				w.database = filepath.Join(home, "parlor.db")
			}
			w.launchIn(home, "DATABASE_URL="+empty).wantExit(1, "parlor restore "+c.backups)
			w.launchIn(home, append(c.bringing(backup, w.database), "DATABASE_URL="+empty)...).wantExit(0, "Forgot again those who asked since the backup was made: 1.")
			w.inspect(func(store *storage.Store) {
				servers, err := store.Players.ServersOf(w.ctx(), uint64(g.User.ID))
				if w.check(err); len(servers) > 1 {
					t.Errorf("the forgotten player is known in %v", servers)
				}
			})
		})
	}
}

func restoring(backup, _ string) []string { return []string{"restore", backup} }
