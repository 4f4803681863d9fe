//go:build unix

package endurance

import (
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
	"parlor/storage"
)

func TestProcessesShareTheShards(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{Shards: 2, MaxConcurrency: 4})
	w.database = testdb.Postgres(t)
	crowdOn := func(shard int) *crowd {
		return w.crowd(slices.DeleteFunc(w.guilds(20), func(g *localdiscord.Guild) bool { return g.Shard(2) != shard })[:3]...)
	}
	steady, unlucky := crowdOn(0), crowdOn(1)
	first, second := w.serve("PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=0"), w.serve("PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=1")
	w.wantStandby("shard 1 of", "PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=1")
	w.wantStandby("stop every Parlor before changing the count", "PARLOR_SHARDS=3", "PARLOR_SHARD_IDS=2")

	// One is killed and replaced, and the other never pauses.
	haltSteady, haltUnlucky := steady.play(), unlucky.play()
	unlucky.await(60)
	second.kill()
	haltUnlucky()
	catchUp := unlucky.auditKilled(1, 2)
	steady.await(30)
	second = w.serve("PARLOR_SHARDS=2", "PARLOR_SHARD_IDS=1")
	catchUp()
	haltUnlucky = unlucky.play()
	unlucky.await(30)

	// Both are killed, and their games pass to three shards in another split.
	first.kill()
	second.kill()
	haltSteady()
	haltUnlucky()
	all := &crowd{world: w, tables: slices.Concat(steady.tables, unlucky.tables)}
	catchUp = all.auditKilled(0, 3)
	first, second = w.serve("PARLOR_SHARDS=3", "PARLOR_SHARD_IDS=0,2"), w.serve("PARLOR_SHARDS=3", "PARLOR_SHARD_IDS=1")
	catchUp()
	all.playEach(8)
	first.stop(syscall.SIGTERM)
	second.stop(syscall.SIGTERM)
	all.closeBooks()
}

// wantStandby checks that a bot waits for another, and says why.
func (w *world) wantStandby(reason string, settings ...string) {
	w.t.Helper()
	p := w.launch(settings...)
	p.awaitOutput(reason)
	p.stop(syscall.SIGTERM)
}

// A server is a PostgreSQL of one test's own, which it may stop.
type server struct {
	t        *testing.T
	url, dir string
}

func newServer(t *testing.T) *server {
	t.Helper()
	// Where the script has been run once, running it again installs nothing.
	if os.Getenv("PARLOR_TEST_POSTGRES") == "" || os.Getenv("PARLOR_TEST_POSTGRES_DIR") == "" {
		t.Skip(`PARLOR_TEST_POSTGRES names no server of .ci/postgres; to start one, run: eval "$(.ci/postgres start)"`)
	}
	const script = "../../../.ci/postgres"
	output, err := exec.Command(script, "start").Output()
	exports := regexp.MustCompile(`POSTGRES='(.*)'\n.*_DIR=(.*)\n`).FindStringSubmatch(string(output))
	if err != nil || exports == nil {
		t.Fatalf("%s start: %v", script, err)
	}
	s := &server{t: t, url: exports[1], dir: exports[2]}
	t.Cleanup(func() {
		stop := exec.Command(script, "stop")
		stop.Env = append(os.Environ(), "PARLOR_TEST_POSTGRES_DIR="+s.dir)
		if output, err := stop.CombinedOutput(); err != nil {
			t.Errorf("%s stop: %v\n%s", script, err, output)
		}
	})
	return s
}

// control runs pg_ctl, which refuses to run as root.
func (s *server) control(arguments ...string) {
	s.t.Helper()
	data := filepath.Join(s.dir, "data")
	started, err := os.ReadFile(filepath.Join(data, "postmaster.opts"))
	if err != nil {
		s.t.Fatal(err)
	}
	pgCtl := filepath.Join(filepath.Dir(strings.Fields(string(started))[0]), "pg_ctl")
	line := append([]string{pgCtl, "--wait", "--pgdata", data, "--log", filepath.Join(s.dir, "log")}, arguments...)
	if os.Geteuid() == 0 {
		line = append([]string{"runuser", "-u", "postgres", "--"}, line...)
	}
	command := exec.Command(line[0], line[1:]...)
	command.Dir = "/"
	if output, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("pg_ctl %v: %v\n%s", arguments, err, output)
	}
}

func (s *server) crash() { s.t.Helper(); s.control("stop", "--mode", "immediate") }

func (s *server) start() {
	s.t.Helper()
	location, err := url.Parse(s.url)
	if err != nil {
		s.t.Fatal(err)
	}
	s.control("start", "-o", "-p "+location.Port())
}

func TestTheDatabaseRestarts(t *testing.T) {
	t.Parallel()
	database := newServer(t)
	w := newWorld(t, localdiscord.Options{})
	w.database = database.url
	c, p := w.crowd(w.guilds(3)...), w.serve()
	g := w.hosted("planet")
	halt := c.play()
	c.await(100)

	database.crash()
	bob := w.seat("other", "bob")
	w.begin(bob, "bagels")
	w.reply(g, "p")
	w.see(bob, notSaved)
	w.see(g.seat, notSaved)
	if status, body := p.get("/readyz"); status != http.StatusServiceUnavailable || !strings.Contains(body, "database") {
		t.Errorf("/readyz gives %d %q", status, body)
	}
	halt()
	late := w.launch()
	late.awaitOutput("waiting for the database")
	late.kill()

	database.start()
	p.awaitReady()
	p.awaitIdle()
	w.inspect(func(store *storage.Store) { c.audit(store)() })
	w.reply(g, "p")
	w.see(g.seat, "found P")
	w.wantStandby("shard 0 of")
	c.playEach(8)
	p.stop(syscall.SIGTERM)
	c.closeBooks()
}
