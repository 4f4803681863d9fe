package main

import (
	"context"
	"fmt"
	"time"

	"parlor/cmd/internal/localdiscord"
)

const (
	shardCount = 4
	// serversPerShard is the most that Discord allows.
	serversPerShard = 2500
	channelsEach    = 10
)

// A fleet is how one process fared with many servers.
type fleet struct {
	startUp  time.Duration
	used     usage
	answered int
}

// shards connects to many servers, and makes a move on each shard.
func (b *bench) shards(ctx context.Context) error {
	all, err := interleave(ctx, b, trial[fleet]{parlorName, b.measureFleet})
	if err != nil {
		return err
	}
	printTable(b.out, fmt.Sprintf("%d servers of %d channels, on %d shards that may connect at once", b.servers, channelsEach, shardCount), all,
		figure[fleet]{"time until ready, ms", 0, func(f fleet) float64 { return millis(f.startUp) }},
		figure[fleet]{peakFigure.title, 0, func(f fleet) float64 { return f.used.peakMB }},
		figure[fleet]{ownFigure.title, 0, func(f fleet) float64 { return f.used.ownMB }},
		figure[fleet]{"shards on which a move was played", 0, func(f fleet) float64 { return float64(f.answered) }},
	)
	return nil
}

func (b *bench) measureFleet(ctx context.Context) (result fleet, err error) {
	discord, _, err := openDiscord(localdiscord.Options{Shards: shardCount, MaxConcurrency: 16, IdentifyInterval: 5 * time.Second}, 0)
	if err != nil {
		return result, err
	}
	defer discord.Close()
	samples := spreadServers(discord, b.servers)
	err = b.withDatabase(ctx, func(database string) error {
		return b.host(ctx, b.parlor, discord, database, func(ctx context.Context, a *arena) (err error) {
			for shard, guild := range samples {
				p := a.newPlayer(guild)
				if err = p.start(ctx); err == nil {
					_, err = p.move(ctx)
				}
				if err != nil {
					return fmt.Errorf("shard %d: %w", shard, err)
				}
				result.answered++
			}
			result.startUp = a.startUp
			result.used, err = readUsage(a.pid)
			return err
		})
	})
	return result, err
}

// spreadServers gives the shards equal shares, since chance would put one over
// Discord's limit. It returns a server of each.
func spreadServers(discord *localdiscord.Server, servers int) (samples [shardCount]*localdiscord.Guild) {
	var room [shardCount]int
	for i := range servers {
		room[i%shardCount]++
	}
	for i := 0; room != [shardCount]int{}; i++ {
		guild := discord.Guild(fmt.Sprint("server ", i))
		shard := guild.Shard(shardCount)
		if room[shard] == 0 {
			guild.RemoveBot()
			continue
		}
		room[shard]--
		samples[shard] = guild
		for channel := range channelsEach {
			guild.Channel(fmt.Sprint("channel-", channel))
		}
	}
	return samples
}
