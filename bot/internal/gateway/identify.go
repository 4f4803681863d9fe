package gateway

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"parlor/bot/internal/discord"
)

// identifyGap separates the identifies of shards that share a lane: Discord's
// five seconds, and some for the network.
const identifyGap = 5250 * time.Millisecond

// Discord resets the token of a bot that identifies 1,000 times in a day.
const (
	// With fewer than identifiesLow left, the rest are spread over the time
	// until the allowance resets. The last identifiesKept are never used.
	identifiesLow  = 200
	identifiesKept = 50
	// Whatever Discord says is left, a process allows itself two for each shard
	// and identifyBurst more, and then one every identifyRefill: 288 a day.
	identifyBurst  = 20
	identifyRefill = 5 * time.Minute
)

// An identifyPacer decides when a shard may start a new session.
type identifyPacer struct {
	gap time.Duration
	// Shards whose ids are equal modulo len(lanes) share a lane, and identify one at a
	// time. A lane holds the time from which it may be used, and is empty while in use.
	lanes []chan time.Time
	// firsts make the shards of a lane connect for the first time in the order of their ids.
	firsts map[int]firstUse
	own    *rate.Limiter

	mu      sync.Mutex
	left    int
	resetAt time.Time
}

type firstUse struct {
	after <-chan struct{}
	taken func()
}

// newIdentifyPacer takes the shards' ids in ascending order.
func newIdentifyPacer(info discord.GatewayInfo, ids []int, gap time.Duration) *identifyPacer {
	p := &identifyPacer{
		gap:    gap,
		lanes:  make([]chan time.Time, max(info.MaxConcurrency, 1)),
		firsts: map[int]firstUse{},
		own:    rate.NewLimiter(rate.Every(identifyRefill), 2*len(ids)+identifyBurst),
	}
	p.update(info)
	for n := range p.lanes {
		p.lanes[n] = make(chan time.Time, 1)
		p.lanes[n] <- time.Time{}
		previous := make(chan struct{})
		close(previous)
		for _, id := range ids {
			if id%len(p.lanes) == n {
				taken := make(chan struct{})
				p.firsts[id] = firstUse{after: previous, taken: sync.OnceFunc(func() { close(taken) })}
				previous = taken
			}
		}
	}
	return p
}

// update takes in Discord's count, which includes other processes' identifies.
func (p *identifyPacer) update(info discord.GatewayInfo) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left, p.resetAt = info.IdentifiesLeft, time.Now().Add(info.ResetAfter)
}

// await blocks until the shard may identify. The shard must then call done,
// once, as soon as it has identified or has failed to get that far.
func (p *identifyPacer) await(ctx context.Context, log *slog.Logger, shard int) (done func(identified bool), err error) {
	select {
	case <-p.firsts[shard].after:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	lane := p.lanes[shard%len(p.lanes)]
	var from time.Time
	select {
	case from = <-lane:
		p.firsts[shard].taken()
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	hold := p.rationing()
	if hold > p.gap {
		log.Warn("waiting to connect, since too many new sessions in a day make Discord reset the bot token",
			"wait", hold.Round(time.Second))
	}
	if err := discord.Sleep(ctx, max(hold, time.Until(from))); err != nil {
		lane <- from
		return nil, err
	}
	return func(identified bool) {
		if identified {
			p.spend()
			from = time.Now().Add(p.gap)
		}
		lane <- from
	}, nil
}

// rationing is how long the daily allowances delay the next identify.
func (p *identifyPacer) rationing() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	wait := time.Duration((1 - p.own.Tokens()) * float64(identifyRefill))
	if p.left < identifiesLow {
		wait = max(wait, time.Until(p.resetAt)/time.Duration(max(p.left-identifiesKept, 1)))
	}
	return wait
}

func (p *identifyPacer) spend() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left--
	p.own.Reserve()
}
