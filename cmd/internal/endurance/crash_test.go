//go:build unix

package endurance

import (
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
)

var databases = map[string]func(testing.TB) string{"bbolt": testdb.File, "postgres": testdb.Postgres}

func TestCrash(t *testing.T) {
	t.Parallel()
	for name, database := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			w.database = database(t)
			c, random := w.crowd(w.guilds(6)...), rand.New(rand.NewPCG(*seed, 0))
			kills, start := size(6, 200), time.Now()

			p := w.serve()
			for range kills {
				halt := c.play()
				c.await(1 + random.IntN(200))
				p.kill()
				halt()
				catchUp := c.auditKilled(0, 1)
				if random.IntN(4) == 0 { // Recovery itself is cut short.
					p = w.launch()
					p.awaitOutput("msg=connecting")
					p.kill()
				}
				p = w.serve()
				catchUp()
			}
			c.playEach(8)
			p.stop(syscall.SIGTERM)

			moves, points := c.closeBooks()
			if points == 0 {
				t.Error("no points were won, so none were checked")
			}
			w.launch("check").wantExit(0, "sound")
			t.Logf("%d kills under play in %d channels: %d moves shown, %d points paid, in %v", kills, len(c.tables), moves, points, time.Since(start).Round(time.Second))
		})
	}
}

func TestASignalFinishesTheMovesUnderWay(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			c, p := w.crowd(w.guilds(3)...), w.serve()
			w.discord.Inject(fault{Delay: 50 * time.Millisecond, Times: localdiscord.Forever})
			halt := c.play()
			c.await(50)
			p.stop(signal)
			halt()
			c.closeBooks() // With no bot running, no board can be left to catch up.
		})
	}
}
