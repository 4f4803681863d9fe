//go:build unix

package endurance

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"parlor/cmd/internal/localdiscord"
)

// ownBoard returns the newest private message that has letters to guess, or nil.
func ownBoard(s seat) *message {
	return newest(slices.DeleteFunc(s.Messages(), func(m *message) bool { return m.PrivateTo == nil || len(m.Letters()) == 0 }))
}

// teamOf starts a race of teams for one word, and opens the boards of that many Foxes.
func (r *rig) teamOf(size int, word string) (foxes []seat) {
	r.t.Helper()
	host := r.admin("hall")
	r.sent(host.Run("parlor pack add", localdiscord.Arg{Name: "file", File: &localdiscord.File{Name: "one.txt", Data: []byte(word)}}))
	r.see(host, "1 word")
	g := r.begin(host, "gamenight", "format:teams", "theme:one")
	r.awaitIdle()
	r.answer(r.sent(host.Press(g.board(), "Owls")))
	for i := range size {
		foxes = append(foxes, r.seat("hall", fmt.Sprint("fox", i)))
		r.answer(r.sent(foxes[i].Press(g.board(), "Foxes")))
	}
	r.answer(r.sent(host.Press(g.board(), "Start now")))
	r.awaitIdle()
	for _, fox := range foxes {
		r.sent(fox.Press(g.board(), "Play"))
	}
	r.awaitIdle()
	return foxes
}

// The bot is not hurried while they guess, so this is its real pace.
func TestATeamOfFifteenSeesEveryGuessWithinTheLimits(t *testing.T) {
	t.Parallel()
	const word = "BCDFGHJKLMNPQRST"
	w, clock := newStillWorld(t, localdiscord.Options{History: 200, RateLimits: true})
	r := w.rig(clock.config())
	foxes := r.teamOf(15, word)
	before, began := r.discord.Counters(), time.Now()

	// Nobody's board may offer a letter again once it has shown it as played.
	offered := make([]int, len(foxes))
	allOffer := func(letters int) (all bool) {
		all = true
		for i, fox := range foxes {
			now := len(ownBoard(fox).Letters())
			if offered[i] != 0 && now > offered[i] {
				t.Errorf("%s's board went back from %d letters to %d", fox.User.Name, offered[i], now)
			}
			offered[i], all = now, all && now == letters
		}
		return all
	}
	for i, fox := range foxes {
		r.answer(r.sent(fox.Pick(ownBoard(fox), word[i:i+1])))
		time.Sleep(150 * time.Millisecond) // Later taps then cross the edits for earlier ones.
		allOffer(0)
	}
	r.until("every board has every guess", func() bool { return allOffer(26 - len(foxes)) })

	after := r.discord.Counters()
	edits, seconds := after.REST-before.REST-len(foxes), int(time.Since(began).Seconds())
	t.Logf("%d guesses took %d edits in %v", len(foxes), edits, time.Since(began))
	if most := len(foxes) * (2 + seconds); edits > most {
		t.Errorf("%d edits, want at most %d", edits, most)
	}
	if after.Global != before.Global || after.FollowUps != before.FollowUps || after.RateLimited != before.RateLimited {
		t.Errorf("the calls went from %+v to %+v", before, after)
	}
}

func TestALiveBoardStopsAtADeadToken(t *testing.T) {
	t.Parallel()
	var edits atomic.Int64
	w, clock := newStillWorld(t, localdiscord.Options{OnRequest: func(request localdiscord.Request) {
		if strings.HasSuffix(request.Path, "@original") {
			edits.Add(1)
		}
	}})
	r := w.rig(clock.config())
	foxes := r.teamOf(2, "PLANET")
	foxes[1].Channel.DeleteMessage(ownBoard(foxes[1]).ID)
	before := edits.Load()
	for _, letter := range []string{"P", "L", "A"} {
		r.sent(foxes[0].Pick(ownBoard(foxes[0]), letter))
		r.awaitIdle()
	}
	if tried := edits.Load() - before; tried != 1 {
		t.Errorf("a dismissed board was edited %d times, want once", tried)
	}

	clock.skip(15 * time.Minute)
	before = edits.Load()
	r.awaitIdle()
	r.see(foxes[0], "0 of 1 solved it")
	if tried := edits.Load() - before; tried != 0 {
		t.Errorf("the round's end made %d edits with expired tokens", tried)
	}
}
