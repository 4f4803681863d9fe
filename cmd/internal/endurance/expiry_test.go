package endurance

import (
	"fmt"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

func TestMoreIdleGamesThanCanBePaintedAtOnceAreAllShownToEnd(t *testing.T) {
	t.Parallel()
	const paintsAtOnce, games = 64, 70
	w, clock := newStillWorld(t, localdiscord.Options{})
	r := w.rig(clock.config())
	unpainted := func() int {
		lagging, err := r.store.Sessions.Unpainted(w.ctx(), func(uint64) bool { return true })
		w.check(err)
		return len(lagging)
	}
	var seats []seat
	for i := range games {
		seats = append(seats, w.seat(fmt.Sprint("hall", i), "ada"))
		r.sent(seats[i].Run("bagels"))
	}
	r.settle()

	held := w.discord.Inject(fault{Method: "PATCH", Hold: true, Times: localdiscord.Forever})
	clock.skip(time.Hour)
	w.until("every game has ended", func() bool { return held.Hits() >= paintsAtOnce && unpainted() == games })
	if held.Hits() > paintsAtOnce {
		t.Errorf("%d paints were under way at once", held.Hits())
	}
	held.Remove()
	r.awaitIdle()
	for _, s := range seats {
		if _, ended := s.Messages()[len(s.Messages())-1].Button("Play again"); !ended {
			t.Fatalf("the game should be shown to have ended:\n%s", screen(s))
		}
	}
}
