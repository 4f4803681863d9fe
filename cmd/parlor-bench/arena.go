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
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"parlor/cmd/internal/localdiscord"
	"parlor/cmd/internal/testdb"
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
	servers       int
	// log may be read only while no process runs.
	log bytes.Buffer
	// fail ends the trial.
	fail context.CancelCauseFunc
	// listening has a channel of signals for each Discord channel's id.
	listening sync.Map

	// The rest is of the latest process.
	pid      int
	launched time.Time
	// stop signals the process and waits for its end.
	stop func(os.Signal)
}

// withArena starts a Discord without rate limits and a bot on an empty database. It
// calls play once the bot is ready, and then removes all three.
func (b *bench) withArena(ctx context.Context, c contestant, options localdiscord.Options, play func(context.Context, *arena) error) (err error) {
	// A late answer shows as latency, rather than as a move that is lost.
	options.CallbackDeadline = patience
	discord, err := localdiscord.Start(options)
	if err != nil {
		return err
	}
	defer discord.Close()
	ctx, cancel := context.WithTimeoutCause(ctx, b.warmUp+b.duration+b.play+b.wait+patience, errors.New("the bot has stalled"))
	defer cancel()
	database, remove, err := b.newDatabase(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, remove()) }()

	a := &arena{contestant: c, discord: discord, dir: b.scratch, database: database, stop: func(os.Signal) {}}
	ctx, a.fail = context.WithCancelCause(ctx)
	if err = a.launch(ctx); err == nil {
		err = play(ctx, a)
	}
	if b.profile != "" {
		a.stop(os.Interrupt) // That writes the profile.
	}
	a.stop(os.Kill) // A gentle stop would wait for boards that nobody will look at.

	if violations := a.discord.Violations(); len(violations) > 0 {
		err = errors.Join(err, fmt.Errorf("the bot broke Discord's rules: %v", violations[0]))
	}
	if err != nil {
		const shown = 2000
		log := a.log.Bytes()
		return fmt.Errorf("%w\nThe end of its log:\n%s", err, log[max(0, len(log)-shown):])
	}
	return nil
}

// newDatabase returns the location of an empty one.
func (b *bench) newDatabase(ctx context.Context) (location string, remove func() error, err error) {
	if b.postgres != "" {
		return testdb.Schema(ctx, b.postgres)
	}
	location = filepath.Join(b.scratch, rand.Text()+".db")
	return location, func() error { return os.RemoveAll(location) }, nil
}

// launch starts a process, and returns when it can be played with.
func (a *arena) launch(ctx context.Context) error {
	if err := a.discord.Wait(ctx, func() bool { return !a.discord.Ready() }); err != nil {
		return err
	}
	cmd := exec.Command(a.command[0], a.command[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.SysProcAttr = a.dir, a.environment(), &a.log, dieWithParent()
	output, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	a.launched = time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	a.pid = cmd.Process.Pid
	if a.announces {
		go a.relayAnnouncements(output)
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
	if err := a.discord.WaitCommands(ctx); err != nil {
		return err
	}
	return a.discord.WaitReady(ctx)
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

func (a *arena) newServer() *localdiscord.Guild {
	a.servers++
	return a.discord.Guild(fmt.Sprint("server ", a.servers))
}

// newGame opens a channel, with a player of its own.
func (a *arena) newGame(server *localdiscord.Guild) game {
	channel := server.Channel(rand.Text()[:8])
	a.listening.Store(channel.ID.String(), make(chan struct{}, 1))
	return game{channel.As(a.discord.User("player " + channel.Name))}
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
func (a *arena) relayAnnouncements(output io.Reader) {
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if signals, ok := a.listening.Load(lines.Text()); ok {
			signals.(chan struct{}) <- struct{}{}
		}
	}
}

func await[T any](ctx context.Context, event <-chan T) error {
	select {
	case <-event:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func sleepUntil(ctx context.Context, t time.Time) error { return await(ctx, time.After(time.Until(t))) }
