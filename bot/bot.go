// Package bot connects Parlor's games and storage to Discord.
//
// It is only wiring. An event becomes a request (internal/request), finds its route
// (internal/command), waits for its channel's turn (internal/queue), is played and
// saved (internal/play), and only then is shown (internal/paint).
package bot

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/gateway"
	"parlor/bot/internal/jobs"
	"parlor/bot/internal/queue"
)

// stopGrace is how long a stopping bot waits for its moves and boards. Boards
// that it leaves behind are painted at the next start.
const stopGrace = 10 * time.Second

// A Bot plays Parlor's games on Discord.
type Bot struct {
	config   Config
	log      *slog.Logger
	clock    *discord.Clock
	group    *queue.Group
	channels *queue.Channels
	// standingBy is set while another process holds the shards.
	standingBy atomic.Bool

	// These are set before connected is closed.
	client    *discord.Client
	app       discord.Application
	gateway   *gateway.Gateway
	events    events
	chores    []*jobs.Chore
	connected chan struct{}
}

// New returns a bot that is ready to Run.
func New(config Config) *Bot {
	config = config.withDefaults()
	group := queue.NewGroup(config.Log)
	return &Bot{config: config, log: config.Log, clock: config.clock, group: group, channels: queue.NewChannels(group), connected: make(chan struct{})}
}

// Run registers the commands, connects and plays until ctx ends; it then
// finishes the moves under way and returns nil. It waits out an outage, and
// returns an error only for what needs a person, such as a refused token. It may
// be called once.
func (b *Bot) Run(ctx context.Context) (err error) {
	if b.client, err = b.config.newClient(); err != nil {
		return err
	}
	defer b.client.Close()
	defer b.group.Stop(stopGrace)
	// The commands are worded while Discord is asked for the application.
	specs := sync.OnceValue(declared().Specs)
	go specs()
	if err := b.connect(ctx); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	running, ctx := errgroup.WithContext(ctx)
	b.wire()
	close(b.connected)

	registering, registered := context.WithTimeout(ctx, registerWait)
	running.Go(func() error { return b.register(ctx, specs(), registered) })
	running.Go(func() error { <-registering.Done(); return b.gateway.Run(ctx) })
	running.Go(func() error {
		select {
		case err := <-b.config.Store.Failed():
			return err
		case <-ctx.Done():
			return nil
		}
	})
	running.Go(func() error {
		// Only the answer's date is wanted, and a call that fails is made again.
		b.clock.Follow(ctx, func() { _, _ = b.client.GatewayInfo(ctx) })
		return nil
	})
	for _, chore := range b.chores {
		running.Go(func() error { chore.Repeat(ctx, b.log); return nil })
	}
	return running.Wait()
}

// Settle does whatever is due, and returns once every event received so far has
// been played and shown.
func (b *Bot) Settle(ctx context.Context) error {
	select {
	case <-b.connected:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer b.events.painter.Hurry()()
	var failures []error
	for _, chore := range b.chores {
		failures = append(failures, b.group.Wait(ctx), chore.Once(ctx))
	}
	return errors.Join(append(failures, b.group.Wait(ctx))...)
}

// Now returns Discord's time. Until Discord has been reached, it returns the host's,
// which is not known to be right.
func (b *Bot) Now() (now time.Time, known bool) {
	known = b.clock.Known()
	return b.clock.Now(), known
}

// Status is a bot's state at one moment.
type Status struct {
	// Queued counts the requests that wait for their channel's turn.
	Queued int
	// Working counts the turns, paints and answers under way.
	Working int
	// Shards tells, for each shard of this process, whether it is connected. It
	// is empty while the bot is starting.
	Shards map[int]bool
	// Servers counts those on these shards.
	Servers int
	// StandingBy tells that the bot will connect once another process lets go of its shards.
	StandingBy bool
}

// Status returns the bot's state.
func (b *Bot) Status() Status {
	status := Status{Queued: b.channels.Waiting(), Working: b.group.Running(), Shards: map[int]bool{}, StandingBy: b.standingBy.Load()}
	select {
	case <-b.connected:
		status.Servers = b.gateway.Servers()
		for _, shard := range b.gateway.Shards() {
			status.Shards[shard.ID] = shard.Up
		}
	default:
	}
	return status
}
