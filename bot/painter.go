package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// A poster writes to channels. *discord.Client is one.
type poster interface {
	Post(ctx context.Context, channel id, m discord.Message, nonce string) (id, error)
	Edit(ctx context.Context, channel, message id, m discord.Message) error
}

// A studio is what all painters share.
type studio struct {
	api     poster
	store   *storage.Store
	chatter *chatter
	work    *work
	log     *slog.Logger
	// behind is set while some board may be behind the disk with nobody painting it.
	behind atomic.Bool
}

func newStudio(api poster, store *storage.Store, c *chatter, w *work, log *slog.Logger) *studio {
	s := &studio{api: api, store: store, chatter: c, work: w, log: log}
	s.behind.Store(true) // The last process may have been killed.
	return s
}

// A frame is a saved state that is waiting to be shown.
type frame struct {
	table
	scene games.Scene
	// via is the interaction that caused it, if one did. The painter answers it.
	via *answer
	// onBoard tells that via came from one of this game's own controls.
	onBoard bool
	// receipt answers a command that has had no other answer.
	receipt string
	// reply is sent through via in any case.
	reply *discord.Message
}

// conclude gives the frame's interaction whatever it is still owed.
func (f *frame) conclude(ctx context.Context) error {
	via, reply := f.via, f.reply
	f.reply = nil
	switch {
	case via == nil:
		return nil
	case reply != nil:
		_, err := via.send(ctx, *reply)
		return err
	}
	return via.finish(ctx, cmp.Or(f.receipt, "Done."))
}

// concludeSoon is conclude for a frame that is not about to be painted.
func (f *frame) concludeSoon() {
	if waiting := *f; f.via != nil {
		f.reply = nil
		f.via.soon(waiting.conclude)
	}
}

// A painter keeps one board up with the disk. One paint is in flight at a time,
// and the next takes the newest frame, so bursts collapse with no timer and the
// screen never goes backwards.
type painter struct {
	*studio
	key     storage.Key
	channel id
	rest    func()

	mu   sync.Mutex
	busy bool
	next *frame
	// screen is changed only by the painting goroutine.
	screen storage.Screen
	// posted is open while a new board is on its way.
	posted chan struct{}
}

// newPainter returns a painter that calls rest whenever it runs out of frames.
func (s *studio) newPainter(session *storage.Session, rest func()) *painter {
	return &painter{studio: s, key: session.Key, channel: session.Channel, screen: session.Screen, rest: rest}
}

func (p *painter) submit(f frame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.busy {
		p.busy = true
		p.work.start(func(ctx context.Context) {
			defer p.rest()
			for f := &f; f != nil; f = p.take() {
				p.finish(ctx, f, guard(func() error { return p.paint(ctx, f) }))
			}
		})
		return
	}
	if p.next != nil {
		p.next.concludeSoon()
	}
	if p.answersApart(&f) {
		f.concludeSoon()
	}
	p.next = &f
}

func (p *painter) take() *frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	f := p.next
	p.next, p.busy = nil, f != nil
	return f
}

func (p *painter) idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.busy
}

func (p *painter) currentScreen() storage.Screen {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.screen
}

// awaitPost returns when no new board is on its way.
func (p *painter) awaitPost(ctx context.Context) {
	p.mu.Lock()
	posted := p.posted
	p.mu.Unlock()
	if posted != nil {
		select {
		case <-posted:
		case <-ctx.Done():
		}
	}
}

// finish settles what became of a paint: it is done, it will be tried again, or
// it never can be and the channel is freed.
func (p *painter) finish(ctx context.Context, f *frame, err error) {
	hopeless := errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone) || errors.Is(err, discord.ErrBlocked)
	switch {
	case err == nil:
		p.store.Painted(p.key, f.session.Version)
	case errors.Is(err, discord.ErrUnavailable), errors.Is(err, discord.ErrUnauthorized), ctx.Err() != nil:
		p.log.Warn("a board will be painted later", "guild", p.key.Guild, "channel", p.channel, "error", err)
		p.behind.Store(true)
	case errors.Is(err, discord.ErrForbidden) && p.screen.IsAnswer, !hopeless && p.screen.Board != 0:
		// The board's controls still work, and the next one used will paint it.
		logUnsent(p.log, err)
		p.store.Painted(p.key, f.session.Version)
	default:
		p.log.Warn("ending a game whose board cannot be shown", "guild", p.key.Guild, "channel", p.channel, "error", err)
		if p.store.Discard(ctx, p.key) != nil {
			p.behind.Store(true)
		}
		f.reply = &discord.Message{Content: "I can't show the board here, so the game has ended. An admin can run `/parlor check`.", Private: true}
	}
	logUnsent(p.log, f.conclude(ctx))
}
