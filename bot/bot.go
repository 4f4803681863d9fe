// Package bot connects Parlor's games and storage to Discord.
//
// An event becomes a request (events.go), waits for its channel's turn
// (rooms.go), is played and saved (turn.go), and only then is shown (painter.go).
package bot

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/gateway"
	"parlor/storage"
)

type id = discord.ID

// stopGrace is how long a stopping bot waits for its moves and boards. Boards
// that it leaves behind are painted at the next start.
const stopGrace = 10 * time.Second

// registerWait is how long the gateway waits for the commands to be registered.
// Discord allows that only a few times a minute, and games must go on meanwhile.
const registerWait = 5 * time.Second

// Config is what a Bot needs. Only Token and Store are required.
type Config struct {
	// Token is the bot's token, without "Bot ".
	Token string
	Store *storage.Store
	// APIURL replaces Discord's REST API, for a proxy or a test server.
	APIURL string
	// GuildID, if set, registers the commands in that one server.
	GuildID uint64
	// GlobalRate is the requests a second that Discord allows; zero means 50.
	GlobalRate float64
	// UserRate is the actions a second allowed to one player; zero is no limit.
	UserRate float64
	// Shards is the number of shards in all processes; zero takes Discord's
	// advice. ShardIDs are those of this process; none means all.
	Shards   int
	ShardIDs []int

	Log *slog.Logger
	// Now and Random replace the clock and the randomness. They must be safe for
	// concurrent use.
	Now    func() time.Time
	Random rand.Source

	// OnRequest is told how each request ended ("ok", "refused", "busy",
	// "throttled" or "failed"), and how long it took to get that far.
	OnRequest func(outcome string, took time.Duration)
	// OnResponse is told the status of each REST call, or 0 for a network error.
	OnResponse func(status int)
}

func (c Config) withDefaults() Config {
	const discordGlobalRate = 50
	if c.GlobalRate == 0 {
		c.GlobalRate = discordGlobalRate
	}
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Random == nil {
		c.Random = systemRandom{}
	}
	if c.OnRequest == nil {
		c.OnRequest = func(string, time.Duration) {}
	}
	return c
}

func (c Config) newClient() (*discord.Client, error) {
	return discord.NewClient(discord.Config{Token: c.Token, APIURL: c.APIURL, GlobalRate: c.GlobalRate, Log: c.Log, OnResponse: c.OnResponse})
}

// systemRandom is the runtime's generator, whose output cannot be predicted.
type systemRandom struct{}

func (systemRandom) Uint64() uint64 { return rand.Uint64() }

// A Bot plays Parlor's games on Discord.
type Bot struct {
	config Config
	log    *slog.Logger
	store  *storage.Store
	random *rand.Rand

	work     *work
	rooms    *rooms
	studio   *studio
	chatter  *chatter
	throttle *throttle
	// seen holds the latest events, so that a replayed one is not even answered.
	seen *recent[id, bool]
	// overhears tells, for the servers where that is known, whether bare letters
	// in chat are guesses. It spares the disk a read for each one that is not.
	overhears *recent[id, *bool]
	// lastFault is when a move last failed to be saved, in Unix nanoseconds.
	lastFault atomic.Int64

	// These are set before connected is closed.
	client    *discord.Client
	app       discord.Application
	gateway   *gateway.Gateway
	chores    []*chore
	connected chan struct{}
}

// New returns a bot that is ready to Run.
func New(config Config) *Bot {
	config = config.withDefaults()
	b := &Bot{
		config:    config,
		log:       config.Log,
		store:     config.Store,
		random:    rand.New(config.Random),
		work:      newWork(config.Log),
		chatter:   newChatter(),
		throttle:  newThrottle(config.UserRate),
		seen:      newRecent[id, bool](),
		overhears: newRecent[id, *bool](),
		connected: make(chan struct{}),
	}
	b.rooms = newRooms(b.work)
	return b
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
	defer b.work.stop(stopGrace)

	if err := b.connect(ctx); err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}
	b.studio = newStudio(b.client, b.store, b.chatter, b.work, b.log)
	b.chores = b.newChores()
	// What the last process left unpainted comes before any new move.
	if err := b.repaint(ctx, true); err != nil && ctx.Err() == nil {
		b.log.Warn("boards will be repainted later", "error", err)
	}
	close(b.connected)

	group, ctx := errgroup.WithContext(ctx)
	registering, registered := context.WithTimeout(ctx, registerWait)
	group.Go(func() error { defer registered(); return b.register(ctx) })
	group.Go(func() error { <-registering.Done(); return b.gateway.Run(ctx) })
	group.Go(func() error {
		select {
		case err := <-b.store.Failed():
			return err
		case <-ctx.Done():
			return nil
		}
	})
	for _, c := range b.chores {
		group.Go(func() error { c.repeat(ctx, b.log); return nil })
	}
	return group.Wait()
}

// Settle does whatever is due, and returns once every event received so far has
// been played and shown.
func (b *Bot) Settle(ctx context.Context) error {
	select {
	case <-b.connected:
	case <-ctx.Done():
		return ctx.Err()
	}
	var failures []error
	for _, c := range b.chores {
		failures = append(failures, b.work.wait(ctx), c.once(ctx))
	}
	return errors.Join(append(failures, b.work.wait(ctx))...)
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
}

// Status returns the bot's state.
func (b *Bot) Status() Status {
	status := Status{Queued: b.rooms.queued(), Working: b.work.count(), Shards: map[int]bool{}}
	select {
	case <-b.connected:
		for _, shard := range b.gateway.Shards() {
			status.Shards[shard.ID] = shard.Up
		}
	default:
	}
	return status
}
