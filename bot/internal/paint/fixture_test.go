package paint

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/place"
	"parlor/bot/internal/queue"
	"parlor/bot/internal/respond"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/sessions"
)

const (
	// callTime is how long the fake Discord takes over each call.
	callTime = 100 * time.Millisecond

	guild, channel = 1, 3
	firstMessage   = 100
)

// A fixture is a painter with a real store and a fake Discord, for synctest. Each
// frame has its version in the status line, and calls lists what arrived.
type fixture struct {
	respond.API // Only the calls below are expected.
	*Painter
	t      *testing.T
	path   string
	latest Game
	start  time.Time

	mu sync.Mutex
	// wait is how long the rate limit holds a channel call back.
	wait     time.Duration
	fail     func() error
	messages discord.ID
	calls    []string
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	outcome, err := games.All.Start(engine.Setup{Game: "bagels"}, engine.Env{
		Mover: engine.Mover{Player: model.Player{ID: 1}}, Moment: engine.Moment{Now: time.Now()},
		ServerRules: engine.ServerRules{Idle: time.Hour}, Stored: engine.NothingStored, Random: rand.New(rand.NewPCG(1, 2)),
	})
	if err != nil {
		t.Fatal(err)
	}
	session := &sessions.Session{Address: sessions.Address{Guild: guild, Session: 2}, Channel: channel, Deadline: outcome.Match.Deadline()}
	x := &fixture{t: t, latest: Game{session, outcome.Match}, start: time.Now(), fail: func() error { return nil }, messages: firstMessage - 1}
	x.path = filepath.Join(t.TempDir(), "parlor.db")
	x.restart(x.open())
	return x
}

func (x *fixture) open() *storage.Store {
	x.t.Helper()
	store, err := storage.Open(x.t.Context(), x.path, storage.Options{})
	if err != nil {
		x.t.Fatal(err)
	}
	x.t.Cleanup(func() { _ = store.Close() })
	return store
}

// restart replaces the painter with one that knows only what is on disk.
func (x *fixture) restart(store *storage.Store) {
	log := slog.New(slog.DiscardHandler)
	x.Painter = New(Config{API: x, Store: store, Group: queue.NewGroup(log), Turns: queue.NewChannels(queue.NewGroup(log)), Log: log, Now: time.Now})
}

var gist = regexp.MustCompile(`v\d+|moved`)

// call takes its time, and notes what it showed unless it fails.
func (x *fixture) call(name string, m screen.Screen) error {
	time.Sleep(callTime)
	x.mu.Lock()
	defer x.mu.Unlock()
	if err := x.fail(); err != nil {
		return err
	}
	x.calls = append(x.calls, fmt.Sprint(time.Since(x.start), " ", name, " ", gist.FindString(m.Text())))
	return nil
}

func (x *fixture) create(name string, m screen.Screen) (discord.ID, error) {
	if err := x.call(name, m); err != nil {
		return 0, err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.messages++
	return x.messages, nil
}

func (x *fixture) admit(ctx context.Context, send discord.Send) error {
	wait := x.Wait(0, 0)
	if wait == 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return nil
	case <-send.Interrupt:
		return errOvertaken
	case <-ctx.Done():
		return fmt.Errorf("%w; %w", ctx.Err(), discord.ErrNoEffect)
	}
}

func (x *fixture) Wait(discord.ID, discord.Priority) time.Duration {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.wait
}

func (x *fixture) Post(ctx context.Context, send discord.Send, _ string) (discord.ID, error) {
	if err := x.admit(ctx, send); err != nil {
		return 0, err
	}
	return x.create("post", send.Render())
}

func (x *fixture) Edit(ctx context.Context, send discord.Send, message discord.ID) error {
	if err := x.admit(ctx, send); err != nil {
		return err
	}
	return x.call(fmt.Sprint("edit ", message), send.Render())
}

func (x *fixture) Answer(_ context.Context, _ *discord.Interaction, m screen.Screen) (discord.ID, error) {
	if m.Private {
		return 0, x.call("receipt", m)
	}
	return x.create("answer", m)
}

