package discord

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

var (
	quiet    = slog.New(slog.DiscardHandler)
	accepted = response{status: http.StatusOK}
)

// pass takes a call through the limiter, and returns how long it was held.
func pass(t *testing.T, l *limiter, r route, resource ID, resp response) time.Duration {
	t.Helper()
	began := time.Now()
	done, err := l.admit(t.Context(), request{route: r, resource: resource, priority: Urgent})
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
		l, random, began := newLimiter(rate+0.5, quiet), rand.New(rand.NewPCG(1, 2)), time.Now()
		arrivals := make([]time.Duration, calls)
		var group sync.WaitGroup
		for n := range calls {
			there, back := time.Duration(random.Int64N(int64(transit))), time.Duration(random.Int64N(int64(time.Second)))
			group.Go(func() {
				done, _ := l.admit(t.Context(), request{route: editMessage, resource: ID(n), priority: Urgent})
				time.Sleep(there)
				arrivals[n] = time.Since(began)
				time.Sleep(back)
				done(accepted)
			})
		}
		synctest.Wait()
		wantEqual(t, "a callback's wait", pass(t, l, sendCallback, 0, accepted), 0)
		wantEqual(t, "a webhook's wait", pass(t, l, editAnswer, 1, accepted), 0)
		group.Wait()

		wantWithinRate(t, arrivals, rate)
		if last := arrivals[calls-1]; last > calls/rate*(time.Second+transit) {
			t.Errorf("the last call arrived only after %v", last)
		}
	})
}

func TestARateBelowOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(0.25, quiet)
		pass(t, l, editMessage, 1, accepted)
		wantEqual(t, "wait", pass(t, l, editMessage, 2, accepted), 4*time.Second)
	})
}

func TestARouteLimitBindsOnlyItsOwnBucket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(50, quiet)
		pass(t, l, editMessage, 1, usedUp("edits"))
		wantEqual(t, "another channel", pass(t, l, editMessage, 2, accepted), 0)
		wantEqual(t, "another route", pass(t, l, postMessage, 1, accepted), 0)
		wantEqual(t, "the same bucket", pass(t, l, editMessage, 1, accepted), 2500*time.Millisecond)

		pass(t, l, postMessage, 3, usedUp("edits"))
		wantEqual(t, "a route with the same limit", pass(t, l, editMessage, 3, accepted), 2500*time.Millisecond)
	})
}

func TestASlowChannelDelaysOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, slow := newLimiter(50, quiet), request{route: editMessage, resource: 1}
		done, _ := l.admit(t.Context(), slow)
		wantEqual(t, "another channel", pass(t, l, editMessage, 2, accepted), 0)

		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		_, err := l.admit(ctx, slow)
		wantError(t, err, context.DeadlineExceeded)
		done(accepted)
		wantEqual(t, "queues", len(l.queues), 0)
	})
}

func TestAGlobal429PausesAllButInteractions(t *testing.T) {
	for name, resp := range map[string]response{
		"by body":   {refusal: refusal{RetryAfter: 3, Global: true}},
		"by header": {refusal: refusal{RetryAfter: 3}, header: http.Header{"X-Ratelimit-Global": {"true"}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := newLimiter(50, quiet)
			resp.status = http.StatusTooManyRequests
			pass(t, l, editMessage, 1, resp)
			wantEqual(t, name+": a webhook", pass(t, l, editAnswer, 2, accepted), 0)
			wantEqual(t, name+": another channel", pass(t, l, postMessage, 2, accepted), 3*time.Second)
		})
	}
}

func TestTheLimiterForgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimiter(1e6, quiet)
		for id := range ID(2000) {
			pass(t, l, editAnswer, id, usedUp("webhook"))
			pass(t, l, editMessage, id, accepted)
		}
		time.Sleep(3 * time.Second)
		l.mu.Lock()
		defer l.mu.Unlock()
		wantEqual(t, "entries", len(l.queues)+len(l.blocked)+l.pacer.used, 0)
	})
}

func BenchmarkAdmitWithNoLimitInSight(b *testing.B) {
	l := newLimiter(1e9, quiet)
	b.ReportAllocs()
	for b.Loop() {
		done, _ := l.admit(b.Context(), request{route: editMessage, resource: 1})
		done(accepted)
	}
}
