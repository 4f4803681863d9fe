package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	// patience is the time allowed for all of a trial but its warm-up and window.
	patience = 2 * time.Minute
	// stopGrace is how long a bot may take to stop before it is killed.
	stopGrace = 15 * time.Second
	// shortHistory keeps finding a new board as cheap in the last game as in the first.
	shortHistory = 4
)

// An arena is a local Discord with one bot connected to it.
type arena struct {
	contestant
	discord *localdiscord.Server
	pid     int
	// startUp is the time from starting the process until it can be played with,
	// and atReady what it had used by then.
	startUp time.Duration
	atReady usage

	orders  io.Writer
	replies io.Reader
	// listening has a channel of signals for each Discord channel's id.
	listening sync.Map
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
func (b *bench) host(ctx context.Context, c contestant, discord *localdiscord.Server, database string, play func(context.Context, *arena) error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, b.warmUp+b.duration+patience, errors.New("the bot has stalled"))
	defer cancel()
	a := &arena{contestant: c, discord: discord}
	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, c.command[0], c.command[1:]...)
	cmd.Dir, cmd.Stderr, cmd.SysProcAttr = b.scratch, &log, dieWithParent()
	cmd.Env = append(a.environment(), "PARLOR_DB="+database)
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(os.Interrupt) }, stopGrace
	if a.orders, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if a.replies, err = cmd.StdoutPipe(); err != nil {
		return err
	}
	started := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	a.pid = cmd.Process.Pid
	if c.announces {
		go a.relayAnnouncements()
	}

	alive, died := context.WithCancelCause(ctx)
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait() // The state says more, and matters only if play is not over.
		died(fmt.Errorf("the bot ended early: %v", cmd.ProcessState))
	}()
	if err = a.awaitReady(alive, started); err == nil {
		err = play(alive, a)
	}
	cancel()
	<-exited

	if violations := discord.Violations(); len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("the bot broke Discord's rules: %v", violations[0]))
	}
	if err != nil {
		const shown = 2000
		return fmt.Errorf("%w\nThe end of its log:\n%s", err, log.Bytes()[max(0, log.Len()-shown):])
	}
	return nil
}

// environment inherits only the runtimes' tuning, so that no real token, setting
// or proxy reaches the bot.
func (a *arena) environment() []string {
	env := []string{"DISCORD_API_URL=" + a.discord.APIURL(), "DISCORD_TOKEN=" + a.discord.Token()}
	for _, name := range []string{"PATH", "HOME", "GOGC", "GOMEMLIMIT", "GOMAXPROCS"} {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, a.env...)
}

// relayAnnouncements ends with the process.
func (a *arena) relayAnnouncements() {
	for lines := bufio.NewScanner(a.replies); lines.Scan(); {
		if signals, ok := a.listening.Load(lines.Text()); ok {
			signals.(chan struct{}) <- struct{}{}
		}
	}
}

func (a *arena) awaitReady(ctx context.Context, started time.Time) (err error) {
	if err := a.discord.WaitCommands(ctx); err != nil {
		return err
	}
	if err := a.discord.WaitReady(ctx); err != nil {
		return err
	}
	a.startUp = time.Since(started)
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
