//go:build unix

package endurance

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
	"parlor/storage/scores"
)

const wrongToken = "not-the-right-token-at-all"

// wantRefusal checks that the bot does not start, and says why in one line.
func (w *world) wantRefusal(reason string, settings ...string) {
	w.t.Helper()
	p := w.launch(append(settings, "PARLOR_LOG_LEVEL=warn")...)
	if output := p.wantExit(1, reason); !strings.HasPrefix(output, "parlor: ") || strings.Count(output, "\n") != 1 {
		w.t.Errorf("want one line, got:\n%s", output)
	}
	p.wantUnsaid(wrongToken)
}

func TestARefusalToStartIsOneSentence(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.wantRefusal("Reset Token", "DISCORD_TOKEN="+wrongToken)
	c := w.crowd(w.guilds(1)...)
	w.serve()
	w.wantRefusal("parlor stop")
	c.playEach(2)
}

func TestHealthAndMetrics(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(1)...), w.serve()
	c.playEach(1)
	p.awaitIdle()
	if status, _ := p.get("/healthz"); status != http.StatusOK {
		t.Errorf("/healthz gives %d", status)
	}
	for name, want := range map[string]float64{
		`parlor_moves_total{outcome="ok"}`: 4, "parlor_move_seconds_count": 4, "parlor_queued_moves": 0, `parlor_shard_up{shard="0"}`: 1,
		`parlor_build_info{version="development build"}`: 1,
	} {
		if got := p.metric(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
	for _, name := range []string{"parlor_commit_seconds_count", "parlor_writes_total", `parlor_rest_responses_total{status="200"}`} {
		if p.metric(name) == 0 {
			t.Errorf("%s is zero", name)
		}
	}
	if first, _, _ := strings.Cut(p.output.String(), "\n"); !strings.Contains(first, `version="development build"`) {
		t.Errorf("the first line is %s", first)
	}
	w.launch("health", "PARLOR_HTTP_ADDR="+p.address()).wantExit(0, "ok")
	w.launch("health", "PARLOR_HTTP_ADDR=off").wantExit(1, "set PARLOR_HTTP_ADDR")
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.launch("doctor").wantExit(0, "commands: will be registered at the first start")
	p := w.serve()
	w.launch("doctor").wantExit(0, "database: sound", "oauth2/authorize")
	p.stop(syscall.SIGTERM)
	w.launch("doctor").wantExit(0, "database: sound")

	w.check(os.WriteFile(w.database, []byte("this is no database"), 0o600))
	bad := w.launch("doctor", "DISCORD_TOKEN="+wrongToken)
	bad.wantExit(1, "PROBLEM  token", "Reset Token", "PROBLEM  database", "parlor restore", "problems found: 2")
	bad.wantUnsaid(wrongToken)
	if identifies := w.discord.Counters().Identifies; identifies != 1 {
		t.Errorf("there were %d identifies, and only the bot should make one", identifies)
	}
}

// Every process is searched for tokens, passwords and chat. This one is given the
// most cause to print them.
func TestFailuresPrintNoSecret(t *testing.T) {
	t.Parallel()
	for name, database := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const secret, guess = "xylophonist", "abracadabra"
			w := newWorld(t, localdiscord.Options{MessageContent: true})
			w.database = database(t)
			p := w.serve()
			g := w.hosted(secret)
			w.bury(g)
			for i, f := range []fault{
				{Drop: true}, {Status: http.StatusBadGateway}, {Status: http.StatusBadRequest, Code: 50035}, {Status: http.StatusNotFound, Code: 10062},
			} {
				p.awaitIdle()
				f.Path = "/interactions/"
				w.discord.Inject(f)
				w.sent(g.Pick(g.board(), secret[i:i+1]))
			}
			w.reply(g, guess)
			p.awaitIdle()
			for _, path := range []string{"/webhooks/", "/channels/"} {
				w.discord.Inject(fault{Path: path, Status: http.StatusBadRequest, Code: 50035})
			}
			w.reply(g, secret)
			p.awaitOutput("Discord rejected a message")
			w.discord.Disrupt(localdiscord.Drop)
			p.awaitOutput("gateway connection ended")
			_, metrics := p.get("/metrics")
			_, _ = p.output.Write([]byte(metrics)) // A journal takes everything.
			p.stop(syscall.SIGTERM)
			p.wantUnsaid(secret, guess)
			w.launch("doctor").wantExit(0)
		})
	}
}

func TestABackupTakenUnderLoadIsRestoredAndPlayedOn(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	c, p := w.crowd(w.guilds(2)...), w.serve("PARLOR_BACKUP_EVERY=1s", "PARLOR_BACKUP_KEEP=2")
	g := w.hosted("planet")
	w.reply(g, "p")
	w.see(g.seat, "found P")

	c.playEach(8) // enough for Bagels to be won
	backups := func() int { return strings.Count(p.output.String(), "backed up") }
	halt, before := c.play(), backups()
	p.await("three more backups were taken", func() bool { return backups() >= before+3 })
	halt()
	p.stop(syscall.SIGTERM)
	kept, err := filepath.Glob(w.database + ".backups/*")
	if w.check(err); len(kept) != 2 {
		t.Fatalf("the backups are %v, want the newest two", kept)
	}

	w.check(os.WriteFile(w.database, []byte("the disk has failed"), 0o600))
	w.launch("restore", kept[1]).wantExit(0, "Restored")
	w.launch("check").wantExit(0, "sound")
	w.inspect(func(store *storage.Store) {
		best, err := store.Scores.Standings(w.ctx(), scores.Leaderboard{Guild: uint64(w.guilds(1)[0].ID)}, 0, 1)
		if w.check(err); len(best) == 0 {
			t.Error("the backup holds no points")
		}
	})
	w.serve()
	w.reply(g, "p")
	w.see(g.seat, "P was already tried")
	w.reply(g, "planet")
	w.see(g.seat, "solved it")
	w.crowd(w.discord.Guild("new")).playEach(4)
}
