package endurance

import (
	"fmt"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestMoreIdleGamesThanCanBePaintedAtOnceAreAllShownToEnd(t *testing.T) {
	t.Parallel()
	const paintsAtOnce = 64
	w, clock := newStillWorld(t, localdiscord.Options{})
	r := w.rig(clock.config())
	var games []game
	for i := range paintsAtOnce + 6 {
		games = append(games, r.start(w.seat(fmt.Sprint("hall", i), "ada"), "bagels"))
	}

	held := w.discord.Inject(fault{Method: "PATCH", Hold: true, Times: localdiscord.Forever})
	clock.skip(time.Hour)
	w.until("every game has ended", func() bool {
		lagging, err := r.store.Sessions.Unpainted(w.ctx(), func(uint64) bool { return true })
		w.check(err)
		return len(lagging) == len(games) && held.Hits() >= paintsAtOnce
	})
	held.Remove()
	r.settle()
	for _, g := range games {
		r.wantGone(g)
	}
}
