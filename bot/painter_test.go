package bot

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// callTime is how long the fake channel takes over each call.
const callTime = time.Second

// An easel is a painter with a real store and a fake channel. Each frame bears its
// version in the status line, and shown lists those that arrived.
type easel struct {
	*painter
	t      *testing.T
	latest table

	mu    sync.Mutex
	fail  func() error
	shown []int
}

func newEasel(t *testing.T) *easel {
	t.Helper()
	store, err := storage.Open(t.Context(), filepath.Join(t.TempDir(), "parlor.db"), storage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	outcome, err := games.Start(games.Setup{Game: "bagels"}, games.Env{
		Player: games.Player{ID: 1}, Now: time.Now(), Idle: time.Hour, Random: rand.New(rand.NewPCG(1, 2)),
	})
	if err != nil {
		t.Fatal(err)
	}
	session := &storage.Session{Key: storage.Key{Guild: 1, Session: 2}, Channel: 3, Deadline: outcome.Match.Deadline()}
	e, w := &easel{t: t, latest: table{session, outcome.Match}, fail: func() error { return nil }}, quietWork()
	e.painter = newStudio(e, store, newChatter(), w, w.log).newPainter(session, func() {})
	return e
}

var versionShown = regexp.MustCompile(`version (\d+)`)

func (e *easel) Post(ctx context.Context, s discord.Send, _ string) (id, error) {
	if err := e.Edit(ctx, s, 0); err != nil {
		return 0, err
	}
	return 100, nil
}

func (e *easel) Edit(_ context.Context, s discord.Send, _ id) error {
	m := s.Render()
	time.Sleep(callTime)
	e.mu.Lock()
	defer e.mu.Unlock()
	if err := e.fail(); err != nil {
		return err
	}
	version, err := strconv.Atoi(versionShown.FindStringSubmatch(m.Content)[1])
	e.shown = append(e.shown, version)
	return err
}

func (e *easel) failWith(fail func() error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.fail = fail
}

// move saves a new version and submits it.
func (e *easel) move() {
	e.t.Helper()
	saved, err := e.store.Apply(e.t.Context(), storage.Change{Guild: 1, At: time.Now(), Session: e.latest.session})
	if err != nil {
		e.t.Fatal(err)
	}
	e.latest.session = saved
	e.repaint()
}

func (e *easel) repaint() {
	e.submit(frame{table: e.latest, scene: games.Scene{Notice: fmt.Sprint("version ", e.latest.session.Version)}})
}

// rested waits for the painter, and reports whether the disk has the board as behind.
func (e *easel) rested() (lagging bool) {
	e.t.Helper()
	if err := e.work.wait(e.t.Context()); err != nil {
		e.t.Fatal(err)
	}
	refs, err := e.store.Unpainted(e.t.Context(), func(id) bool { return true })
	if err != nil {
		e.t.Fatal(err)
	}
	return len(refs) > 0
}

func TestABurstCollapsesIntoTheNewestFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEasel(t)
		for range 40 {
			e.move()
		}
		if lagging := e.rested(); lagging || !e.idle() || !slices.Equal(e.shown, []int{1, 40}) {
			t.Errorf("shown %v; lagging: %t; idle: %t", e.shown, lagging, e.idle())
		}
	})
}

func TestTheScreenNeverGoesBackwards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const moves = 100
		e, pauses, outages := newEasel(t), rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(2, 2))
		e.failWith(func() error { return []error{nil, nil, discord.ErrUnavailable}[outages.IntN(3)] })
		for range moves {
			e.move()
			time.Sleep(time.Duration(pauses.Int64N(int64(2 * callTime))))
		}
		for e.rested() {
			if !e.behind.Swap(false) {
				t.Fatal("the board is behind, and nobody will repaint it")
			}
			e.repaint()
		}
		if !slices.IsSorted(e.shown) || e.shown[len(e.shown)-1] != moves {
			t.Errorf("shown %v", e.shown)
		}
	})
}

func TestARepaintIsAskedForOnlyWhenThePainterCanTakeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEasel(t)
		e.failWith(func() error { return discord.ErrUnavailable })
		// The paint has failed, but its interaction is still being answered.
		answering := make(chan struct{})
		via := newAnswer(stalledCallbacks{&fakeCallbacks{}, answering}, e.work, &discord.Interaction{Message: 100})
		e.screen.Board = 50
		e.latest.session.Version = 1
		e.submit(frame{table: e.latest, via: via, onBoard: true})
		time.Sleep(time.Minute)
		if e.behind.Load() || !e.covers(1) || e.covers(2) {
			t.Errorf("while busy: behind %t, covers its version %t, covers the next %t", e.behind.Load(), e.covers(1), e.covers(2))
		}
		close(answering)
		if e.rested(); !e.behind.Load() || e.covers(1) || e.idle() {
			t.Errorf("at rest: behind %t, covers its version %t, idle %t", e.behind.Load(), e.covers(1), e.idle())
		}
		if time.Sleep(linger + time.Second); !e.idle() {
			t.Error("the painter lingers for ever")
		}
	})
}

// stalledCallbacks turns updates down, and acknowledges only once released.
type stalledCallbacks struct {
	*fakeCallbacks
	released chan struct{}
}

func (stalledCallbacks) Update(context.Context, *discord.Interaction, discord.Message) error {
	return discord.ErrRejected
}

func (s stalledCallbacks) Defer(context.Context, *discord.Interaction) error {
	<-s.released
	return nil
}

func TestAPainterOutlivesAPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEasel(t)
		e.move()
		e.rested()
		e.failWith(func() error { panic("a bad paint") })
		e.move()
		e.rested()
		e.failWith(func() error { return nil })
		if e.move(); e.rested() || !slices.Equal(e.shown, []int{1, 3}) {
			t.Errorf("shown %v", e.shown)
		}
	})
}
