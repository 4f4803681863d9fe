//go:build unix

package endurance

import (
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/storage"
	"parlor/storage/owner"
)

func TestARunningBotIsAskedForItsStatusABackupAndACheck(t *testing.T) {
	t.Parallel()
	for name, database := range map[string]func(testing.TB) string{
		"a file":     testdb.File,
		"PostgreSQL": testdb.Postgres,
		"a deep folder": func(t testing.TB) string {
			folder := filepath.Join(t.TempDir(), strings.Repeat("deep", 40))
			if err := os.Mkdir(folder, 0o700); err != nil {
				t.Fatal(err)
			}
			return filepath.Join(folder, "parlor.db")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			w.database, w.folder = database(t), t.TempDir()
			sockets := func() []string {
				stem := storage.FileStem(w.database)
				if !filepath.IsAbs(stem) {
					stem = filepath.Join(w.folder, stem)
				}
				found, _ := filepath.Glob(stem + ".running-*")
				return found
			}
			w.launch("status").wantExit(1, "no bot is running")
			w.serve().kill()
			w.launch("status").wantExit(1, "no bot is running on ")

			p := w.serve()
			if found := sockets(); len(found) != 1 {
				t.Fatalf("the sockets are %v, want only the running bot's", found)
			} else if info, err := os.Stat(found[0]); err != nil || info.Mode().Perm() != 0o700 {
				t.Errorf("the socket's folder is not private: %v, %v", info, err)
			}
			g := w.hosted("planet")
			w.reply(g, "p")
			w.see(g.seat, "found P")
			w.answer(w.sent(w.seat("other", "bob").Run("rps", args("choice:rock")...)))
			p.awaitIdle()
			w.launch("status").wantExit(0, "Version:           development build\n", "State:             ok\n", "Servers:           1\n",
				"Games in progress: 1\n", storage.Describe(w.database)+", ", " MiB\n", "Last backup:       none in /")
			w.launch("check").wantExit(0, "sound", "games in progress: 1)")
			w.launch("backup", "copy.db").wantExit(0, "Backed up")
			w.launch("backup", "copy.db").wantExit(1, "is taken")
			w.launch("check", "copy.db").wantExit(0, "sound", "games in progress: 1)")

			w.reply(g, "planet")
			w.see(g.seat, "solved it")
			w.launch("stop").wantExit(0, "The bot has stopped. Last backup: 2")
			p.wantExit(0, "msg=stopped")
			w.launch("stop").wantExit(1, "no bot is running on ")
			if found := sockets(); len(found) > 0 {
				t.Errorf("the stop left %v", found)
			}
			atStop := regexp.MustCompile(`"backed up" file=(\S+)`).FindAllStringSubmatch(p.output.String(), -1)
			if len(atStop) == 0 {
				t.Fatal("the stop left no backup")
			}
			w.launch("check", atStop[len(atStop)-1][1]).wantExit(0, "sound", "games in progress: 0)")
		})
	}
}

func TestABotThatCanMakeNoSocketPlaysAllTheSame(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	// The socket's folder would have a longer name than a disk allows.
	w.database = filepath.Join(t.TempDir(), strings.Repeat("n", 246))
	c, p := w.crowd(w.guilds(1)...), w.serve()
	p.awaitOutput("it could make no socket")
	c.playEach(2)
	for _, words := range [][]string{{"status"}, {"stop"}, {"check"}, {"backup", "copy.db"}} {
		w.launch(words...).wantExit(1, "could make no socket, stop it")
	}
	w.launch("doctor").wantExit(0, "in use by a running bot, so not checked")
	p.stop(syscall.SIGTERM)
	w.launch("check", w.database+".backups").wantExit(0, "sound")
}

