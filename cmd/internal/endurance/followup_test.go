package endurance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"parlor/cmd/internal/localdiscord"
)

// tapAtOnce has a crowd that is over the limit on follow-ups press a button on the
// board. With stall, the bot has to defer every tap.
func (r *rig) tapAtOnce(g game, label, players string, stall bool) (crowd []seat) {
	r.t.Helper()
	resume, board := func() {}, g.board()
	if stall {
		resume = r.stallDisk()
	}
	for i := range 40 {
		crowd = append(crowd, g.Channel.As(r.discord.User(fmt.Sprint(players, i))))
		in := r.sent(crowd[i].Press(board, label))
		if !stall {
			r.answer(in) // One at a time, so that no tap is overtaken by the next.
			r.awaitIdle()
		}
	}
	r.until("all are acknowledged", func() bool { return r.discord.Counters().Pending == 0 })
	resume()
	r.awaitIdle()
	return crowd
}

func (r *rig) wantTold(crowd []seat, text string) {
	r.t.Helper()
	for _, s := range crowd {
		if !slices.ContainsFunc(s.Messages(), func(m *message) bool { return m.PrivateTo != nil && strings.Contains(m.Text(), text) }) ||
			slices.ContainsFunc(s.Messages(), func(m *message) bool { return m.Thinking }) {
			r.t.Fatalf("%s should see %q, and no placeholder:\n%s", s.User.Name, text, screen(s))
		}
	}
}

func TestACrowdNeedsNoFollowUps(t *testing.T) {
	t.Parallel()
	for name, install := range map[string]localdiscord.Install{"with the bot user": localdiscord.WithBot, "without": localdiscord.CommandsOnly} {
		for _, stall := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", stall ", stall), func(t *testing.T) {
				t.Parallel()
				w, clock := newStillWorld(t, localdiscord.Options{History: 200})
				host := w.discord.GuildWith("home", install).Channel("hall").As(w.discord.User("host"))
				r := w.rig(clock.config())
				g := r.begin(host, "gamenight", "game:hangman", "format:race")
				r.awaitIdle()
				before := r.discord.Counters().FollowUps // A slow machine may have deferred the command.

				r.wantTold(r.tapAtOnce(g, "Join", "entrant", stall), "You're in")
				if !strings.Contains(g.board().Text(), "41") {
					t.Errorf("the lobby should count everybody:\n%s", screen(host))
				}
				r.sent(host.Press(g.board(), "Start now"))
				r.awaitIdle()
				// An entrant's Play writes nothing, so only latecomers can be held up by the disk.
				r.wantTold(r.tapAtOnce(g, "Play", "latecomer", stall), "lives left")
				if used := r.discord.Counters().FollowUps - before; used > 0 || len(g.boards()) != 1 {
					t.Errorf("%d follow-ups, want none, and one board:\n%s", used, screen(host))
				}
			})
		}
	}
}

// After a restart no token can edit the board, and the deferred taps cannot either.
func TestADeferredCrowdWithNoTokenGetsOneNewBoard(t *testing.T) {
	t.Parallel()
	w, clock := newStillWorld(t, localdiscord.Options{History: 200})
	host := w.discord.GuildWith("home", localdiscord.CommandsOnly).Channel("hall").As(w.discord.User("host"))
	r := w.rig(clock.config())
	g := r.begin(host, "tournament")
	r.awaitIdle()
	r.stop()

	r = w.rig(clock.config())
	before := r.discord.Counters().FollowUps
	r.wantTold(r.tapAtOnce(g, "Join", "entrant", true), "You're in")
	if used := r.discord.Counters().FollowUps - before; used > 2 || !strings.Contains(g.board().Text(), "41") {
		t.Errorf("%d follow-ups, want at most a board and its player's answer:\n%s", used, screen(host))
	}
}
