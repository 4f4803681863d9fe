package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"parlor/bot/internal/discord"
)

// registerWait is how long the gateway waits for the commands to be registered.
// Discord allows that only a few times a minute, and games must go on meanwhile.
const registerWait = 5 * time.Second

// register tells Discord the commands, and calls tried after the first try. If
// Discord will not take them, those of the last start may still work, so the bot
// plays on and tries again. Only a wrong server's id stops it.
func (b *Bot) register(ctx context.Context, specs []discord.CommandSpec, tried func()) error {
	defer tried()
	pauses := backoff.ExponentialBackOff{InitialInterval: time.Second, Multiplier: 4, MaxInterval: time.Hour}
	for {
		err := discord.Retry(ctx, b.log, "register the commands", func() error { return b.client.Register(ctx, b.config.GuildID, specs) })
		switch {
		case err == nil, ctx.Err() != nil:
			return nil
		case b.config.GuildID != 0 && (errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrChannelGone)):
			return fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: check the id, or invite the bot with %s", inviteLink(b.app))
		}
		pause := pauses.NextBackOff()
		b.log.Error("the commands were not registered", "retry_in", pause, "error", err)
		tried()
		if discord.Sleep(ctx, pause) == nil {
			// The install settings may have changed. If Discord is away, the next try says so.
			_, _ = b.client.Application(ctx)
		}
	}
}
