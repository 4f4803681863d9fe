package endurance

import (
	"fmt"
	"strings"
	"testing"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
)

// More people than a channel's queue holds open and finish the daily while the disk
// is stalled, so that all of their moves are under way at once.
func TestACrowdAtTheDailyIsNeverTurnedAway(t *testing.T) {
	t.Parallel()
	r := newWorld(t, localdiscord.Options{History: 1000}).rig(bot.Config{GlobalRate: 10_000})
	crowd := make([]seat, 300)
	for i := range crowd {
		crowd[i] = r.seat("games", fmt.Sprint("reader ", i))
	}
	atOnce := func(command string, options ...string) {
		resume := r.stallDisk()
		for _, s := range crowd {
			r.sent(s.Run(command, args(options...)...))
		}
		r.check(r.discord.Sync(r.ctx()))
		resume()
		r.settle()
	}

	first := r.begin(r.seat("games", "early bird"), "daily")
	r.see(first.seat, "6 lives left")
	session, err := r.store.Sessions.Get(r.ctx(), first.key())
	r.check(err)
	_, rest, _ := strings.Cut(string(session.State), `"word":"`)
	word, _, _ := strings.Cut(rest, `"`)

	atOnce("daily")
	for _, s := range crowd {
		r.see(s, "6 lives left")
	}
	atOnce("guess", "guess:"+word)
	for _, s := range crowd {
		r.see(s, " points")
	}
	r.guess(first, word)
	r.see(first.seat, "301 of 301")
}
