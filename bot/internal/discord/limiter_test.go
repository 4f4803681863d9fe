package discord

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// pass takes a call through the limiter, and returns how long it was held.
func pass(t *testing.T, l *limiter, r route, resource ID, resp response) time.Duration {
	t.Helper()
	began := time.Now()
	done, err := l.admit(t.Context(), request{route: r, resource: resource})
	wantError(t, err, nil)
	done(resp)
	return time.Since(began)
}

func usedUp(name string) response {
	return response{status: http.StatusOK, header: http.Header{
		"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"2.5"}, "X-Ratelimit-Bucket": {name},
	}}
}

func TestNoSecondHoldsMoreThanTheGlobalRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const rate, calls = 50, 1000
		l, random, began := newLimiter(rate+0.5), rand.New(rand.NewPCG(1, 2)), time.Now()
		arrivals := make([]time.Duration, calls)
		var group sync.WaitGroup
		for n := range calls {
			there, back := time.Duration(random.Int64N(int64(transit))), time.Duration(random.Int64N(int64(time.Second)))
			group.Go(func() {
				done, _ := l.admit(t.Context(), request{route: editMessage, resource: ID(n)})
				time.Sleep(there)
				arrivals[n] = time.Since(began)
				time.Sleep(back)
				done(response{})
			})
		}
		synctest.Wait()
		wantEqual(t, "a callback's wait", pass(t, l, sendCallback, 0, response{}), 0)
		wantEqual(t, "a webhook's wait", pass(t, l, editOriginal, 1, response{}), 0)
		group.Wait()

		slices.Sort(arrivals)
		for n := rate; n < calls; n++ {
			if span := arrivals[n] - arrivals[n-rate]; span < time.Second {
				t.Fatalf("%d calls arrived within %v", rate+1, span)
			}
		}
		if last := arrivals[calls-1]; last > calls/rate*(time.Second+transit) {
			t.Errorf("the last call arrived only after %v", last)
		}
	})
}

func TestARateBelowOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(0.25)
		pass(t, l, editMessage, 1, response{})
		wantEqual(t, "wait", pass(t, l, editMessage, 2, response{}), 4*time.Second)
	})
}

func TestARouteLimitBindsOnlyItsOwnBucket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(50)
		pass(t, l, editMessage, 1, usedUp("edits"))
		wantEqual(t, "another channel", pass(t, l, editMessage, 2, response{}), 0)
		wantEqual(t, "another route", pass(t, l, postMessage, 1, response{}), 0)
		wantEqual(t, "the same bucket", pass(t, l, editMessage, 1, response{}), 2500*time.Millisecond)

		pass(t, l, postMessage, 3, usedUp("edits"))
		wantEqual(t, "a route with the same limit", pass(t, l, editMessage, 3, response{}), 2500*time.Millisecond)
	})
}

func TestASlowChannelDelaysOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, slow := newLimiter(50), request{route: editMessage, resource: 1}
		done, _ := l.admit(t.Context(), slow)
		wantEqual(t, "another channel", pass(t, l, editMessage, 2, response{}), 0)

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_, err := l.admit(ctx, slow)
		wantError(t, err, context.DeadlineExceeded)
		done(response{})
		wantEqual(t, "queues", len(l.queues), 0)
	})
}

func TestAGlobal429PausesAllButInteractions(t *testing.T) {
	for name, resp := range map[string]response{
		"by body":   {refusal: refusal{RetryAfter: 3, Global: true}},
		"by header": {refusal: refusal{RetryAfter: 3}, header: http.Header{"X-Ratelimit-Global": {"true"}}},
		"not JSON":  {header: http.Header{"Retry-After": {"3"}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := newLimiter(50)
			resp.status = http.StatusTooManyRequests
			pass(t, l, editMessage, 1, resp)
			wantEqual(t, name+": a webhook", pass(t, l, editOriginal, 2, response{}), 0)
			wantEqual(t, name+": another channel", pass(t, l, postMessage, 2, response{}), 3*time.Second)
		})
	}
}

func TestInvalidRequestsPullTheBrake(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, forbidden := newLimiter(1e6), response{status: http.StatusForbidden}
		pass(t, l, sendCallback, 0, response{status: http.StatusTooManyRequests, header: http.Header{"X-Ratelimit-Scope": {"shared"}}})
		for range invalidForBot {
			pass(t, l, postMessage, 1, forbidden)
		}
		_, err := l.admit(t.Context(), request{route: postMessage})
		wantError(t, err, ErrUnavailable)

		for range invalidForAll - invalidForBot {
			pass(t, l, sendCallback, 0, forbidden)
		}
		_, err = l.admit(t.Context(), request{route: sendCallback})
		wantError(t, err, ErrUnavailable)

		time.Sleep(invalidWindow)
		pass(t, l, postMessage, 1, response{})
	})
}

func TestTheLimiterForgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(1e6)
		for id := range ID(2000) {
			pass(t, l, editOriginal, id, usedUp("webhook"))
			pass(t, l, editMessage, id, response{})
		}
		time.Sleep(3 * time.Second)
		l.mu.Lock()
		defer l.mu.Unlock()
		wantEqual(t, "entries", len(l.queues)+len(l.blocked)+len(l.slots), 0)
	})
}
