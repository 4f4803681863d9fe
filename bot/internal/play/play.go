// Package play carries out a request to a game: it loads the session, lets the
// game make the move, saves the outcome in one transaction, and then has it painted.
// It knows no game by name.
//
// Where the bot user is absent, only an interaction's token can edit a board. A timer
// that no token can show leaves its game dormant, and runs at the next tap (dormant.go).
// A token never leaves memory, so if a game's taps reach another process than its jobs
// do, the one with the token runs its timers (stray.go).
package play

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games/model"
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
	Poster     *jobs.Poster
	Dispatcher *request.Dispatcher
	Log        *slog.Logger
	Now        func() time.Time
	Random     *rand.Rand
	App        discord.Application
	// UpSince tells since when a server's events have been arriving, or zero if they are not.
	UpSince func(guild discord.ID) time.Time
	// Serves reports whether a server belongs to this process.
	Serves func(guild discord.ID) bool
}

// A Service plays games. It is safe for concurrent use.
type Service struct {
	Config
	live *paint.LiveBoards
	// backgroundPaints holds a value for each paint under way that nobody is waiting for.
	backgroundPaints chan struct{}
	packs            *lru.Cache[packVersion, []model.Word]
	strays           strayTimers
	// extensions rations the repaints that only show a new deadline.
	extensions *rate.Limiter
	// chatGuesses holds that setting for the servers where it is known, so that chat
	// which is no guess costs no read.
	chatGuesses *lru.Cache[discord.ID, bool]
	// lastOutage is when the database was last out of reach, in Unix nanoseconds.
	lastOutage atomic.Int64
}

// New returns a service.
func New(config Config) *Service {
	s := &Service{Config: config, live: paint.NewLiveBoards(config.Painter), backgroundPaints: make(chan struct{}, backgroundPaintsAtOnce)}
	s.packs, _ = lru.New[packVersion, []model.Word](packsKept) // It fails only for a size below one.
	s.chatGuesses, _ = lru.New[discord.ID, bool](serversKept)
	s.extensions = rate.NewLimiter(rate.Every(extensionEvery), extensionsAtOnce)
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
		if r.Banned {
			return text.New("move.banned").Err()
		}
		t := &try{Request: r, service: s, store: s.Store, boards: s.Painter, changesSeen: s.live.Changes()}
		if err := take(t, ctx); !errors.Is(err, errCaughtUp) {
			return err
		}
		return nil
	}}
}

// ownRoute returns a route that takes its channel's turn only if it must. Moves on
// private boards run in parallel, and share commits.
func (s *Service) ownRoute(take step) request.Route {
	return request.Route{InOrder: true, Handle: s.route(take).Handle}
}
