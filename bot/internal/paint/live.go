package paint

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/queue"
	"parlor/bot/internal/respond"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/storage/sessions"
)

const (
	// livePace is the least time between two changes of a live board, which keeps it
	// within its token's rate limit.
	livePace = time.Second / tokenEditsPerSecond
	// liveBoardsKept bounds the tokens in memory. A board beyond it catches up at a tap.
	liveBoardsKept = 4096
	// keptAfterEnd is how long a board that shows its match's end holds its place. A tap
	// that crossed the end learns of it from that board.
	keptAfterEnd = 10 * time.Second
	// changesKept is how many audiences' latest changes are remembered.
	changesKept = 4096
)

// A LiveBoard is a private board that follows what others do, by the token of the
// interaction that last showed it. A player has one in each match: their latest.
type LiveBoard struct {
	Channel, Player discord.ID
	Audience        engine.Audience
	Responder       *respond.Responder
	// Message is the private message that the interaction changes, or zero if it makes one.
	Message discord.ID
	// Screen is what the board shows.
	Screen screen.Screen
	// DrawnAfter is what Changes returned before anything was read for the first Screen.
	DrawnAfter uint64
	// Redraw draws the board from what is saved. ended is the match's last state if it has
	// just ended, because storage soon drops that.
	Redraw func(ctx context.Context, ended *sessions.Session) (_ screen.Screen, ok bool)

	since  time.Time
	expiry *time.Timer

	// LiveBoards.mu guards the rest.
	stale, busy bool
	shownAt     time.Time
	ended       *sessions.Session
}

// channelAudience is an audience in one channel.
type channelAudience struct {
	channel discord.ID
	engine.Audience
}

func (b *LiveBoard) match() channelAudience { return channelAudience{b.Channel, b.Audience.Whole()} }

// LiveBoards keeps private boards up to date. It is safe for concurrent use.
//
// A board never goes backwards, because a player's moves and redraws are drawn one at a
// time in that player's turn, and the queue of edits sends them in that order.
type LiveBoards struct {
	painter *Painter
	edits   *queue.Channels
	changes atomic.Uint64

	mu      sync.Mutex
	matches map[channelAudience]map[discord.ID]*LiveBoard
	boards  int
	// latest holds the number of each audience's latest change.
	latest *lru.Cache[channelAudience, uint64]
}

// NewLiveBoards returns an empty set.
func NewLiveBoards(painter *Painter) *LiveBoards {
	l := &LiveBoards{painter: painter, edits: queue.NewChannels(painter.Group), matches: map[channelAudience]map[discord.ID]*LiveBoard{}}
	l.latest, _ = lru.New[channelAudience, uint64](changesKept) // It fails only for a size below one.
	return l
}

// Changes counts the calls of Notify.
func (l *LiveBoards) Changes() uint64 { return l.changes.Load() }

// Show answers a board's interaction with it, and keeps it up to date from then on. It is
// called during the player's turn. shown is closed once the answer has been tried.
func (l *LiveBoards) Show(b *LiveBoard) (shown <-chan struct{}) {
	l.keep(b)
	return enqueue(l.edits, b.Player, func(ctx context.Context) {
		var err error
		if b.Message == 0 {
			_, err = b.Responder.Send(ctx, b.Screen)
		} else {
			err = b.Responder.Edit(ctx, b.Message, b.Screen)
		}
		if err != nil {
			l.forget(b)
			respond.LogUnsent(l.painter.Log, err)
		}
	})
}

// keep puts a board in the place of its player's last one, if there is room.
func (l *LiveBoards) keep(b *LiveBoard) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if former := l.matches[b.match()][b.Player]; former != nil {
		b.ended = former.ended
		l.remove(former)
	}
	if l.boards >= liveBoardsKept {
		return
	}
	if l.matches[b.match()] == nil {
		l.matches[b.match()] = map[discord.ID]*LiveBoard{}
	}
	l.matches[b.match()][b.Player] = b
	l.boards++
	b.since, b.shownAt = l.painter.Now(), time.Now()
	b.expiry = time.AfterFunc(tokenLife, func() { l.forget(b) })

	// A change may have been saved while the board was being drawn.
	ofGroup, _ := l.latest.Peek(channelAudience{b.Channel, b.Audience})
	ofMatch, _ := l.latest.Peek(b.match())
	if max(ofGroup, ofMatch) > b.DrawnAfter {
		l.markStale(b)
	}
}

