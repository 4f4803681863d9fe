package discord

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const ms = time.Millisecond

// A load sends calls through a limiter of 50 a second, each to a channel of its
// own, and notes their waits and their arrivals at the server.
type load struct {
	t       *testing.T
	ctx     context.Context
	limiter *limiter
	began   time.Time
	// A round trip takes from fastest to slowest. Each way varies by itself.
	fastest, slowest time.Duration
	calls            sync.WaitGroup

	mu       sync.Mutex
	random   *rand.Rand
	channels ID
	waits    [Urgent + 1][]time.Duration
	arrivals []time.Duration
}

const loadTime = time.Minute

// underLoad runs a load on each kind of network, checks the limit, and then calls check.
func underLoad(t *testing.T, start, check func(*load)) {
	for name, trips := range map[string][2]time.Duration{"near": {80 * ms, 80 * ms}, "far": {250 * ms, 250 * ms}, "uneven": {80 * ms, 250 * ms}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), loadTime)
				defer cancel()
				l := &load{
					t: t, ctx: ctx, limiter: newLimiter(50, quiet), began: time.Now(),
					fastest: trips[0], slowest: trips[1], random: rand.New(rand.NewPCG(1, 2)),
				}
				start(l)
				l.calls.Wait()
				wantWithinRate(t, l.arrivals, 50)
				t.Logf("%.1f calls a second", l.rate())
				check(l)
			})
		})
	}
}

func wantWithinRate(t *testing.T, arrivals []time.Duration, rate int) {
	t.Helper()
	slices.Sort(arrivals)
	for n := rate; n < len(arrivals); n++ {
		if span := arrivals[n] - arrivals[n-rate]; span < time.Second {
			t.Fatalf("%d calls arrived within %v", rate+1, span)
		}
	}
}

// burst starts that many calls at once.
func (l *load) burst(p Priority, calls int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	oneWay := func() time.Duration {
		return (l.fastest + time.Duration(l.random.Int64N(int64(l.slowest-l.fastest)+1))) / 2
	}
	for n := range calls {
		l.channels++
		req, there, back := request{route: postMessage, resource: l.channels, priority: p}, oneWay(), oneWay()
		l.calls.Go(func() {
			time.Sleep(time.Duration(n)) // Calls at the same instant would queue in any order.
			asked := time.Now()
			done, err := l.limiter.admit(l.ctx, req)
			if err != nil {
				return
			}
			l.mu.Lock()
			l.waits[p] = append(l.waits[p], time.Since(asked))
			l.arrivals = append(l.arrivals, time.Since(l.began)+there)
			l.mu.Unlock()
			time.Sleep(there + back)
			done(accepted)
		})
	}
}

// stream starts calls at random, so many a second on average.
func (l *load) stream(p Priority, rate float64) {
	random := rand.New(rand.NewPCG(3, uint64(p)))
	l.calls.Go(func() {
		for Sleep(l.ctx, seconds(random.ExpFloat64()/rate)) == nil {
			l.burst(p, 1)
		}
	})
}

func (l *load) rate() float64 { return float64(len(l.arrivals)) / loadTime.Seconds() }

func (l *load) wantFullRate() {
	l.t.Helper()
	least := 48.0
	if l.slowest > l.fastest {
		least = 44 // Arrivals vary by 85 ms, which allows 46 at best.
	}
	if l.rate() < least {
		l.t.Errorf("%.1f calls a second, want %v or more", l.rate(), least)
	}
}

func (l *load) wantWaits(p Priority, usual, worst time.Duration) {
	l.t.Helper()
	waits := slices.Sorted(slices.Values(l.waits[p]))
	p95, longest := waits[len(waits)*95/100], waits[len(waits)-1]
	l.t.Logf("priority %d waited %v at the median, %v at p95 and %v at worst", p, waits[len(waits)/2].Round(ms), p95.Round(ms), longest.Round(ms))
	if p95 > usual || longest > worst {
		l.t.Errorf("want %v at p95 and %v at worst", usual, worst)
	}
}

func TestBackgroundUsesTheWholeLimit(t *testing.T) {
	underLoad(t, func(l *load) { l.burst(Background, 4000) }, func(l *load) { l.wantFullRate() })
}

func TestTheWholeLimitIsUsedAfterTheNetworkSlows(t *testing.T) {
	underLoad(t, func(l *load) {
		done, err := l.limiter.admit(l.ctx, request{route: postMessage})
		if err != nil {
			l.t.Fatal(err)
		}
		done(accepted) // It took no time at all.
		l.burst(Background, 4000)
	}, func(l *load) {
		const settled = loadTime / 4
		first, _ := slices.BinarySearch(l.arrivals, settled)
		if rate := float64(len(l.arrivals)-first) / (loadTime - settled).Seconds(); rate < 44 {
			l.t.Errorf("%.1f calls a second, want 44 or more", rate)
		}
	})
}

func TestPlayersDoNotWaitBehindBackground(t *testing.T) {
	underLoad(t, func(l *load) {
		l.burst(Background, 4000)
		l.stream(Live, 20)
		l.stream(Urgent, 3)
	}, func(l *load) {
		l.wantFullRate()
		l.wantWaits(Urgent, 60*ms, 100*ms)
		l.wantWaits(Live, 80*ms, 250*ms)
	})
}

func TestUrgentDoesNotWaitBehindLive(t *testing.T) {
	underLoad(t, func(l *load) {
		l.burst(Live, 300)
		l.stream(Live, 75)
		l.stream(Urgent, 3)
	}, func(l *load) {
		l.wantFullRate()
		l.wantWaits(Urgent, 60*ms, 100*ms)
	})
}

