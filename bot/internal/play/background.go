package play

import (
	"context"
	"sync"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/storage/sessions"
)

// backgroundPaintsAtOnce is enough paints to use the whole rate limit on a slow network,
// and few enough that a long backlog costs little memory and a quick stop.
const backgroundPaintsAtOnce = 64

// showInBackground paints a board that nobody is waiting for. If there is no room for
// that, the board is left to CatchUp, which finds its mark on disk.
func (t *try) showInBackground(g paint.Game) {
	if g.IsPrivate() {
		return // Only its player's next move can show it.
	}
	select {
	case t.service.backgroundPaints <- struct{}{}:
		t.showThen(g, func() { <-t.service.backgroundPaints })
	default:
		t.boards.Behind.Store(true)
	}
}

// showThen paints a board at the lowest priority, and then calls done.
func (t *try) showThen(g paint.Game, done func()) {
	f := t.frame(g)
	f.Priority, f.Done = discord.Background, done
	t.boards.Show(f)
}

// CatchUp paints every board that has been left behind the disk, a few at a time.
func (s *Service) CatchUp(ctx context.Context) error {
	if !s.Painter.Behind.Swap(false) {
		return nil
	}
	lagging, err := s.Store.Sessions.Unpainted(ctx, s.Serves)
	if err != nil {
		s.Painter.Behind.Store(true)
	}
	for _, ref := range lagging {
		select {
		case s.backgroundPaints <- struct{}{}:
			s.repaint(ctx, ref, sync.OnceFunc(func() { <-s.backgroundPaints }))
		case <-ctx.Done():
			return nil // The rest are still marked on disk.
		}
	}
	return err
}

// repaint calls done once the board is painted or given up.
func (s *Service) repaint(ctx context.Context, ref sessions.Ref, done func()) {
	shown := false
	err := s.withGame(ctx, ref, func(t *try, _ context.Context, g paint.Game) error {
		if g.IsPrivate() {
			t.store.Sessions.Painted(g.Session.Address, g.Session.Version) // Only its player's next move can show it.
		} else if shown = !t.boards.Painting(g.Session); shown {
			t.showThen(g, done)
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
