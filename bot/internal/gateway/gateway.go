// Package gateway keeps shards connected, and hands their events to [Handlers].
//
// A discordgo Session identifies, sends heartbeats, decodes events and dispatches
// them. This package holds the socket and stands guard around the Session, which
// gets these things wrong:
//
//   - Op 7 can deadlock it, op 9 makes it identify without pause, and it ignores
//     close codes and the resume URL (connection.go, shard.go, identify.go).
//   - It lets a handler's panic end the process (dispatch.go).
//   - It decodes every event in full, zeroes one that holds a component unknown
//     to it, and panics at a null in a server (trim.go).
package gateway

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"parlor/bot/internal/discord"
)

// Handlers receive a shard's events in order, on its reading goroutine, so they
// must not block. A panic in one is logged and goes no further.
type Handlers struct {
	Interaction func(*discord.Interaction)
	Message     func(*discord.Chat)
	// ChannelGone reports a deleted channel or thread.
	ChannelGone func(guild, channel discord.ID)
	// GuildGone reports that the bot was removed from a server, never an outage.
	GuildGone func(guild discord.ID)
}

// Config says which shards to run, and who gets their events.
type Config struct {
	// Info should be fresh: its allowance of identifies is taken as of now.
	Info discord.GatewayInfo
	// Shards is the count over all processes. Zero means as Info advises.
	Shards int
	// ShardIDs are the shards of this process. Empty means all.
	ShardIDs []int
	// MessageContent asks for that privileged intent.
	MessageContent bool
	Handlers       Handlers
	// Now is the clock of [ShardState.Since].
	Now func() time.Time
}

// A Gateway keeps a set of shards connected. It is safe for concurrent use.
type Gateway struct {
	client     *discord.Client
	dialer     websocket.Dialer
	timing     timing
	url        string
	handlers   Handlers
	now        func() time.Time
	intents    discordgo.Intent
	identifies *identifyPacer
	count      int
	ids        []int // ascending
	shards     map[int]*shard
}

// timing holds the waits that tests shorten.
type timing struct {
	reconnect backoff.ExponentialBackOff
	// handshake bounds dialling the gateway, and then the wait for READY or RESUMED.
	handshake time.Duration
	// shortGap is the longest resumed gap that does not count as downtime.
	shortGap time.Duration
}

// ShardState is a shard's health.
type ShardState struct {
	ID int
	Up bool
	// Since is when the shard last came up. A gap that was resumed within ten seconds
	// does not count.
	Since time.Time
}

// New prepares the shards. [Gateway.Run] connects them.
func New(client *discord.Client, config Config) *Gateway {
	g := &Gateway{
		client: client,
		dialer: websocket.Dialer{Proxy: http.ProxyFromEnvironment, ReadBufferSize: bufferBytes},
		timing: timing{
			reconnect: discord.Pauses(100*time.Millisecond, time.Minute),
			handshake: 30 * time.Second,
			shortGap:  10 * time.Second,
		},
		url:      config.Info.URL,
		handlers: config.Handlers,
		now:      config.Now,
		intents:  discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages,
		count:    max(cmp.Or(config.Shards, config.Info.Shards), 1),
		shards:   map[int]*shard{},
	}
	if config.MessageContent {
		g.intents |= discordgo.IntentMessageContent
	}
	for _, id := range config.ShardIDs {
		g.shards[id] = newShard(g, id)
	}
	if len(config.ShardIDs) == 0 {
		for id := range g.count {
			g.shards[id] = newShard(g, id)
		}
	}
	g.ids = slices.Sorted(maps.Keys(g.shards))
	g.identifies = newIdentifyPacer(config.Info, g.ids, identifyGap)
	return g
}

// Run keeps the shards connected until ctx ends, and then returns nil. It
// returns an error only when reconnecting cannot help, as with a revoked token.
// No handler runs after it returns. It may be called once.
func (g *Gateway) Run(ctx context.Context) error {
	for _, id := range g.ids {
		if id < 0 || id >= g.count {
			return fmt.Errorf("there is no shard %d among %d: use ids from 0 to %d", id, g.count, g.count-1)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, s := range g.shards {
		group.Go(func() error { return s.run(ctx) })
	}
	group.Go(func() error {
		select {
		case <-g.client.Revoked():
			return errRevoked
		case <-ctx.Done():
			return nil
		}
	})
	return group.Wait()
}

// shardOf returns nil for a server of another process. DMs belong to shard zero.
func (g *Gateway) shardOf(guild discord.ID) *shard {
	return g.shards[int((guild>>22)%discord.ID(g.count))]
}

// Serves reports whether the server's events come to this process.
func (g *Gateway) Serves(guild discord.ID) bool { return g.shardOf(guild) != nil }

// Shard returns the state of a server's shard. That of another process is never up.
func (g *Gateway) Shard(guild discord.ID) ShardState {
	if s := g.shardOf(guild); s != nil {
		return s.currentState()
	}
	return ShardState{}
}

// Member reports whether the bot is in the server, be it available or not. That
// is known only while the server's shard is up.
func (g *Gateway) Member(guild discord.ID) (member, known bool) {
	s := g.shardOf(guild)
	if s == nil {
		return false, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state.Up && s.guilds[guild], s.state.Up
}

// Servers counts those that the bot is in, on this process's shards.
func (g *Gateway) Servers() (count int) {
	for _, s := range g.shards {
		s.mu.Lock()
		count += len(s.guilds)
		s.mu.Unlock()
	}
	return count
}

// Count returns the number of shards in all processes.
func (g *Gateway) Count() int { return g.count }

// Shards returns the state of this process's shards, by ascending id.
func (g *Gateway) Shards() []ShardState {
	states := make([]ShardState, len(g.ids))
	for n, id := range g.ids {
		states[n] = g.shards[id].currentState()
	}
	return states
}
