package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	// patience is the time allowed for all of a trial but the times that flags set.
	patience = 4 * time.Minute
	// stopGrace is how long a bot may take to stop before it is killed.
	stopGrace = 15 * time.Second
	// stall is the wait after which a bot may have to defer its answer. That call is
	// the machine's doing, and is not counted as part of a move.
	stall = time.Second
	// shortHistory keeps finding a new board as cheap in the last game as in the first.
	shortHistory = 4
)

// An arena is a local Discord with one bot connected to it.
type arena struct {
	contestant
	discord       *localdiscord.Server
	dir, database string
	log           bytes.Buffer
	// fail ends the trial.
	fail context.CancelCauseFunc
	// listening has a channel of signals for each Discord channel's id.
	listening sync.Map

	// The rest is of the latest process.
	pid      int
	launched time.Time
	// startUp is the time from then until it can be played with, and atReady what
	// it had used by then.
	startUp time.Duration
	atReady usage
	orders  io.Writer
	replies io.Reader
	// stop signals the process and waits for its end.
	stop func(os.Signal)
}

// openDiscord starts a Discord, without rate limits, that has so many servers.
func openDiscord(options localdiscord.Options, servers int) (*localdiscord.Server, []*localdiscord.Guild, error) {
	// A late answer shows as latency, rather than as a move that is lost.
	options.CallbackDeadline = patience
	discord, err := localdiscord.Start(options)
	if err != nil {
		return nil, nil, err
	}
	guilds := make([]*localdiscord.Guild, servers)
	for i := range guilds {
		guilds[i] = discord.Guild(fmt.Sprint("server ", i))
	}
	return discord, guilds, nil
}

// host starts a bot, calls play once it is ready, and stops it.
func (b *bench) host(ctx context.Context, c contestant, discord *localdiscord.Server, database string, play func(context.Context, *arena) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, b.warmUp+b.duration+b.play+b.wait+patience, errors.New("the bot has stalled"))
	defer cancel()
	a := &arena{contestant: c, discord: discord, dir: b.scratch, database: database, stop: func(os.Signal) {}}
	ctx, a.fail = context.WithCancelCause(ctx)
	err := a.launch(ctx)
	if err == nil {
		err = play(ctx, a)
	}
	a.stop(os.Interrupt)

	if violations := discord.Violations(); len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("the bot broke Discord's rules: %v", violations[0]))
	}
	if err != nil {
		const shown = 2000
		return fmt.Errorf("%w\nThe end of its log:\n%s", err, a.log.Bytes()[max(0, a.log.Len()-shown):])
	}
	return nil
}

// launch starts a process, and returns when it can be played with.
func (a *arena) launch(ctx context.Context) (err error) {
	if err := a.discord.Wait(ctx, func() bool { return !a.discord.Ready() }); err != nil {
		return err
	}
	cmd := exec.Command(a.command[0], a.command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.SysProcAttr = a.dir, a.environment(), &a.log, dieWithParent()
	if a.orders, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if a.replies, err = cmd.StdoutPipe(); err != nil {
		return err
	}
	a.launched = time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	a.pid = cmd.Process.Pid
	if a.announces {
		go a.relayAnnouncements()
	}

	var stopping atomic.Bool
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // The state says more.
		if !stopping.Load() {
			a.fail(fmt.Errorf("the bot ended early: %v", cmd.ProcessState))
		}
	}()
	a.stop = func(signal os.Signal) {
		stopping.Store(true)
		// Signals fail only if the process has ended already.
		_ = cmd.Process.Signal(signal)
		defer time.AfterFunc(stopGrace, func() { _ = cmd.Process.Kill() }).Stop()
		<-exited
	}
	return a.awaitReady(ctx)
}

// environment inherits only the runtimes' tuning, so that no real token, setting
// or proxy reaches the bot.
func (a *arena) environment() []string {
	env := []string{"DISCORD_API_URL=" + a.discord.APIURL(), "DISCORD_TOKEN=" + a.discord.Token(), "PARLOR_DB=" + a.database}
	for _, name := range []string{"PATH", "HOME", "GOGC", "GOMEMLIMIT", "GOMAXPROCS"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, a.env...)
}

// newChannel opens a channel that no earlier trial has left a game in.
func (a *arena) newChannel(guild *localdiscord.Guild) *localdiscord.Channel {
	channel := guild.Channel(rand.Text()[:8])
	a.listening.Store(channel.ID.String(), make(chan struct{}, 1))
	return channel
}

// awaitListening returns when the bot hears the controls of a channel's new board.
func (a *arena) awaitListening(ctx context.Context, channel *localdiscord.Channel) error {
	if !a.announces {
		return nil
	}
	signals, _ := a.listening.Load(channel.ID.String())
	return await(ctx, signals.(chan struct{}))
}

// relayAnnouncements ends with the process.
func (a *arena) relayAnnouncements() {
	for lines := bufio.NewScanner(a.replies); lines.Scan(); {
		if signals, ok := a.listening.Load(lines.Text()); ok {
			signals.(chan struct{}) <- struct{}{}
		}
	}
}

func (a *arena) awaitReady(ctx context.Context) (err error) {
	if err := a.discord.WaitCommands(ctx); err != nil {
		return err
	}
	if err := a.discord.WaitReady(ctx); err != nil {
		return err
	}
	a.startUp = time.Since(a.launched)
	a.atReady, err = readUsage(a.pid)
	return err
}

// A reading is the state of every meter at one moment.
type reading struct {
	at          time.Time
	bot, driver usage
	calls       localdiscord.Counters
	// commits is known only for the instrumented bot.
	commits int
}

// read gives an instrumented bot an order, and then reads the meters.
func (a *arena) read(o order) (r reading, err error) {
	if a.instrumented {
		fmt.Fprintln(a.orders, o)
		if _, err := fmt.Fscanln(a.replies, &r.commits); err != nil {
			return r, fmt.Errorf("the bot did not carry out %q: %w", o, err)
		}
	}
	r.at, r.calls = time.Now(), a.discord.Counters()
	if r.bot, err = readUsage(a.pid); err != nil {
		return r, err
	}
	r.driver, err = readUsage(os.Getpid())
	return r, err
}

// A window is the time between two readings.
type window struct{ from, to reading }

func (w window) seconds() float64     { return w.to.at.Sub(w.from.at).Seconds() }
func (w window) botMillis() float64   { return millis(w.to.bot.cpu - w.from.bot.cpu) }
func (w window) restCalls() float64   { return float64(w.to.calls.REST - w.from.calls.REST) }
func (w window) globalCalls() float64 { return float64(w.to.calls.Global - w.from.calls.Global) }
func (w window) commits() float64     { return float64(w.to.commits - w.from.commits) }

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func await[T any](ctx context.Context, event <-chan T) error {
	select {
	case <-event:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func sleepUntil(ctx context.Context, t time.Time) error { return await(ctx, time.After(time.Until(t))) }
