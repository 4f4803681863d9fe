// Package paint keeps each game's board up with what is on disk, by the cheapest
// call that works.
//
// A board has one paint in flight, and the next takes the newest frame, so bursts
// collapse and the screen never goes backwards (board.go). delivery.go picks the
// call, and screen.go tracks which messages show the game.
//
// A board is an ordinary message, because Discord blanks replies to a command's answer.
// If a board can never be shown, its game is discarded, so that the channel is free.
//
// A channel is reported to get about 30 follow-ups a minute, so a crowd is answered
// without them. A tap that has a private reply spends its callback on that, and an
// earlier token paints the board. If such a tap must be deferred, it gets a private
// placeholder to fill. A crowd's board also has a pace, the least time between two
// edits.
//
// A live board is a private board that follows others' moves. A game answers with
// Turn.ShowLive, which puts the board in a group of its match, and calls Turn.Notify for
// each group that a change concerns. After the commit, [LiveBoards] draws those boards
// again by the game's Refresh control, saving nothing, and edits each with its latest
// token.
package paint

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/queue"
	"parlor/storage"
	"parlor/storage/sessions"
)

const (
	// channelsKept is how many channels' latest messages are remembered.
	channelsKept = 20_000
	// endedBoardsKept is enough to recognise any click that was on its way when its game ended.
	endedBoardsKept = 1000
)

// API is the calls that write to channels. *discord.Client is one.
type API interface {
	Post(ctx context.Context, send discord.Send, cause string) (discord.ID, error)
	Edit(ctx context.Context, send discord.Send, message discord.ID) error
	Wait(channel discord.ID, priority discord.Priority) time.Duration
}

// Config is what a Painter needs.
type Config struct {
	API   API
	Store *storage.Store
	Group *queue.Group
	// Turns is where requests run: under their channel's id, or their player's.
	Turns *queue.Channels
	Log   *slog.Logger
	Now   func() time.Time
	// OnUnshowable, if set, is called before a game is ended because its board cannot be shown.
	OnUnshowable func(ctx context.Context, session *sessions.Session, cause error)
	// OnReachable, if set, is called after each paint that leaves a token for the game's board.
	OnReachable func(Game)
}

// A Painter paints every board. It is safe for concurrent use, but a shared game
// is shown and asked about only in its channel's turn.
type Painter struct {
	Config
	// Behind is set while some board may be behind the disk with nothing painting it.
	Behind atomic.Bool

	latest *lru.Cache[discord.ID, latestMessages]
	// endedBoards are the boards of the games that ended last.
	endedBoards *lru.Cache[discord.ID, bool]

	mu sync.Mutex
	// boards are those that have something to do or to remember.
	boards map[sessions.Address]*boardPainter
	// hurrying counts the callers that want boards painted without waiting for their pace,
	// and hurried is closed while there are any.
	hurried  chan struct{}
	hurrying int
}

// New returns a painter that has no boards yet.
func New(config Config) *Painter {
	p := &Painter{Config: config, boards: map[sessions.Address]*boardPainter{}, hurried: make(chan struct{})}
	p.latest, _ = lru.New[discord.ID, latestMessages](channelsKept) // It fails only for a size below one.
	p.endedBoards, _ = lru.New[discord.ID, bool](endedBoardsKept)
	return p
}

// JustEnded reports whether a message is the board of a game that has just ended.
// A click may still come from that board as it was a moment before.
func (p *Painter) JustEnded(message discord.ID) bool { return p.endedBoards.Contains(message) }

// Show paints a frame soon, or a later one in its place.
func (p *Painter) Show(f Frame) {
	p.mu.Lock()
	b := p.boards[f.Session.Address]
	if b == nil {
		b = p.newBoardPainter(f.Session)
		p.boards[f.Session.Address] = b
	}
	p.mu.Unlock()
	b.submit(&f)
}

// boardOf returns nil if the disk knows all there is to know of a session's board.
func (p *Painter) boardOf(session *sessions.Session) *boardPainter {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.boards[session.Address]
}

// Painting reports whether a session's version, or a later one, is being painted.
func (p *Painter) Painting(session *sessions.Session) bool {
	b := p.boardOf(session)
	return b != nil && b.painting(session.Version)
}

// CanReach reports whether a recent interaction can still edit a session's board.
func (p *Painter) CanReach(session *sessions.Session) bool {
	b := p.boardOf(session)
	if b == nil {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.busy || b.hasToken()
}

// Screen returns the messages that show a session, with any that are not on disk yet.
func (p *Painter) Screen(session *sessions.Session) sessions.Screen {
	if b := p.boardOf(session); b != nil {
		return b.currentScreen()
	}
	return session.Screen
}

// Shows reports whether a message is, or was, a session's board.
func (p *Painter) Shows(ctx context.Context, session *sessions.Session, message discord.ID) bool {
	// A quick reply can arrive before Discord has told us the new board's id.
	if b := p.boardOf(session); b != nil && message > b.currentScreen().Board {
		b.awaitPost(ctx)
	}
	screen := p.Screen(session)
	return message == screen.Board || slices.Contains(screen.Former, message)
}

// NeedsRefresh reports whether a click that changed nothing should be painted all
// the same. Without View Channel only a click can update a board that missed a
// paint, and only a click can reveal a stale copy.
func (p *Painter) NeedsRefresh(f Frame) bool {
	return f.Clicked != 0 && (!f.Place.MayEdit || f.Clicked != p.Screen(f.Session).Board)
}
