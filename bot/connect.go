package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/gateway"
	"parlor/storage"
)

const (
	tokenFix    = "copy a new one from the Bot page of the developer portal (Reset Token) into DISCORD_TOKEN"
	endpointFix = "clear Interactions Endpoint URL on the General Information page of the developer portal"
)

// The pauses between tries at a registration that Discord has refused.
const firstRegisterPause, longestRegisterPause = time.Second, time.Hour

// connect does all that comes before the gateway, waiting while Discord is down.
func (b *Bot) connect(ctx context.Context) error {
	var info discord.GatewayInfo
	err := discord.Retry(ctx, b.log, "reach Discord", func() (err error) {
		if b.app, err = b.client.Application(ctx); err == nil {
			info, err = b.client.GatewayInfo(ctx)
		}
		return err
	})
	if errors.Is(err, discord.ErrUnauthorized) {
		return errors.New("the token was refused by Discord: " + tokenFix)
	}
	if err != nil {
		return err
	}
	b.logInstalls()
	if b.app.InteractionsURL != "" {
		b.log.Warn("commands will not reach the bot: " + endpointFix)
	}

	shards := max(cmp.Or(b.config.Shards, info.Shards), 1)
	b.shards = shards
	b.gateway = gateway.New(b.client, gateway.Config{
		Info: info, Shards: shards, ShardIDs: b.config.ShardIDs, MessageContent: b.app.MessageContent, Now: b.config.Now,
		Handlers: gateway.Handlers{Interaction: b.events.onInteraction, Message: b.events.onMessage, ChannelGone: b.events.onChannelGone, GuildGone: b.events.onGuildGone},
	})
	var mine []int
	for _, shard := range b.gateway.Shards() {
		mine = append(mine, shard.ID)
	}
	if err := b.claim(ctx, shards, mine); err != nil {
		return err
	}
	b.log.Info("connecting", "bot", b.app.Name, "shards", mine, "of", shards, "database", b.config.Store.String())
	return nil
}

// claim reserves the shards, waiting while the database is away.
func (b *Bot) claim(ctx context.Context, count int, shards []int) error {
	for {
		err := b.config.Store.ClaimShards(ctx, count, shards)
		if !errors.Is(err, storage.ErrUnavailable) {
			return err
		}
		b.log.Warn("waiting for the database", "error", err)
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// register tells Discord the commands, and calls tried after the first try. If
// Discord will not take them, those of the last start may still work, so the bot
// plays on and tries again. Only a wrong server's id stops it.
func (b *Bot) register(ctx context.Context, specs []discord.CommandSpec, tried func()) error {
	defer debug.FreeOSMemory() // An idle bot would keep the pages that held the translations.
	defer tried()
	for pause := firstRegisterPause; ; pause = min(4*pause, longestRegisterPause) {
		err := discord.Retry(ctx, b.log, "register the commands", func() error { return b.client.Register(ctx, b.config.GuildID, specs) })
		switch {
		case err == nil, ctx.Err() != nil:
			return nil
		case b.config.GuildID != 0 && (errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone)):
			return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: check the id, or invite the bot with %s", inviteLink(b.app))
		}
		b.log.Error("the commands were not registered", "retry_in", pause, "error", err)
		tried()
		select {
		case <-time.After(pause):
			// The install settings may have changed. If Discord is away, the next try says so.
			_, _ = b.client.Application(ctx)
		case <-ctx.Done():
			return nil
		}
	}
}
