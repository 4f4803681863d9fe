package endurance

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

// attempts is how often the bot tries one call.
const attempts = 6

// story uses every way of painting, and checks screen against disk at each step.
// Its guesses are of letters that cannot finish a game.
func story(r *rig) {
	ada, bob := r.seat("hall", "ada"), r.seat("hall", "bob")
	g := r.start(ada, "hangman")
	if g.board().Origin == nil {
		r.reply(g, "q")
	} else { // Posting was refused, and replies to an answer cannot be read.
		r.guess(g, "q")
	}
	r.wantShown(g, 1)
	r.sent(g.Pick(g.board(), "Z"))
	r.wantShown(g, 2)
	r.bury(g)
	r.sent(g.Pick(g.board(), "X"))
	r.wantShown(g, 3)
	g.Channel.DeleteMessage(g.board().ID)
	r.guess(g, "j")
	r.wantShown(g, 4)
	r.sent(g.Press(g.board(), "Stop"))
	r.wantGone(g)
	if len(g.boards()) != 1 || told(ada, "stopped the game") != 1 {
		r.t.Fatalf("want one final board:\n%s", screen(ada))
	}

	g = r.start(ada, "duel", "best_of:3")
	r.sent(ada.Press(g.board(), "Rock"))
	r.wantShown(g, 1)
	r.sent(bob.Press(g.board(), "Paper"))
	r.wantShown(g, 2)

	g = r.start(bob, "rps", "choice:rock")
	r.sent(bob.Press(g.board(), "Paper"))
	r.wantShown(g, 1)

	for _, once := range []string{"A wrong guess costs a life", "You threw rock"} {
		if told(ada, once) > 1 {
			r.t.Errorf("%q was posted twice:\n%s", once, screen(ada))
		}
	}
}

// quickFaults is how many faults after the first the quick run takes in rotation.
const quickFaults = 6

var faults = []struct {
	name string
	fault
}{
	{"lasting 500 after", fault{Status: http.StatusInternalServerError, Applied: true, Times: attempts}},
	{"lasting 503", fault{Status: http.StatusServiceUnavailable, Times: attempts}},
	{"lasting 429", fault{Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond, Times: attempts}},
	{"502", fault{Status: http.StatusBadGateway}},
	{"429", fault{Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond}},
	{"dropped before", fault{Drop: true}},
	{"dropped after", fault{Drop: true, Applied: true}},
	{"long dropped before", fault{Drop: true, Times: 3 * attempts}},
	{"long dropped after", fault{Drop: true, Applied: true, Times: 3 * attempts}},
}

func TestEachCallFailsInTurn(t *testing.T) {
	t.Parallel()
	clean := newRig(t)
	story(clean)
	calls := clean.discord.Counters().REST
	clean.stop()

	for call := range calls {
		for i, test := range faults {
			// The quick run gives each call the worst fault, and one of the others.
			if !*long && i != 0 && i != 1+(call+int(*seed%1000))%quickFaults {
				continue
			}
			t.Run(fmt.Sprint(test.name, " at ", call), func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, localdiscord.Options{})
				test.Skip = call
				injection := w.discord.Inject(test.fault)
				story(w.rig(bot.Config{}))
				// The clean run may have had to defer, and so have made more calls.
				if injection.Hits() == 0 && w.discord.Counters().REST > call {
					t.Error("the fault caught no call")
				}
			})
		}
	}
}
