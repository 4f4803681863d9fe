package play

import (
	"context"
	"sync"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/queue"
	"parlor/storage/sessions"
)

// backlogAtOnce is enough paints to use the whole rate limit on a slow network,
// and few enough that a long backlog costs little memory and a quick stop.
const backlogAtOnce = 64

// A backlog paints boards that nobody is waiting for, a few at a time.
type backlog struct {
	// ctx ends when the bot stops. What is left then is still marked on disk.
	ctx   context.Context
	group *queue.Group
	// paint calls done once the board is painted or given up, which makes room for the next.
	paint func(ctx context.Context, ref sessions.Ref, done func())
	room  chan struct{}

	mu       sync.Mutex
	waiting  []sessions.Ref
	isQueued map[sessions.Ref]bool // nil while no goroutine is draining
}

func newBacklog(ctx context.Context, group *queue.Group, paint func(context.Context, sessions.Ref, func())) *backlog {
	return &backlog{ctx: ctx, group: group, paint: paint, room: make(chan struct{}, backlogAtOnce)}
}

func (b *backlog) add(ref sessions.Ref) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.isQueued == nil {
		b.isQueued = map[sessions.Ref]bool{}
		b.group.Go(func(context.Context) { b.drain() })
	}
	if !b.isQueued[ref] {
		b.isQueued[ref], b.waiting = true, append(b.waiting, ref)
	}
}

func (b *backlog) next() (ref sessions.Ref, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.waiting) == 0 {
		b.waiting, b.isQueued = nil, nil
		return ref, false
	}
	ref, b.waiting = b.waiting[0], b.waiting[1:]
	delete(b.isQueued, ref)
	return ref, true
}

func (b *backlog) drain() {
	for ref, ok := b.next(); ok && b.ctx.Err() == nil; ref, ok = b.next() {
		select {
		case b.room <- struct{}{}:
			b.paint(b.ctx, ref, sync.OnceFunc(func() { <-b.room }))
		case <-b.ctx.Done():
		}
	}
}

// CatchUp queues every board that a restart or an outage has left behind the disk.
func (s *Service) CatchUp(ctx context.Context) error {
	if !s.Painter.Behind.Swap(false) {
		return nil
	}
	lagging, err := s.Store.Sessions.Unpainted(ctx, s.Serves)
	for _, ref := range lagging {
		s.backlog.add(ref)
	}
	if err != nil {
		s.Painter.Behind.Store(true)
	}
	return err
}

func (s *Service) repaint(ctx context.Context, ref sessions.Ref, done func()) {
	shown := false
	err := s.withGame(ctx, ref, func(t *try, _ context.Context, g paint.Game) error {
		if g.IsPrivate() {
			t.store.Sessions.Painted(g.Session.Address, g.Session.Version) // Only its player's next move can show it.
		} else if shown = !t.boards.Painting(g.Session); shown {
			f := t.frame(g)
			f.Priority, f.Done = discord.Background, done
			t.boards.Show(f)
		}
		return nil
	})
	if err != nil {
		s.Painter.Behind.Store(true)
	}
	if err != nil || !shown {
		done()
	}
}
