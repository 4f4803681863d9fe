package bot

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

// The handlers in this file run on a shard's reading goroutine. They decide, from
// memory alone, whether an event concerns the bot, and queue it if it does.

func (b *Bot) onInteraction(e *discordgo.InteractionCreate, raw json.RawMessage) {
	in := discord.ReadInteraction(e, raw)
	if in == nil {
		b.log.Warn("dropped an interaction that cannot be read")
		return
	}
	if b.replayed(in.ID) || b.work.count() >= 2*maxWork {
		return
	}
	r := b.newRequest(in.Guild, in.Channel)
	r.event, r.user, r.in, r.answer = in.ID, in.User, in, newAnswer(b.client, b.work, in)

	switch {
	case in.Kind == discord.Autocomplete:
		r.submit(route{handle: (*request).suggest})
	case !b.throttle.allow(in.User.ID):
		r.turnAway("throttled", "You're going too fast. Wait a second, then try again.")
	case in.Kind == discord.Command:
		r.submit(commandRoute(in.Name))
	default:
		r.submit(r.controlRoute())
	}
}

func (b *Bot) onMessage(e *discordgo.MessageCreate) {
	chat := discord.ReadChat(e)
	if chat == nil {
		return
	}
	b.chatter.note(chat.Channel, chat.ID)
	if chat.Author.Bot {
		return
	}
	text, mentioned := b.withoutMention(chat.Text)
	// Discord does not say whose message a deleted one was.
	toBot := chat.ReplyTo != 0 && (chat.ReplyToAuthor == b.app.BotID || chat.ReplyToAuthor == 0)
	bare := chat.ReplyTo == 0 && games.IsBareGuess(text)
	overheard := chat.Guild != 0 && !mentioned && chat.ReplyToAuthor != b.app.BotID
	if bare && overheard {
		on := b.overhears.get(chat.Guild)
		bare = on == nil || *on
	}
	if !toBot && !bare || b.replayed(chat.ID) {
		return
	}

	r := b.newRequest(chat.Guild, chat.Channel)
	r.event, r.user, r.overheard = chat.ID, chat.Author, overheard
	switch {
	case !b.throttle.allow(chat.Author.ID):
		r.turnAway("throttled", "")
	case toBot:
		r.submit(inTurn(func(r *request, ctx context.Context) error { return r.reply(ctx, chat.ReplyTo, text) }))
	default:
		r.submit(inTurn(func(r *request, ctx context.Context) error { return r.bareGuess(ctx, text) }))
	}
}

func (b *Bot) onChannelGone(guild, channel id) {
	b.newRequest(guild, channel).submit(inTurn((*request).clearChannel))
}

func (b *Bot) onGuildGone(guild id) {
	b.newRequest(guild, 0).submit(route{handle: func(r *request, ctx context.Context) error {
		return r.store.Removed(ctx, guild, r.now)
	}})
}

func (b *Bot) replayed(event id) bool { return b.seen.change(event, func(bool) bool { return true }) }

// withoutMention removes a leading mention of the bot.
func (b *Bot) withoutMention(text string) (rest string, mentioned bool) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(text), "<@")
	if ok {
		rest, ok = strings.CutPrefix(strings.TrimPrefix(rest, "!"), strconv.FormatUint(b.app.BotID, 10)+">")
	}
	if !ok {
		return text, false
	}
	return rest, true
}