func TestANewProcessStandsByUntilTheOldOneStops(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.database, w.folder = testdb.Postgres(t), t.TempDir()
	old := w.serve()
	g := w.hosted("planet")
	next := w.serve()
	if _, body := next.get("/readyz"); !strings.Contains(body, "standing by") || next.metric("parlor_standing_by") != 1 {
		t.Errorf("/readyz gives %q", body)
	}
	w.launch("status").wantExit(0, "State:             ok\n", "State:             standing by")
	w.launchIn(t.TempDir(), "status", "PARLOR_DB="+w.database).wantExit(1, "cannot be asked from here")
	w.reply(g, "p")
	w.see(g.seat, "found P")

	old.stop(syscall.SIGTERM)
	next.await("it took over", func() bool { _, body := next.get("/readyz"); return body == "ok\n" })
	w.reply(g, "planet")
	w.see(g.seat, "solved it")
}

func TestPortServesHealthAndNoMetrics(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	p := w.serve("PARLOR_HTTP_ADDR=off", "PORT=0", "DISCORD_API_URL="+w.discord.APIURL()+"/v10")
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/metrics": http.StatusNotFound} {
		if status, _ := p.get(path); status != want {
			t.Errorf("%s gives %d, want %d", path, status, want)
		}
	}
	_, port, err := net.SplitHostPort(p.address())
	w.check(err)
	w.launch("health", "PARLOR_HTTP_ADDR=off", "PORT="+port).wantExit(0, "ok")
	w.wantRefusal("PORT cannot be used", "PORT="+port)
}

func TestAPlatformStartsNoDatabaseOnADiskThatNobodyChose(t *testing.T) {
	t.Parallel()
	w, home := newWorld(t, localdiscord.Options{}), t.TempDir()
	w.launchIn(home, "PORT=0").wantExit(1, "set DATABASE_URL")
	w.launchIn(home, "doctor", "PORT=0").wantExit(1, "PROBLEM  database", "set DATABASE_URL")
	// A file that is there at a start has lasted.
	for _, database := range []string{filepath.Join(home, "parlor.db"), ""} {
		p := w.launchIn(home, "PORT=0", "PARLOR_HTTP_ADDR=off", "PARLOR_DB="+database)
		p.awaitReady()
		p.stop(syscall.SIGTERM)
	}
}

func TestAHangupLeavesTheBotPlaying(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(1)...), w.serve()
	w.check(p.cmd.Process.Signal(syscall.SIGHUP))
	c.playEach(2)
	p.stop(syscall.SIGTERM)
}

func TestWhatRootMakesInAServicesFolderIsTheServices(t *testing.T) {
	t.Parallel()
	const service = 54321
	w := newWorld(t, localdiscord.Options{})
	home := filepath.Dir(w.database)
	if os.Geteuid() != 0 || os.Chown(home, service, service) != nil {
		t.Skip("only root can give files away")
	}
	store, err := storage.Open(w.ctx(), w.database, storage.Options{})
	w.check(err)
	w.check(store.Forget(w.ctx(), 7)) // A restore notes this beside the backups.
	w.check(store.Close())
	elsewhere := t.TempDir()
	w.launch("backup", filepath.Join(home, "copy.db")).wantExit(0)
	w.launch("restore", filepath.Join(home, "copy.db"), "PARLOR_BACKUP_DIR="+filepath.Join(home, "all", "backups")).wantExit(0)
	w.launch("compact").wantExit(0)
	w.launchWithInput(w.discord.Token(), "--env-file", filepath.Join(home, ".env"), "init").wantExit(0)
	w.launch("migrate", w.database, filepath.Join(elsewhere, "moved.db")).wantExit(0)
	w.launch("backup", filepath.Join(elsewhere, "roots.db")).wantExit(0)
	w.launch("migrate", filepath.Join(elsewhere, "roots.db"), filepath.Join(home, "back.db")).wantExit(0)

	paths := []string{filepath.Join(elsewhere, "moved.db")}
	w.check(filepath.WalkDir(home, func(path string, _ fs.DirEntry, err error) error { paths = append(paths, path); return err }))
	if len(paths) != 10 {
		t.Errorf("want the moved file, the folder, four databases, the settings, and a note two folders down; got %v", paths)
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		w.check(err)
		if user, group := owner.Of(info); user != service || group != service {
			t.Errorf("%s belongs to %d:%d", path, user, group)
		}
	}
}
