package bot

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"parlor/bot/internal/command"
	"parlor/bot/internal/command/admin"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/gateway"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/place"
	"parlor/bot/internal/play"
	"parlor/bot/internal/request"
	"parlor/bot/internal/respond"
	"parlor/bot/internal/timed/runs"
	"parlor/games/text"
	"parlor/storage"
)

// eventsKept is how many events' ids are remembered.
const eventsKept = 20_000

// events are the gateway's handlers. They run on a shard's reading goroutine,
// so they decide from memory alone whether an event concerns the bot, and queue it.
type events struct {
	store      *storage.Store
	table      *command.Table
	dispatcher *request.Dispatcher
	responders *respond.Config
	painter    *paint.Painter
	play       *play.Service
	schedules  *runs.Runner
	clock      *discord.Clock
	gateway    *gateway.Gateway
	admin      *admin.Admin
	// seen holds the ids of the latest events, so that a replayed one gets no answer.
	seen *lru.Cache[discord.ID, struct{}]
	// A message tells neither its author's locale nor its thread's parent channel, so
	// these remember them from the latest interactions.
	locales *lru.Cache[discord.ID, text.Language]
	parents *lru.Cache[discord.ID, discord.ID]
}

func (e *events) onInteraction(in *discord.Interaction) {
	if e.isReplay(in.ID) || e.dispatcher.Overwhelmed() {
		return
	}
	e.clock.NoteEvent(in.ID)
	r := request.New(place.OfInteraction(in, e.isMember(in.Guild)))
	r.Locale = text.ForLocale(in.Locale)
	r.Event, r.User, r.Interaction, r.Responder = in.ID, in.User, in, e.responders.New(in, r.Locale)
	if in.Context == discord.InBotDM {
		e.locales.Add(in.User.ID, r.Locale)
	}
	if in.Parent != 0 {
		e.parents.Add(in.Channel, in.Parent)
	}
	e.admin.OfferBotUser(r)
	e.dispatcher.Submit(r, e.table.Route(r))
}

// isReplay notes an event, and reports whether it has come before.
func (e *events) isReplay(event discord.ID) bool {
	seen, _ := e.seen.ContainsOrAdd(event, struct{}{})
	return seen
}

// isMember reports whether the bot user is in a server. An interaction from a server
// whose shard is in another process comes here only if the bot user is not in it.
func (e *events) isMember(guild discord.ID) bool {
	member, known := e.gateway.Member(guild)
	return member || !known && e.gateway.Serves(guild)
}

func (e *events) onMessage(chat *discord.Chat) {
	e.clock.NoteEvent(chat.ID)
	e.painter.NoteMessage(chat.Channel, chat.ID)
	if r, route := e.play.Chat(chat); r != nil && !e.isReplay(chat.ID) {
		r.Locale, _ = e.locales.Get(chat.Author.ID)
		r.Place.Parent, _ = e.parents.Get(chat.Channel)
		e.dispatcher.Submit(r, route)
	}
}

func (e *events) onChannelGone(guild, channel discord.ID) {
	e.dispatcher.Submit(request.New(place.Of(guild, channel)), e.play.ClearChannel())
	e.dispatcher.Submit(request.New(place.Of(guild, channel)), e.schedules.PauseChannel())
}

func (e *events) onGuildGone(guild discord.ID) {
	e.dispatcher.Submit(request.New(place.Of(guild, 0)), request.ForAnyone(func(ctx context.Context, r *request.Request) error {
		return e.store.Servers.Removed(ctx, guild, r.Now)
	}))
}
