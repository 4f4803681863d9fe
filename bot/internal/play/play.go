// Package play carries out a request to a game: it loads the session, lets the
// game make the move, saves the outcome in one transaction, and then has it painted.
// It knows no game by name.
package play

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"parlor/games/model"

	"golang.org/x/time/rate"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/queue"
	"parlor/bot/internal/request"
	"parlor/games/text"
	"parlor/storage"
)

// serversKept is how many servers' chat_guesses setting is remembered.
const serversKept = 20_000

// After a restart, games get their lost time back. extensionsAtOnce boards are repainted
// to show their new deadline, and after that one every extensionEvery.
const extensionsAtOnce, extensionEvery = 20, 10 * time.Second

// Config is what a Service needs.
type Config struct {
	Store      *storage.Store
	Painter    *paint.Painter
	Live       *paint.LiveBoards
	Poster     *jobs.Poster
	Dispatcher *request.Dispatcher
	Group      *queue.Group
	Log        *slog.Logger
	Now        func() time.Time
	Random     *rand.Rand
	App        discord.Application
	// UpSince tells since when a server's events have been arriving.
	UpSince func(guild discord.ID) (since time.Time, up bool)
	// Serves reports whether a server belongs to this process.
	Serves func(guild discord.ID) bool
}

// A Service plays games. It is safe for concurrent use.
type Service struct {
	Config
	backlog *backlog
	packs   *lru.Cache[packVersion, []model.Word]
	strays  strayTimers
	// extensions rations the repaints that only show a new deadline.
	extensions *rate.Limiter
	// chatGuesses holds that setting for the servers where it is known, so that chat
	// which is no guess costs no read.
	chatGuesses *lru.Cache[discord.ID, bool]
	// lastOutage is when the database was last out of reach, in Unix nanoseconds.
	lastOutage atomic.Int64
}

// New returns a service that stops catching up on boards when ctx ends.
func New(ctx context.Context, config Config) *Service {
	s := &Service{Config: config}
	s.packs, _ = lru.New[packVersion, []model.Word](packsKept) // It fails only for a size below one.
	s.chatGuesses, _ = lru.New[discord.ID, bool](serversKept)
	s.extensions = rate.NewLimiter(rate.Every(extensionEvery), extensionsAtOnce)
	s.backlog = newBacklog(ctx, config.Group, s.repaint)
	config.Painter.Behind.Store(true) // The last process may have left boards unpainted.
	return s
}

// NoteOutage records that players could not move, so that nobody forfeits for it.
func (s *Service) NoteOutage() {
	s.lastOutage.Store(s.Now().UnixNano())
	s.Painter.Behind.Store(true) // The write may have gone through after all.
}

// A step is what one try at a request does.
type step func(*try, context.Context) error

// route returns a route that waits for its channel's turn.
func (s *Service) route(take step) request.Route {
	return request.Route{InTurn: true, Handle: func(ctx context.Context, r *request.Request) error {
		boards := s.Painter.Hold(r.Place.Channel)
		defer boards.Release()
		return s.take(ctx, &try{Request: r, boards: &boards}, take)
	}}
}

// errNeedsChannel stops a try that needs the channel's shared games, and has not waited for its turn.
var errNeedsChannel = errors.New("the move needs its channel's turn")

// ownRoute returns a route that takes its channel's turn only if it must. Moves on
// private boards run in parallel, and share commits.
func (s *Service) ownRoute(take step) request.Route {
	return request.Route{InOrder: true, Handle: func(ctx context.Context, r *request.Request) error {
		if err := s.take(ctx, &try{Request: r}, take); !errors.Is(err, errNeedsChannel) {
			return err
		}
		return s.Dispatcher.TakeTurn(r, s.route(take).Handle)
	}}
}

func (s *Service) take(ctx context.Context, t *try, take step) error {
	if t.Banned {
		return text.New("move.banned").Err()
	}
	t.service, t.store, t.changesSeen = s, s.Store, s.Live.Changes()
	if err := take(t, ctx); !errors.Is(err, errCaughtUp) {
		return err
	}
	return nil
}
