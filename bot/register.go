package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"

	"parlor/bot/internal/discord"
)

// registerWait is how long the gateway waits for the commands to be registered.
// Discord allows that only a few times a minute, and games must go on meanwhile.
const registerWait = 5 * time.Second

// everywhere stands for no server, where commands are registered for all.
const everywhere = 0

// fewServers is how many servers are searched, at each start, for commands left there.
const fewServers = 10

// register tells Discord the commands, and calls tried after the first try. If
// Discord will not take them, those of the last start may still work, so the bot
// plays on and tries again. Only a wrong server's id stops it.
func (b *Bot) register(ctx context.Context, specs []discord.CommandSpec, tried func()) error {
	defer tried()
	pauses := backoff.ExponentialBackOff{InitialInterval: time.Second, Multiplier: 4, MaxInterval: time.Hour}
	for pending := specs; ; {
		err := discord.Retry(ctx, b.log, "register the commands", func() error { return b.client.Register(ctx, b.config.GuildID, specs) })
		switch {
		case ctx.Err() != nil:
			return nil
		case err == nil:
			if err := b.removeDoubles(ctx, specs); err != nil && ctx.Err() == nil {
				b.log.Warn("commands from another DISCORD_GUILD_ID may still show", "error", err)
			}
			return nil
		case b.config.GuildID != 0 && (errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone)):
			return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: check the id, or invite the bot with %s", inviteLink(b.app))
		}
		pause := pauses.NextBackOff()
		b.log.Error("the commands were not registered together", "retry_in", pause, "error", err)
		if errors.Is(err, discord.ErrRejected) {
			pending = b.registerEach(ctx, pending)
		}
		tried()
		if discord.Sleep(ctx, pause) == nil {
			// The install settings may have changed. If Discord is away, the next try says so.
			_, _ = b.client.Application(ctx)
		}
	}
}

// registerEach returns the commands that Discord refuses. It refuses a whole list for
// the sake of one, so they go one at a time, which also keeps that one's older version.
func (b *Bot) registerEach(ctx context.Context, specs []discord.CommandSpec) (refused []discord.CommandSpec) {
	for _, spec := range specs {
		err := discord.Retry(ctx, b.log, "register a command", func() error { return b.client.RegisterOne(ctx, b.config.GuildID, spec) })
		if err != nil && ctx.Err() == nil {
			b.log.Error("a command was not registered", "command", "/"+spec.Name, "error", err)
			refused = append(refused, spec)
		}
	}
	// Reading them back makes them clickable in messages. They work without that too.
	_, _, _ = b.client.Registered(ctx, b.config.GuildID, nil)
	return refused
}

// removeDoubles removes the commands that were registered before DISCORD_GUILD_ID was
// set or removed, which a server would show twice. It takes none from a server that
// would be left without.
func (b *Bot) removeDoubles(ctx context.Context, specs []discord.CommandSpec) error {
	scopes, err := b.client.Servers(ctx, fewServers+1)
	switch own := b.config.GuildID; {
	case err != nil:
		return err
	case own != 0 && slices.Equal(scopes, []discord.ID{own}):
		scopes = []discord.ID{everywhere}
	case own != 0, len(scopes) > fewServers:
		return nil
	}
	for _, scope := range scopes {
		removed, err := b.client.Unregister(ctx, scope, specs)
		if removed {
			b.log.Info("removed the commands of an earlier start, which would have shown twice", "guild", scope)
		} else if err != nil && !discord.IsRefusal(err) { // The bot may just have left that server.
			return err
		}
	}
	return nil
}
