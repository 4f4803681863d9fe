package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// linger is how long a painter that could not finish waits to be asked again. By
// then its nonces and tokens have expired, or its session is gone.
const linger = 15 * time.Minute

// A poster writes to channels. *discord.Client is one.
type poster interface {
	Post(ctx context.Context, s discord.Send, nonce string) (id, error)
	Edit(ctx context.Context, s discord.Send, message id) error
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
	return &studio{api: api, store: store, chatter: c, work: w, log: log}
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
	// inherited tells that an earlier process was stopped before it had shown this.
	inherited bool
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
	// version is that of the newest frame.
	version uint64
	// lingering is set while the painter waits to be asked again.
	lingering *time.Timer
	// screen is changed only by the painting goroutine.
	screen storage.Screen
	// posted is open while a new board is on its way.
	posted chan struct{}

	loose looseEnds
}

// looseEnds are what a paint that was cut short leaves to the next, so that no
// board is lost or posted twice. They belong to the painting goroutine.
type looseEnds struct {
	// post tells that a new board may have reached the channel.
	post bool
	// spentNonces counts those that led to a board that has been deleted since.
	spentNonces uint64
	// answer may have put up a new board.
	answer *answer
	// former is a board that does not point to its successor yet.
	former id
	// unsaved tells that the disk has not heard of the screen.
	unsaved bool
}

// newPainter returns a painter that calls rest whenever it runs out of frames.
func (s *studio) newPainter(session *storage.Session, rest func()) *painter {
	return &painter{studio: s, key: session.Key, channel: session.Channel, screen: session.Screen, rest: rest}
}

func (p *painter) submit(f frame) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.version = f.session.Version
	if !p.busy {
		p.busy = true
		p.work.start(func(ctx context.Context) { p.run(ctx, &f) })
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

func (p *painter) run(ctx context.Context, f *frame) {
	defer p.rest()
	for f != nil {
		var later bool
		p.work.survive(func() {
			later = p.finish(ctx, f, guard(func() error { return p.paint(ctx, f) }))
			logUnsent(p.log, f.conclude(ctx))
		})
		f = p.take(later)
	}
}

// take returns the next frame. If there is none and the last is to be tried again
// later, it asks for that only now, when the request cannot find the painter busy.
func (p *painter) take(later bool) *frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	f := p.next
	p.next, p.busy = nil, f != nil
	if p.lingering != nil {
		p.lingering.Stop()
		p.lingering = nil
	}
	if f == nil && later {
		p.lingering = time.AfterFunc(linger, p.giveUp)
		p.behind.Store(true)
	}
	return f
}

func (p *painter) giveUp() {
	p.mu.Lock()
	p.lingering = nil
	p.mu.Unlock()
	p.rest()
}

// idle reports whether the painter has nothing to do and nothing to remember.
func (p *painter) idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return !p.busy && p.lingering == nil
}

// covers reports whether the painter is at work on a version, or a later one.
func (p *painter) covers(version uint64) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.busy && p.version >= version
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

// finish settles what became of a paint: it is done, it is to be tried again
// later, or it never can be and the channel is freed.
func (p *painter) finish(ctx context.Context, f *frame, err error) (later bool) {
	forbidden := errors.Is(err, discord.ErrForbidden)
	hopeless := forbidden || errors.Is(err, discord.ErrChannelGone) || errors.Is(err, discord.ErrBlocked)
	controlsWork := forbidden && p.screen.IsAnswer && !errors.Is(err, discord.ErrLocked)
	switch {
	case err == nil:
	case errors.Is(err, discord.ErrUnavailable), errors.Is(err, discord.ErrUnauthorized), ctx.Err() != nil:
		p.log.Warn("a board will be painted later", "guild", p.key.Guild, "channel", p.channel, "error", err)
		return true
	case controlsWork, !hopeless && p.screen.Board != 0:
		logUnsent(p.log, err) // The next control that is used will paint the board.
	default:
		p.log.Warn("ending a game whose board cannot be shown", "guild", p.key.Guild, "channel", p.channel, "error", err)
		f.reply = &discord.Message{Content: "I can't show the board here, so the game has ended. An admin can run `/parlor check`.", Private: true}
		return p.store.Discard(ctx, p.key) != nil
	}
	if !p.loose.unsaved {
		p.store.Painted(p.key, f.session.Version)
	}
	return p.loose.unsaved
}
