package paint

import (
	"context"
	"fmt"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/respond"
	"parlor/games/screen"
)

// pace is the least time between two changes of the frame's board.
func (f *Frame) pace() time.Duration { return f.Match.Traits().Pace }

// answerWithoutBoard answers the frame's interaction at once, and leaves the board
// to be painted by another call.
func (f *Frame) answerWithoutBoard() {
	if f.Reply == nil && f.Receipt != "" {
		f.Reply = new(screen.Private(f.Receipt))
	}
	f.answerSoon()
	f.Responder, f.Clicked = nil, 0
}

// keepPace rests after a paced board's paint, while newer frames replace each other.
func (b *boardPainter) keepPace(ctx context.Context, f *Frame) {
	// Where the bot cannot edit, a click is the only chance to paint.
	if !f.Session.Over() && f.Place.MayEdit {
		b.rest(ctx, f.pace())
	}
}

// rest waits for d, or until Hurry is called.
func (p *Painter) rest(ctx context.Context, d time.Duration) {
	if d <= 0 {
		return
	}
	p.mu.Lock()
	hurried := p.hurried
	p.mu.Unlock()
	select {
	case <-time.After(d):
	case <-hurried:
	case <-ctx.Done():
	}
}

// Hurry lifts every board's pace until resume is called.
func (p *Painter) Hurry() (resume func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hurrying++; p.hurrying == 1 {
		close(p.hurried)
	}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.hurrying--; p.hurrying == 0 {
			p.hurried = make(chan struct{})
		}
	}
}

// announce posts the frame's announcement. One that fails is not tried again: a
// late ping is worse than none.
func (b *boardPainter) announce(ctx context.Context, f *Frame) {
	if a := f.Announcement; a != nil && f.Place.MayPost {
		send := discord.Send{Channel: b.channel, Priority: discord.Live, Render: func() screen.Screen { return *a }}
		_, err := b.API.Post(ctx, send, fmt.Sprintf("announcement %d of %d", f.Session.Version, b.address.Session))
		respond.LogUnsent(b.Log, err)
	}
}
