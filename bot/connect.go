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

const (
	tokenFix    = "copy a new one from the Bot page of the developer portal (Reset Token) into DISCORD_TOKEN"
	endpointFix = "clear Interactions Endpoint URL on the General Information page of the developer portal"
)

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
		return errors.New("the token was refused by Discord: " + tokenFix)
	}
	if err != nil {
		return err
	}
	b.logInstalls()
	if b.app.InteractionsURL != "" {
		b.log.Warn("commands will not reach the bot: " + endpointFix)
	}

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

// claim reserves the shards, waiting while the database is away.
func (b *Bot) claim(ctx context.Context, shards []int) error {
	for {
		err := b.config.Store.ClaimShards(ctx, b.gateway.Count(), shards)
		if !errors.Is(err, storage.ErrUnavailable) {
			return err
		}
		b.log.Warn("waiting for the database", "error", err)
		if err := discord.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}
