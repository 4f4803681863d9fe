//go:build unix

package endurance

import (
	"fmt"
	"net/http"
	"slices"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

// Moving a board down takes two calls: one posts it, and one retires the old copy.
func TestAStopWhileBoardsMoveDownLeavesOneLiveBoardEach(t *testing.T) {
	t.Parallel()
	terminate := func(p *process) { p.stop(syscall.SIGTERM) }
	for name, test := range map[string]struct {
		stop  func(*process)
		fault fault
		// slow cases wait out the grace that the bot gives its calls.
		slow bool
	}{
		"killed while posting":          {(*process).kill, fault{Method: "POST", Applied: true, Hold: true}, false},
		"killed while retiring":         {(*process).kill, fault{Method: "PATCH", Hold: true}, false},
		"terminated as posting fails":   {terminate, fault{Method: "POST", Applied: true}, false},
		"terminated as retiring fails":  {terminate, fault{Method: "PATCH"}, false},
		"terminated as retiring stalls": {terminate, fault{Method: "PATCH", Hold: true}, true},
	} {
		if test.slow && !*long {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			p := w.serve()
			var games []game
			for i := range 3 {
				games = append(games, w.begin(w.seat(fmt.Sprint("hall", i), "ada"), "hangman"))
				w.see(games[i].seat, "lives left")
			}
			p.awaitIdle()
			each := func(holds func(game) bool) func() bool {
				return func() bool { return !slices.ContainsFunc(games, func(g game) bool { return !holds(g) }) }
			}

			test.fault.Drop, test.fault.Times = true, localdiscord.Forever
			backlog := w.discord.Inject(test.fault)
			for _, g := range games {
				w.bury(g)
				w.reply(g, "q")
			}
			p.await("every board had two copies", each(func(g game) bool { return len(g.boards()) == 2 && backlog.Hits() > 0 }))
			test.stop(p)
			backlog.Remove()

			p = w.serve()
			oneEach := each(func(g game) bool { return g.showsOnce("Q") })
			p.await("each channel had one live board", oneEach)
			if p.stop(syscall.SIGTERM); !oneEach() {
				t.Errorf("a board was posted again:\n%s", screen(games[0].seat))
			}
		})
	}
}

func TestAClickOnAStaleCopyRefreshesOrRetiresIt(t *testing.T) {
	t.Parallel()
	for name, letter := range map[string]string{"a move": "Z", "a repeat": "Q"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			g := r.start(r.seat("hall", "ada"), "hangman")
			stale := g.board()
			const tooOldToEdit = 30046
			r.discord.Inject(fault{
				Method: "PATCH", Path: fmt.Sprint(g.Channel.ID, "/messages/", stale.ID),
				Status: http.StatusBadRequest, Code: tooOldToEdit, Times: localdiscord.Forever,
			})
			r.reply(g, "q")
			r.until("the board has a new copy", func() bool { return !g.board().Offers("Q") })
			r.awaitIdle()

			r.answer(r.sent(g.Pick(stale, letter)))
			r.awaitIdle()
			if len(g.boards()) == 0 || slices.ContainsFunc(g.boards(), func(m *message) bool { return m.Offers("Q") || m.Offers(letter) }) {
				t.Errorf("want only boards that are up to date:\n%s", screen(g.seat))
			}
		})
	}
}