// isKept reports whether a board is still its player's latest, and its token is alive.
func (l *LiveBoards) isKept(b *LiveBoard) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.matches[b.match()][b.Player] == b && l.painter.Now().Sub(b.since).Abs() < tokenLife
}

func (l *LiveBoards) forget(b *LiveBoard) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.matches[b.match()][b.Player] == b {
		l.remove(b)
	}
}

// remove drops a board that is kept. The caller holds mu.
func (l *LiveBoards) remove(b *LiveBoard) {
	b.expiry.Stop()
	l.boards--
	if delete(l.matches[b.match()], b.Player); len(l.matches[b.match()]) == 0 {
		delete(l.matches, b.match())
	}
}

// Notify has an audience's boards redrawn, after a change has been saved. saved is the
// match's session, if that changed too.
func (l *LiveBoards) Notify(channel discord.ID, audience engine.Audience, saved *sessions.Session) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.latest.Add(channelAudience{channel, audience}, l.changes.Add(1))
	for _, b := range l.matches[channelAudience{channel, audience.Whole()}] {
		if saved != nil && saved.Over() {
			b.ended = saved
		}
		if audience.Group == engine.Everybody || audience == b.Audience {
			l.markStale(b)
		}
	}
}

// markStale has a board redrawn soon. The caller holds mu.
func (l *LiveBoards) markStale(b *LiveBoard) {
	if b.stale = true; !b.busy {
		b.busy = true
		l.painter.Group.Go(func(ctx context.Context) { l.catchUp(ctx, b) })
	}
}

// catchUp redraws a board until it is not stale. Changes that come during a rest share one edit.
func (l *LiveBoards) catchUp(ctx context.Context, b *LiveBoard) {
	for {
		l.mu.Lock()
		stale, shownAt := b.stale, b.shownAt
		if b.busy = stale; !stale && b.ended != nil {
			b.expiry.Reset(keptAfterEnd)
		}
		l.mu.Unlock()
		if !stale {
			return
		}
		l.painter.rest(ctx, livePace-time.Since(shownAt))
		l.mu.Lock()
		b.stale = false
		ended := b.ended
		l.mu.Unlock()
		l.redraw(b, ended)
	}
}

// redraw returns when the board shows what is saved, or cannot be made to.
func (l *LiveBoards) redraw(b *LiveBoard, ended *sessions.Session) {
	var sent <-chan struct{}
	<-enqueue(l.painter.Turns, b.Player, func(ctx context.Context) {
		if !l.isKept(b) {
			return
		}
		if next, ok := b.Redraw(ctx, ended); ok {
			sent = enqueue(l.edits, b.Player, func(ctx context.Context) { l.edit(ctx, b, next) })
		}
	})
	if sent != nil {
		<-sent
	}
}

func (l *LiveBoards) edit(ctx context.Context, b *LiveBoard, next screen.Screen) {
	if next.Private = b.Screen.Private; !l.isKept(b) || reflect.DeepEqual(next, b.Screen) {
		return
	}
	err := b.Responder.Edit(ctx, b.Message, next)
	l.mu.Lock()
	b.shownAt = time.Now()
	l.mu.Unlock()
	switch {
	case err == nil:
		b.Screen = next
	case isTemporary(ctx, err), errors.Is(err, discord.ErrRejected):
		respond.LogUnsent(l.painter.Log, err)
	default:
		l.forget(b) // The board was dismissed. Using a dead token again would count toward a ban.
	}
}

// enqueue adds a task to a player's queue. done is closed when it has run, or at once if
// there is no room.
func enqueue(q *queue.Channels, player discord.ID, task func(context.Context)) (done <-chan struct{}) {
	ran := make(chan struct{})
	if !q.Add(player, func(ctx context.Context) { defer close(ran); task(ctx) }) {
		close(ran)
	}
	return ran
}
