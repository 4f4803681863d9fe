//go:build unix

package endurance

// deploy/check-release runs these tests on every build that is shipped. So they
// know a build only by its command line, and never look into its folder.

import (
	"errors"
	"flag"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
)

var noSockets = flag.Bool("no-sockets", false, "the build runs where there are no Unix sockets, as under Wine")

// newHost is a world whose processes share a folder, with the database in its default place.
func newHost(t *testing.T, options localdiscord.Options) *world {
	w := newWorld(t, options)
	w.folder, w.database = t.TempDir(), ""
	return w
}

func TestABuildPlaysInTheTerminal(t *testing.T) {
	t.Parallel()
	w := newHost(t, localdiscord.Options{})
	w.launchWithInput("/preferences language:de\r\n/stats\r\n/rps rock\r\n", "play").wantExit(0, "Rock paper scissors", "ü")
	w.launch("licenses").wantExit(0, "the Parlor authors")
}

func TestABuildServesAFirstEvening(t *testing.T) {
	t.Parallel()
	const tokenFromFile = "DISCORD_TOKEN="
	w := newHost(t, localdiscord.Options{})
	w.launchWithInput(w.discord.Token()+"\r\n", "init", "--fix", tokenFromFile).wantExit(0, "oauth2/authorize")
	w.launch("doctor", tokenFromFile).wantExit(0)

	p := w.serve(tokenFromFile)
	g := w.hosted("planet")
	w.reply(g, "p")
	w.see(g.seat, "found P")
	w.launch("doctor", "--live", w.seat("testing", "ada").Channel.ID.String()).wantExit(0)
	w.launch("health", "PARLOR_HTTP_ADDR="+p.address()).wantExit(0, "ok")
	w.launch().wantExit(1, "in use")
	if *noSockets {
		w.launch("status").wantExit(1, "cannot be asked")
		p.stop(syscall.SIGINT)
		w.launch("backup", "copy.db").wantExit(0)
	} else {
		w.launch("status").wantExit(0, "Games in progress: 1")
		w.launch("backup", "copy.db").wantExit(0)
		p.stop(syscall.SIGINT)
	}

	w.launch("compact").wantExit(0)
	w.launch("restore", "copy.db").wantExit(0, "Restored")
	w.launch("check").wantExit(0, "sound", "games in progress: 1")
	p = w.serve()
	w.reply(g, "planet")
	w.see(g.seat, "solved it")
	p.stop(syscall.SIGINT)
}

func TestABuildUpgradesTheFirstRelease(t *testing.T) {
	t.Parallel()
	began, aMinuteLater := time.Now(), time.Date(2026, time.December, 25, 14, 42, 0, 0, time.UTC)
	w := newHost(t, localdiscord.Options{Now: func() time.Time { return aMinuteLater.Add(time.Since(began)) }})
	old := testdb.File(t)
	w.database = old
	w.loadRelease(firstRelease)
	w.database = ""
	// A container has a user of its own, and a backup need not be writable.
	folder := filepath.Dir(old)
	w.check(errors.Join(os.Chmod(old, 0o444), os.Chmod(folder, 0o755), os.Chmod(filepath.Dir(folder), 0o755)))

	w.launch("restore", old).wantExit(0, "Restored")
	p := w.serve()
	ada := w.seat("lounge", "ada")
	w.sent(ada.Run("leaderboard"))
	w.see(ada, "🥇")
	p.stop(syscall.SIGINT)
	w.launch("check").wantExit(0, "sound (format 3")
}

// A container platform gives a port and a database, and stops the old process
// only once the new one is healthy.
func TestABuildIsReplacedOnAPlatform(t *testing.T) {
	t.Parallel()
	w := newWorld(t, localdiscord.Options{})
	w.database = ""
	database := "DATABASE_URL=" + testdb.Postgres(t)
	old := w.serve(database)
	g := w.hosted("planet")

	replacement := w.launch(database, "PORT=0", "PARLOR_HTTP_ADDR=off")
	replacement.await("it was healthy", func() bool { status, _ := replacement.get("/readyz"); return status == http.StatusOK })
	w.reply(g, "p")
	w.see(g.seat, "found P")
	old.stop(syscall.SIGINT)

	replacement.awaitOutput("gateway connected")
	w.reply(g, "planet")
	w.see(g.seat, "solved it")
	replacement.stop(syscall.SIGINT)
}
