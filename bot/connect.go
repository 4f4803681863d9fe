package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/gateway"
	"parlor/storage"
)

// TokenFix says what to do about a token that Discord refuses.
const TokenFix = "click Reset Token on the Bot page of the developer portal, and give the new token to parlor init, or put it in DISCORD_TOKEN"

// takeoverPause is short, because nobody answers players between one process and the next.
const takeoverPause = 100 * time.Millisecond

// connect does all that comes before the gateway, waiting while Discord is down.
// From then on the clock is known.
func (b *Bot) connect(ctx context.Context) error {
	var info discord.GatewayInfo
	err := discord.Retry(ctx, b.log, "reach Discord", func() (err error) {
		if b.app, err = b.client.Application(ctx); err == nil {
			info, err = b.client.GatewayInfo(ctx)
		}
		if err == nil && !b.clock.Known() {
			return fmt.Errorf("%w: its answers do not agree on the time; a proxy must pass on their Date header", discord.ErrUnavailable)
		}
		return err
	})
	if errors.Is(err, discord.ErrUnauthorized) {
		return errors.New("the token was refused by Discord: " + TokenFix)
	}
	if err != nil {
		return err
	}
	b.logInstalls()

	b.gateway = gateway.New(b.client, gateway.Config{
		Info: info, Shards: b.config.Shards, ShardIDs: b.config.ShardIDs, MessageContent: b.app.MessageContent, Now: b.clock.Now,
		Handlers: gateway.Handlers{Interaction: b.events.onInteraction, Message: b.events.onMessage, ChannelGone: b.events.onChannelGone, GuildGone: b.events.onGuildGone},
	})
	var mine []int
	for _, shard := range b.gateway.Shards() {
		mine = append(mine, shard.ID)
	}
	if err := b.claim(ctx, mine); err != nil {
		return err
	}
	b.log.Info("connecting", "bot", b.app.Name, "shards", mine, "of", b.gateway.Count(), "database", b.config.Store.String())
	return nil
}

// claim reserves the shards, waiting while the database is away or another process holds them.
func (b *Bot) claim(ctx context.Context, shards []int) error {
	for {
		err := b.config.Store.ClaimShards(ctx, b.gateway.Count(), shards)
		held, pause := errors.Is(err, storage.ErrInUse), takeoverPause
		switch already := b.standingBy.Swap(held); {
		case held && !already:
			b.log.Warn("standing by until another process stops", "reason", err)
		case errors.Is(err, storage.ErrUnavailable):
			b.log.Warn("waiting for the database", "error", err)
			pause = time.Second
		case !held:
			return err
		}
		if err := discord.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}
