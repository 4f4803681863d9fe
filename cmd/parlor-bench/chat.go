package main

import (
	"context"
	"fmt"

	"parlor/cmd/internal/localdiscord"
)

const (
	// chatPerChannel keeps the board within the history, so that it can be replied to.
	chatPerChannel = 100
	smallTalk      = "has anybody seen the new film yet?"
)

// chatter is the cost of a number of messages.
type chatter struct {
	window
	messages float64
}

// chat measures messages that are no guess, in channels where a game is running
// and the bot may read everything.
func (b *bench) chat(ctx context.Context) error {
	all, err := interleave(ctx, b,
		b.chatTrial("small talk", smallTalk, false),
		b.chatTrial("a lone letter", "k", false),
		b.chatTrial("talk in reply to the board", smallTalk, true),
	)
	if err != nil {
		return err
	}
	printTable(b.out, fmt.Sprintf("Chat that is no guess, %d messages", b.channels*chatPerChannel), all,
		figure[chatter]{"CPU per message, ms", 3, func(c chatter) float64 { return c.botMillis() / c.messages }},
		figure[chatter]{"REST calls in all", 0, chatter.restCalls},
		figure[chatter]{"commits in all", 0, chatter.commits},
	)
	var calls, commits float64
	for _, s := range all {
		for _, c := range s.rounds {
			calls, commits = calls+c.restCalls(), commits+c.commits()
		}
	}
	b.atMost("REST calls for chat", calls, 0)
	b.atMost("commits for chat", commits, 0)
	return nil
}

func (b *bench) chatTrial(name, text string, asReply bool) trial[chatter] {
	return trial[chatter]{name, func(ctx context.Context) (chatter, error) {
		discord, guilds, err := openDiscord(localdiscord.Options{MessageContent: true}, b.channels)
		if err != nil {
			return chatter{}, err
		}
		defer discord.Close()
		result := chatter{messages: float64(len(guilds) * chatPerChannel)}
		err = b.withDatabase(ctx, func(database string) error {
			return b.host(ctx, instrumented(), discord, database, func(ctx context.Context, a *arena) (err error) {
				result.window, err = a.talk(ctx, guilds, text, asReply)
				return err
			})
		})
		return result, err
	}}
}

func (a *arena) talk(ctx context.Context, guilds []*localdiscord.Guild, text string, asReply bool) (w window, err error) {
	players := make([]*player, len(guilds))
	for i, guild := range guilds {
		players[i] = a.newPlayer(guild)
		if err := players[i].start(ctx); err != nil {
			return w, err
		}
	}
	if w.from, err = a.settled(ctx); err != nil {
		return w, err
	}
	for range chatPerChannel {
		for _, p := range players {
			var to *localdiscord.Message
			if asReply {
				to = p.board
			}
			if _, err := p.seat.Reply(to, text, true); err != nil {
				return w, err
			}
		}
		// A bot that fell behind would shed messages, which is cheaper than reading them.
		if w.to, err = a.settled(ctx); err != nil {
			return w, err
		}
	}
	return w, nil
}

// settled reads the meters once the bot has dealt with every event so far.
func (a *arena) settled(ctx context.Context) (reading, error) {
	if err := a.discord.Sync(ctx); err != nil {
		return reading{}, err
	}
	return a.read(settle)
}
