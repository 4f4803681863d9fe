package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

const (
	// maxWork is how many jobs and queued requests make the bot answer "busy". At
	// twice as many it stops answering.
	maxWork = 10_000
	// maxTries bounds how often a request is played again after a conflict.
	maxTries = 50
)

// A request is one thing that the bot has to do: a command, a control, a form, a
// reply or a timer.
type request struct {
	*Bot
	guild, channel id
	received       time.Time

	// event and user are zero for a timer.
	event id
	user  discord.User
	// in and answer are nil for chat and timers.
	in     *discord.Interaction
	answer *answer
	// overheard marks chat that may not have been meant for the bot.
	overheard bool
	// control is the one that was used, if any.
	control control

	// These are set for each try. room is nil outside a channel's turn.
	room     *room
	now      time.Time
	settings storage.Settings
	// readErr is the first failure of a read that a game asked for.
	readErr error
}

// A handler plays a request. It returns a *games.RefusedError to say no.
type handler func(*request, context.Context) error

// A route says how a request is played.
type route struct {
	handle handler
	// inTurn routes can change a game, so they wait for their channel's turn.
	inTurn bool
	// serverOnly and adminOnly are checked here, whatever Discord lets through.
	serverOnly, adminOnly bool
}

func inTurn(handle handler) route    { return route{handle: handle, inTurn: true} }
func forServer(handle handler) route { return route{handle: handle, serverOnly: true} }
func forAdmin(handle handler) route  { return route{handle: handle, serverOnly: true, adminOnly: true} }

// refusing returns a route that only says no.
func refusing(sentence string) route {
	return route{handle: func(*request, context.Context) error { return refuse("%s", sentence) }}
}

func refuse(format string, args ...any) error {
	return &games.RefusedError{Sentence: fmt.Sprintf(format, args...)}
}

func (b *Bot) newRequest(guild, channel id) *request {
	return &request{Bot: b, guild: guild, channel: channel, received: time.Now()}
}

// submit queues the request without blocking, and reports whether it was taken.
func (r *request) submit(to route) bool {
	taken := r.work.count()+r.rooms.queued() < maxWork
	switch {
	case taken && to.inTurn:
		taken = r.rooms.enter(r.channel, func(ctx context.Context, room *room) {
			r.room = room
			r.run(ctx, to)
		})
	case taken:
		r.work.start(func(ctx context.Context) { r.run(ctx, to) })
	}
	if !taken {
		r.turnAway("busy", "I'm too busy just now, so that didn't count. Please try again.")
	}
	return taken
}

func (r *request) turnAway(outcome, sentence string) {
	r.config.OnRequest(outcome, time.Since(r.received))
	if r.in != nil && r.in.Kind == discord.Autocomplete {
		r.answer.soon(r.answer.acknowledge) // It takes only suggestions.
		return
	}
	r.tell(sentence)
}

func (r *request) run(ctx context.Context, to route) {
	err := storage.ErrConflict
	for try := 0; try < maxTries && errors.Is(err, storage.ErrConflict); try++ {
		err = guard(func() error { return r.try(ctx, to) })
	}

	refusal, refused := errors.AsType[*games.RefusedError](err)
	switch {
	case err == nil:
		r.config.OnRequest("ok", time.Since(r.received))
	case refused:
		r.turnAway("refused", refusal.Sentence)
	case errors.Is(err, storage.ErrReplayed):
		r.turnAway("refused", "That was already done.")
	default:
		sentence := r.fail(err)
		r.turnAway("failed", sentence)
		r.postTrouble(sentence)
	}
}

func (r *request) try(ctx context.Context, to route) (err error) {
	switch {
	case to.serverOnly && r.guild == 0:
		return refuse("That works only in a server.")
	case to.adminOnly && !r.isAdmin():
		return refuse("That needs the Manage Server permission.")
	}
	r.now, r.readErr = r.config.Now(), nil
	r.settings, err = r.store.Settings(ctx, r.guild)
	if errors.Is(err, storage.ErrDamaged) {
		r.log.Error("using the default settings", "guild", r.guild, "error", err)
	} else if err != nil {
		return err
	}
	return to.handle(r, ctx)
}

// fail logs an error, once, and returns what the player is told of it.
func (r *request) fail(err error) string {
	r.log.Error("a request failed", "guild", r.guild, "channel", r.channel, "event", r.event, "error", err)
	if !errors.Is(err, storage.ErrUnavailable) {
		return "Sorry, something went wrong on my side. Please try again."
	}
	r.lastFault.Store(r.config.Now().UnixNano())
	r.studio.behind.Store(true) // The write may have gone through after all.
	return "I can't save anything just now, so that was not saved. Please try again in a moment."
}

// postTrouble speaks up for chat, which has no private answer, when there is not
// even a board to write on. The nonce keeps it to one message a minute.
func (r *request) postTrouble(sentence string) {
	if r.answer != nil || r.event == 0 || r.overheard {
		return
	}
	r.work.start(func(ctx context.Context) {
		_, err := r.client.Post(ctx, inChannel(r.channel, discord.Live, discord.Message{Content: sentence}), nonce(r.channel, uint64(r.now.Unix()/60)))
		logUnsent(r.log, err)
	})
}

// send answers the request with a message, without waiting for Discord.
func (r *request) send(m discord.Message) {
	if r.answer != nil {
		r.answer.soon(func(ctx context.Context) error { _, err := r.answer.send(ctx, m); return err })
	}
}

// replace answers a control by changing the message that holds it.
func (r *request) replace(m discord.Message) {
	r.answer.soon(func(ctx context.Context) error { return r.answer.update(ctx, m) })
}

// tell answers the request privately.
func (r *request) tell(text string) { r.send(discord.Message{Content: text, Private: true}) }

func (r *request) may(permission int64) bool {
	return r.in != nil && r.guild != 0 && r.in.UserPermissions&(permission|discordgo.PermissionAdministrator) != 0
}

func (r *request) isAdmin() bool { return r.may(discordgo.PermissionManageServer) }

func (r *request) option(name string) string { return r.in.Option(name).Value }