func (x *fixture) Update(_ context.Context, in *discord.Interaction, m screen.Screen) error {
	return x.call(fmt.Sprint("click ", in.Message), m)
}

func (x *fixture) EditOriginal(_ context.Context, _ *discord.Interaction, m screen.Screen) error {
	return x.call("token", m)
}

func (x *fixture) Defer(context.Context, *discord.Interaction) error {
	return x.call("defer", screen.Screen{})
}

func (x *fixture) ShowPlaceholder(ctx context.Context, in *discord.Interaction) error {
	return x.Defer(ctx, in)
}

func (x *fixture) set(change func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	change()
}

// byCommand and byClick make a frame an interaction's.
func (x *fixture) byCommand(f *Frame) { x.byClick(0)(f) }

func (x *fixture) byClick(message discord.ID) func(*Frame) {
	return func(f *Frame) {
		config := &respond.Config{API: x, Group: x.Group, Log: x.Log}
		f.Responder, f.Clicked = config.New(&discord.Interaction{Message: message}, text.English), message
	}
}

// move saves a new version and shows it.
func (x *fixture) move(causes ...func(*Frame)) {
	x.t.Helper()
	x.show(func() (*sessions.Session, error) {
		return x.Store.Apply(x.t.Context(), storage.Change{Guild: guild, At: time.Now(), Session: x.latest.Session})
	}, causes)
}

// repaint shows the version that is on disk.
func (x *fixture) repaint() {
	x.t.Helper()
	x.show(func() (*sessions.Session, error) {
		return x.Store.Sessions.Get(x.t.Context(), x.latest.Session.Address)
	}, nil)
}

func (x *fixture) show(read func() (*sessions.Session, error), causes []func(*Frame)) {
	x.t.Helper()
	defer x.takeTurn()()
	var err error
	if x.latest.Session, err = read(); err != nil {
		x.t.Fatal(err)
	}
	f := Frame{Game: x.latest, Place: place.Of(guild, channel), Priority: discord.Live, Scene: engine.Scene{Notice: fmt.Sprint("v", x.latest.Session.Version)}}
	for _, cause := range causes {
		cause(&f)
	}
	x.Show(f)
}

// takeTurn has the channel's turn until release is called.
func (x *fixture) takeTurn() (release func()) {
	taken, released := make(chan struct{}), make(chan struct{})
	x.Turns.Add(channel, func(context.Context) { close(taken); <-released })
	<-taken
	return func() { close(released) }
}

// started returns a fixture whose first board is up, with the clock at zero.
func started(t *testing.T) *fixture {
	t.Helper()
	x := newFixture(t)
	x.move()
	x.rest()
	x.calls, x.start = nil, time.Now()
	return x
}

func (x *fixture) bury() {
	for range buriedBy {
		x.messages++
		x.NoteMessage(channel, x.messages)
	}
}

// rest waits for the painter, and reports whether the disk has the board as behind.
func (x *fixture) rest() (lagging bool) {
	x.t.Helper()
	if err := x.Group.Wait(x.t.Context()); err != nil {
		x.t.Fatal(err)
	}
	refs, err := x.Store.Sessions.Unpainted(x.t.Context(), func(discord.ID) bool { return true })
	if err != nil {
		x.t.Fatal(err)
	}
	return len(refs) > 0
}

// want checks the calls since the last check, and that nothing is left to paint.
func (x *fixture) want(calls ...string) {
	x.t.Helper()
	if x.rest() {
		x.t.Error("the board is still behind")
	}
	if diff := cmp.Diff(calls, x.calls); diff != "" {
		x.t.Errorf("calls (-want +got):\n%s", diff)
	}
	x.calls, x.start = nil, time.Now()
}

// remembers reports whether the painter keeps the board in memory.
func (x *fixture) remembers() bool {
	synctest.Wait()
	return x.boardOf(x.latest.Session) != nil
}
