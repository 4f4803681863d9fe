package endurance

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"parlor/bot"
	"parlor/cmd/internal/localdiscord"
	"parlor/storage"
)

// A rig is a world whose bot runs in the test's own process, which is quicker and
// lets the test read the store and tell when all is done.
type rig struct {
	*world
	bot   *bot.Bot
	store *storage.Store
	log   journal
	// disk is passed through by every commit.
	disk sync.Mutex
	stop func()
	// mayLogErrors is for faults that an operator should hear of.
	mayLogErrors atomic.Bool
}

func newRig(t *testing.T) *rig {
	t.Helper()
	return newWorld(t, localdiscord.Options{}).rig(bot.Config{GlobalRate: 10_000})
}

func (w *world) rig(config bot.Config) *rig {
	w.t.Helper()
	r := &rig{world: w}
	r.log.showOnFailure(w.t)
	var err error
	r.store, err = storage.Open(w.ctx(), w.database, storage.Options{OnCommit: func(int, time.Duration) {
		r.disk.Lock()
		defer r.disk.Unlock()
	}})
	w.check(err)
	config.Token, config.APIURL, config.Store = w.discord.Token(), w.discord.APIURL(), r.store
	config.Log = slog.New(slog.NewTextHandler(&r.log, nil))
	r.bot = bot.New(config)

	ctx, cancel := context.WithCancel(w.t.Context())
	stopped := make(chan error)
	go func() { stopped <- r.bot.Run(ctx) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := errors.Join(<-stopped, r.store.Close()); err != nil {
			w.t.Error(err)
		}
		if !r.mayLogErrors.Load() && strings.Contains(r.log.String(), "level=ERROR") {
			w.t.Error("the bot logged an error")
		}
	})
	w.t.Cleanup(r.stop)
	w.until("the bot is connected", func() bool { return slices.Contains(slices.Collect(maps.Values(r.bot.Status().Shards)), true) })
	// It connects after a few seconds, even if registering takes longer.
	w.check(w.discord.WaitCommands(w.ctx()))
	return r
}

// stallDisk makes commits hang until resume is called.
func (r *rig) stallDisk() (resume func()) {
	r.disk.Lock()
	resume = sync.OnceFunc(r.disk.Unlock)
	r.t.Cleanup(resume)
	return resume
}

// settle returns when the bot has nothing more to play or to paint.
func (r *rig) settle() {
	r.t.Helper()
	ctx := r.ctx()
	r.check(r.discord.Sync(ctx))
	r.until("every board is painted", func() bool {
		r.check(r.bot.Settle(ctx))
		lagging, err := r.store.Sessions.Unpainted(ctx, func(uint64) bool { return true })
		r.check(err)
		return len(lagging) == 0
	})
}

// awaitIdle returns when the bot has done what it can for now. Unlike settle, it
// allows for boards that are left for later.
func (r *rig) awaitIdle() {
	r.t.Helper()
	r.check(r.discord.Sync(r.ctx()))
	r.check(r.bot.Settle(r.ctx()))
}

// start begins a game and waits for its board.
func (r *rig) start(s seat, command string, options ...string) game {
	r.t.Helper()
	g := r.begin(s, command, options...)
	r.wantShown(g, 0)
	return g
}

func (r *rig) guess(g game, text string) {
	r.t.Helper()
	r.sent(g.Run("guess", args("guess:"+text)...))
}

func (r *rig) awaitSaved(g game, moves int) {
	r.t.Helper()
	r.until("the moves are saved", func() bool {
		session, err := r.store.Sessions.Get(r.t.Context(), g.key())
		return err == nil && int(session.Version) > moves
	})
}

// wantPlayable checks that the disk holds exactly so many moves of a game, and
// that its newest board is the one on record and shows them.
func (r *rig) wantPlayable(g game, moves int) {
	r.t.Helper()
	r.settle()
	session, err := r.store.Sessions.Get(r.ctx(), g.key())
	if err != nil {
		r.t.Fatalf("after %d moves the session is %v, and the screen:\n%s", moves, err, screen(g.seat))
	}
	if saved := int(session.Version) - 1; saved != moves {
		r.t.Fatalf("%d moves are saved, want %d", saved, moves)
	}
	want := r.draw(session, "")
	if board := g.board(); board == nil || withoutMentions(board.Text()) != want || uint64(board.ID) != session.Screen.Board {
		r.t.Fatalf("the disk has message %d as:\n%s\nand the screen:\n%s", session.Screen.Board, want, screen(g.seat))
	}
}

// wantShown is wantPlayable, for a game that must have only the one board.
func (r *rig) wantShown(g game, moves int) {
	r.t.Helper()
	r.wantPlayable(g, moves)
	if n := len(g.boards()); n != 1 {
		r.t.Fatalf("after %d moves there are %d boards:\n%s", moves, n, screen(g.seat))
	}
}

// wantGone checks that a game has left the disk, and its channel free.
func (r *rig) wantGone(g game) {
	r.t.Helper()
	r.settle()
	_, err := r.store.Sessions.Get(r.ctx(), g.key())
	running, _ := r.store.Sessions.Running(r.ctx(), g.key().Guild, uint64(g.Channel.ID))
	if !errors.Is(err, storage.ErrNotFound) || len(running) > 0 {
		r.t.Fatalf("reading the session gives %v, and %d games hold the channel", err, len(running))
	}
}
