//go:build unix

package endurance

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestCrashDuringARaceAndATournament(t *testing.T) {
	t.Parallel()
	// The one word has a letter for each kill.
	const word, entrants = "BCDFGHJKLMNPQRSTVWXZ", 6
	for name, database := range databases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, random := newWorld(t, localdiscord.Options{History: 500}), rand.New(rand.NewPCG(*seed, 0))
			w.database = database(t)
			admin := w.admin("race")
			w.seat("cup", "admin")
			p := w.serve()
			w.sent(admin.Run("parlor pack add", localdiscord.Arg{Name: "file", File: &localdiscord.File{Name: "one.txt", Data: []byte(word)}}))
			w.see(admin, "1 word")
			race := w.contest("race", entrants, "gamenight", "format:race", "theme:one")
			cup := w.contest("cup", entrants, "tournament", "best_of:1")
			throwAll := func() (taps []*localdiscord.Interaction) {
				for _, player := range cup {
					// The buttons go when there is a champion.
					if in, err := player.Press(player.board(), []string{"Rock", "Paper", "Scissors"}[random.IntN(3)]); err == nil {
						taps = append(taps, in)
					}
				}
				return taps
			}

			shown := make([][]string, entrants)
			for _, letter := range word[:size(4, len(word)-1)] {
				boards := w.ownBoards(race, shown)
				var taps []*localdiscord.Interaction
				for i, racer := range race {
					taps = append(taps, w.sent(racer.Pick(boards[i], string(letter))))
				}
				taps = append(taps, throwAll()...)
				w.answer(taps[random.IntN(len(taps))])
				p.kill()
				p = w.serve()
				for i, racer := range race {
					if slices.ContainsFunc(racer.Messages(), func(m *message) bool { return m.ID == boards[i].ID && !m.Offers(string(letter)) }) {
						shown[i] = append(shown[i], string(letter))
					}
				}
			}
			if len(slices.Concat(shown...)) == 0 {
				t.Error("no move was shown before a kill, so none was checked")
			}

			for i, board := range w.ownBoards(race, shown) {
				form := w.form(func() (*localdiscord.Interaction, error) { return race[i].Press(board, "Solve") })
				w.answer(w.sent(race[i].Submit(form, word)))
			}
			w.see(race[0].seat, fmt.Sprintf("%d of %[1]d solved it", entrants))
			w.until("there is a champion", func() bool {
				for _, tap := range throwAll() {
					w.answer(tap)
				}
				time.Sleep(250 * time.Millisecond) // Faster taps would push the board out of the history.
				return told(w.seat("cup", "onlooker"), "is the champion!") > 0
			})
			p.stop(syscall.SIGTERM)
			w.launch("check").wantExit(0, "sound")
		})
	}
}

// contest fills a lobby and starts it. It returns the game as each entrant finds it.
func (w *world) contest(channel string, size int, command string, options ...string) []game {
	w.t.Helper()
	host := w.begin(w.seat(channel, channel+" host"), command, options...)
	w.until("the lobby opens", func() bool { return host.board() != nil })
	entrants := []game{host}
	for i := 1; i < size; i++ {
		entrants = append(entrants, game{w.seat(channel, fmt.Sprint(channel, i)), host.id})
		w.answer(w.sent(entrants[i].Press(host.board(), "Join")))
	}
	w.answer(w.sent(host.Press(host.board(), "Start now")))
	w.until("the lobby closes", func() bool { _, open := host.board().Button("Join"); return !open })
	return entrants
}

// ownBoards opens each racer's board, which must have the letters that they were shown.
func (w *world) ownBoards(racers []game, shown [][]string) (boards []*message) {
	w.t.Helper()
	for i, racer := range racers {
		in := w.sent(racer.Press(racer.board(), "Play"))
		var board *message
		w.until("a racer has their board", func() bool {
			board = newest(racer.Messages())
			return board.ID > in.ID && board.PrivateTo != nil && board.HasControls()
		})
		if slices.ContainsFunc(shown[i], func(letter string) bool { return board.Offers(letter) }) {
			w.t.Errorf("%s was shown %v, and now has:\n%s", racer.User.Name, shown[i], board.Text())
		}
		boards = append(boards, board)
	}
	return boards
}
