package gateway

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/discord"
)

const day = 24 * time.Hour

// identify returns false if ctx ends before the shard's turn.
func identify(ctx context.Context, p *identifyPacer, shard int, sent bool) bool {
	done, err := p.await(ctx, slog.New(slog.DiscardHandler), shard)
	if err == nil {
		done(sent)
	}
	return err == nil
}

func TestShardsIdentifyInOrderWithinTheirConcurrency(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ids := []int{0, 1, 2, 3, 4, 5}
		p, began := newIdentifyPacer(discord.GatewayInfo{MaxConcurrency: 2, IdentifiesLeft: 1000, ResetAfter: day}, ids, 5*time.Second), time.Now()
		at := make([]float64, len(ids))
		var group sync.WaitGroup
		for id := len(ids) - 1; id >= 0; id-- {
			group.Go(func() {
				identify(t.Context(), p, id, true)
				at[id] = time.Since(began).Seconds()
			})
			synctest.Wait()
		}
		group.Wait()
		wantEqual(t, "seconds", at, []float64{0, 0, 5, 5, 10, 10})
	})
}

func TestAFailedDialCostsNoIdentify(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, began := newIdentifyPacer(discord.GatewayInfo{IdentifiesLeft: 1000, ResetAfter: day}, []int{0}, 5*time.Second), time.Now()
		for range 2000 {
			identify(t.Context(), p, 0, false)
		}
		wantEqual(t, "wait", time.Since(began), 0)
	})
}

func TestADayOfInvalidSessionsStaysFarFromTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), day)
		defer cancel()
		p, sent := newIdentifyPacer(discord.GatewayInfo{IdentifiesLeft: 1000, ResetAfter: day}, []int{0}, 5*time.Second), 0
		for identify(ctx, p, 0, true) {
			sent++
		}
		if sent < 300 || sent > 310 {
			t.Errorf("%d identifies in a day, want 300 to 310", sent)
		}
	})
}

func TestACrashLoopCannotUseUpTheIdentifies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reset, left := time.Now().Add(day), 1000
		restart := func(ctx context.Context) bool {
			return identify(ctx, newIdentifyPacer(discord.GatewayInfo{IdentifiesLeft: left, ResetAfter: time.Until(reset)}, []int{0}, 0), 0, true)
		}
		ctx, cancel := context.WithDeadline(t.Context(), reset.Add(-time.Second))
		defer cancel()
		for left > 0 && restart(ctx) {
			left--
		}
		wantEqual(t, "identifies left", left, identifiesKept+1)
		if !restart(t.Context()) || !time.Now().Equal(reset) {
			t.Errorf("the next identify came %v after the reset", time.Since(reset))
		}
	})
}
