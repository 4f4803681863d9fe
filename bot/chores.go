package bot

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"parlor/storage"
)

const (
	// expiriesAtOnce bounds what one sweep queues; the rest wait a second.
	expiriesAtOnce = 1000
	tidyEvery      = time.Hour
)

// A chore is something that the bot does by the clock.
type chore struct {
	name  string
	every time.Duration
	do    func(context.Context) error
	mu    sync.Mutex
}

func (b *Bot) newChores() []*chore {
	// Tidying waits, so that starting never depends on the size of the database.
	nextTidy := b.config.Now().Add(time.Minute)
	return []*chore{
		{name: "end idle games", every: time.Second, do: b.expireDue},
		{name: "repaint boards", every: 3 * time.Second, do: b.repaintLagging},
		{name: "end seasons", every: 5 * time.Second, do: b.announceSeasons},
		{name: "prune old data", every: time.Minute, do: func(ctx context.Context) error {
			now := b.config.Now()
			if now.Before(nextTidy) {
				return nil
			}
			nextTidy = now.Add(tidyEvery)
			b.studio.behind.Store(true) // A note of a paint can be lost to a full disk.
			return b.store.Tidy(ctx, now, b.gateway.Member)
		}},
	}
}

func (c *chore) once(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return guard(func() error { return c.do(ctx) })
}

func (c *chore) repeat(ctx context.Context, log *slog.Logger) {
	ticker := time.NewTicker(c.every)
	defer ticker.Stop()
	complain := rate.Sometimes{First: 1, Interval: time.Minute}
	for {
		if err := c.once(ctx); err != nil && ctx.Err() == nil {
			complain.Do(func() { log.Error("cannot "+c.name, "error", err) })
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// connectedTo reports whether a server's players can be heard by this process.
func (b *Bot) connectedTo(guild id) bool {
	_, up := b.gateway.UpSince(guild)
	return up
}

func (b *Bot) expireDue(ctx context.Context) error {
	due, err := b.store.Due(ctx, b.config.Now(), b.connectedTo, expiriesAtOnce)
	if errors.Is(err, storage.ErrUnavailable) {
		b.lastFault.Store(b.config.Now().UnixNano())
	}
	for _, ref := range due {
		b.visit(ref, func(r *request, ctx context.Context, t table) error {
			return r.carryOut(ctx, t.session, t.match.Expire(r.env(ctx)), nil)
		})
	}
	return err
}

// repaintLagging paints the boards that an outage left behind.
func (b *Bot) repaintLagging(ctx context.Context) error {
	if !b.studio.behind.Swap(false) {
		return nil
	}
	return b.repaint(ctx, false)
}

// repaint queues every board that is behind the disk. They are inherited if this
// process has yet to paint any.
func (b *Bot) repaint(ctx context.Context, inherited bool) error {
	lagging, err := b.store.Unpainted(ctx, b.gateway.Serves)
	allQueued := err == nil
	for _, ref := range lagging {
		allQueued = allQueued && b.visit(ref, func(r *request, _ context.Context, t table) error {
			if p := r.room.painters[t.session.Key]; p == nil || !p.covers(t.session.Version) {
				f := r.frame(t)
				f.inherited = inherited
				r.show(f)
			}
			return nil
		})
	}
	if !allQueued {
		b.studio.behind.Store(true)
	}
	return err
}

// visit queues a turn for a session that may be gone by then.
func (b *Bot) visit(ref storage.Ref, do func(*request, context.Context, table) error) bool {
	return b.newRequest(ref.Guild, ref.Channel).submit(inTurn(func(r *request, ctx context.Context) error {
		t, err := r.load(ctx, ref.Session)
		if errors.Is(err, storage.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		return do(r, ctx, t)
	}))
}