func TestBelowTheLimitLiveHardlyWaits(t *testing.T) {
	underLoad(t, func(l *load) { l.stream(Live, 25) }, func(l *load) { l.wantWaits(Live, 10*ms, 100*ms) })
}

func TestUrgentDoesNotStarveLive(t *testing.T) {
	underLoad(t, func(l *load) {
		l.burst(Urgent, 4000)
		l.stream(Live, 5)
	}, func(l *load) {
		l.wantFullRate()
		l.wantWaits(Live, 700*ms, 1200*ms) // The first second goes to the burst.
	})
}

// An order notes in which order calls are admitted.
type order struct {
	t       *testing.T
	limiter *limiter
	calls   sync.WaitGroup

	mu       sync.Mutex
	admitted []string
}

// ask returns once the call waits, or is over.
func (o *order) ask(name string, req request) {
	o.calls.Go(func() {
		done, err := o.limiter.admit(o.t.Context(), req)
		o.mu.Lock()
		if err != nil {
			name += ": " + err.Error()
		}
		o.admitted = append(o.admitted, name)
		o.mu.Unlock()
		if err == nil {
			done(accepted)
		}
	})
	synctest.Wait()
}

func (o *order) want(names ...string) {
	o.t.Helper()
	o.calls.Wait()
	wantEqual(o.t, "order", o.admitted, names)
}

func post(channel ID, p Priority) request {
	return request{route: postMessage, resource: channel, priority: p}
}

func TestTheOrderOfCalls(t *testing.T) {
	for name, spread := range map[string]ID{"in one channel": 0, "in many": 1} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				o := &order{t: t, limiter: newLimiter(1, quiet)}
				pass(t, o.limiter, postMessage, 0, usedUp("posts"))
				for n, p := range []Priority{Background, Live, Live, Background, Urgent, Urgent, Urgent, Urgent} {
					o.ask(fmt.Sprintf("%c%d", "BLU"[p], n), post(spread*ID(n+1), p))
				}
				o.want("U4", "U5", "U6", "L1", "U7", "L2", "B0", "B3")
			})
		})
	}
}

func TestACallThatWaitsForTheGlobalLimitDoesNotHoldItsChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := &order{t: t, limiter: newLimiter(1, quiet)}
		o.ask("first", post(1, Background))
		o.ask("elsewhere", post(2, Background))
		o.ask("catch-up", post(3, Background))
		o.ask("reply", post(3, Live))
		o.want("first", "reply", "elsewhere", "catch-up")
	})
}

func TestACallThatWaitsForItsChannelHoldsNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := &order{t: t, limiter: newLimiter(1, quiet)}
		pass(t, o.limiter, postMessage, 1, usedUp("posts"))
		o.ask("limited", post(1, Urgent))
		o.ask("elsewhere", post(2, Background))
		o.want("elsewhere", "limited")
	})
}

func TestAnInterruptedCallGivesUpItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, interrupt := &order{t: t, limiter: newLimiter(1, quiet)}, make(chan struct{})
		interrupted := post(2, Live)
		interrupted.interrupt = interrupt
		o.ask("first", post(1, Live))
		o.ask("second", interrupted)
		o.ask("third", post(2, Live))
		began := time.Now()
		interrupt <- struct{}{}
		o.want("first", "second: the call was interrupted", "third")
		wantEqual(t, "the third's wait", time.Since(began).Round(time.Second), time.Second)
	})
}

// Calls give up at the very moments at which they are admitted.
func TestGivingUpNeverLosesASlotOrAChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, random := newLimiter(5, quiet), rand.New(rand.NewPCG(1, 2))
		var calls sync.WaitGroup
		for range 2000 {
			req, after, patience := post(ID(random.IntN(8)), Priority(random.IntN(3))), random.IntN(400), random.IntN(8)
			resp := []response{accepted, accepted, usedUp("posts"), {}}[random.IntN(4)]
			calls.Go(func() {
				time.Sleep(time.Duration(after) * transit)
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(patience)*transit)
				defer cancel()
				if done, err := l.admit(ctx, req); err == nil {
					time.Sleep(transit)
					done(resp)
				}
			})
		}
		calls.Wait()
		time.Sleep(time.Minute)
		l.change(func() { wantEqual(t, "what is left", len(l.queues)+l.line.ahead(Background)+l.pacer.used, 0) })
	})
}

func TestEstimatesAreCloseToTheWaits(t *testing.T) {
	underLoad(t, func(l *load) {
		wantEqual(l.t, "the estimate when idle", l.limiter.estimate(post(0, Background)), 0)
		l.burst(Background, 1000)
		time.Sleep(5 * time.Second)
		for _, p := range []Priority{Urgent, Live, Background} {
			l.burst(Live, 200)
			time.Sleep(ms) // The burst is queued by then.
			estimate, asked := l.limiter.estimate(post(0, p)), time.Now()
			done, _ := l.limiter.admit(l.ctx, post(0, p))
			if waited := time.Since(asked); (estimate - waited).Abs() > waited/10+150*ms {
				l.t.Errorf("priority %d waited %v, against an estimate of %v", p, waited, estimate)
			}
			time.Sleep(l.slowest)
			done(usedUp("posts"))
			if estimate := l.limiter.estimate(post(0, Urgent)); estimate != 2500*ms {
				l.t.Errorf("the estimate for a channel that is used up is %v", estimate)
			}
			time.Sleep(2500 * ms)
		}
	}, func(*load) {})
}
