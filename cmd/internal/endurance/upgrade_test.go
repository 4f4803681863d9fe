//go:build unix

package endurance

import (
	"flag"
	"syscall"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

var released = flag.String("released", "", "the `binary` of an earlier release, to upgrade from")

// TestGamesOfAReleasePlayOn finishes, by the controls that an earlier release drew,
// one game of each kind that it began.
func TestGamesOfAReleasePlayOn(t *testing.T) {
	t.Parallel()
	if *released == "" {
		t.Skip("-released names no binary")
	}
	for name, database := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, localdiscord.Options{})
			w.database = database(t)
			old := w.launchBinary(*released)
			old.awaitReady()

			word := w.beginWithWord(w.seat("word", "host"), "planet")
			word.seat = w.seat("word", "ada")
			bagels, rps := w.begin(w.seat("bagels", "ada"), "bagels"), w.begin(w.seat("rps", "ada"), "rps", "choice:rock")
			duel, night := w.begin(w.seat("duel", "ada"), "duel", "best_of:1"), w.begin(w.seat("night", "ada"), "gamenight")
			daily, solo := w.begin(w.seat("daily", "ada"), "daily"), w.begin(w.seat("solo", "ada"), "hangman", "solo:true")
			old.awaitIdle()
			w.sent(word.Pick(word.board(), "P"))
			w.sent(duel.Press(duel.board(), "Rock"))
			old.awaitIdle()
			old.stop(syscall.SIGTERM)

			p := w.serve()
			w.reply(word, "p")
			w.see(word.seat, "P was already tried")
			w.sent(word.Pick(word.board(), "L"))
			w.see(word.seat, "found L")
			w.reply(word, "planet")
			w.see(word.seat, "The word was PLANET")

			w.sent(w.seat("duel", "bob").Press(duel.board(), "Paper"))
			w.see(duel.seat, "Paper covers rock.")
			w.sent(rps.Press(rps.board(), "Paper"))
			w.see(rps.seat, "· lost")
			w.sent(daily.Pick(daily.Messages()[0], "Q"))
			w.see(daily.seat, " Q")
			for _, g := range []game{bagels, night, solo} {
				w.sent(g.Press(g.board(), "Stop"))
				w.see(g.seat, "stopped")
			}
			p.stop(syscall.SIGTERM)
			w.launch("check").wantExit(0, "sound")
		})
	}
}
