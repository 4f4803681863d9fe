package localdiscord

import (
	"testing"
	"time"
)

func TestHalfOfARoundTripIsSpentEachWay(t *testing.T) {
	const half = 20 * time.Millisecond
	f := setUp(t, Options{})
	f.SetNetwork(Network{RoundTrip: 2 * half})
	sent := time.Now()
	m := f.post(f.general, hello)
	if in, back := m.Shown.Sub(sent), time.Since(m.Shown); in < half || back < half {
		t.Errorf("the way in took %v and the way back %v, want at least %v each", in, back, half)
	}
}

func TestJitterStaysWithinItsBound(t *testing.T) {
	n, seen := Network{RoundTrip: 100, Jitter: 10}, map[time.Duration]bool{}
	for range 1000 {
		d := n.oneWay()
		if seen[d] = true; d < 45 || d > 55 {
			t.Fatalf("one way takes %v", d)
		}
	}
	equal(t, "the time varies", len(seen) > 1, true)
}

func TestATokenEditsOutsideTheGlobalLimitForFifteenMinutes(t *testing.T) {
	f := setUp(t, Options{})
	board := f.post(f.general, withButton)
	in := must(f.ann.Press(board, "Go"))
	f.SetRateLimits(true)
	f.mu.Lock()
	f.global = window{GlobalLimit, time.Now().Add(time.Hour)}
	f.tokens.get(in.Token).bucket.reset = f.global.reset // however slow the machine is
	f.mu.Unlock()
	f.want(f.call("PATCH", pathOf(board), hello), 429, 0)
	f.want(f.answer(in, `{"type":6}`), 204, 0)

	edit := func() reply { return f.call("PATCH", f.webhook(in)+"/messages/@original", hello) }
	f.skip(tokenLife - time.Second)
	for range bucketLimit {
		f.want(edit(), 200, 0)
	}
	equal(t, "the board", f.general.Message(board.ID).Content, "hello")
	equal(t, "the limit on one edit more", edit().header.Get("X-RateLimit-Scope"), "user")
	equal(t, "calls under the global limit", f.Counters().Global, 2)

	f.SetRateLimits(false)
	f.skip(time.Second)
	f.want(edit(), 401, 50027)
}
