package bot

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"parlor/bot/internal/discord"
	"parlor/games/screen"
	"parlor/storage"
)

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
	// Now, Elapsed and Random replace the host's clocks and the randomness. They must
	// be safe for concurrent use. The bot keeps Discord's time: Now is only its first
	// guess, and Elapsed, the monotonic time since New, carries it forward. By default
	// Elapsed follows Now.
	Now     func() time.Time
	Elapsed func() time.Duration
	Random  rand.Source

	// DeferAfter is how long the bot works on an answer before it shows "thinking".
	// Zero suits Discord's three seconds.
	DeferAfter time.Duration

	// OnRequest is told how each request ended ("ok", "refused", "busy",
	// "throttled" or "failed"), and how long it took to get that far.
	OnRequest func(outcome string, took time.Duration)
	// OnResponse is told the status of each REST call, or 0 for a network error.
	OnResponse func(status int)
	// OnScreen is told each screen that is about to be sent, from many goroutines.
	OnScreen func(screen.Screen)

	// clock is made from Now and Elapsed, and set by the client.
	clock *discord.Clock
}

func (c Config) withDefaults() Config {
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	start := c.Now()
	if c.Elapsed == nil {
		c.Elapsed = func() time.Duration { return c.Now().Sub(start) }
	}
	c.clock = discord.NewClock(start, c.Elapsed, c.Log)
	if c.Random == nil {
		c.Random = systemRandom{}
	}
	if c.OnRequest == nil {
		c.OnRequest = func(string, time.Duration) {}
	}
	return c
}

func (c Config) newClient() (*discord.Client, error) {
	return discord.NewClient(discord.Config{
		Token: c.Token, APIURL: c.APIURL, GlobalRate: c.GlobalRate, Log: c.Log, Clock: c.clock, OnResponse: c.OnResponse, OnScreen: c.OnScreen,
	})
}

// systemRandom is the runtime's generator, whose output cannot be predicted.
type systemRandom struct{}

func (systemRandom) Uint64() uint64 { return rand.Uint64() }
