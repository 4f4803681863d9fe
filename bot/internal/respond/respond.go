// Package respond answers interactions within Discord's rules: one callback, due
// in three seconds, and after it only edits and follow-ups.
package respond

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/queue"
	"parlor/games/screen"
	"parlor/games/text"
)

// deferAfter leaves half of Discord's three seconds for the network.
const deferAfter = 1500 * time.Millisecond

// API is the calls that answer interactions. *discord.Client is one.
type API interface {
	Answer(context.Context, *discord.Interaction, screen.Screen) (discord.ID, error)
	Original(context.Context, *discord.Interaction) (discord.ID, error)
	Update(context.Context, *discord.Interaction, screen.Screen) error
	Defer(context.Context, *discord.Interaction) error
	ShowPlaceholder(context.Context, *discord.Interaction) error
	EditOriginal(context.Context, *discord.Interaction, screen.Screen) error
	EditFollowUp(context.Context, *discord.Interaction, discord.ID, screen.Screen) error
	FollowUp(context.Context, *discord.Interaction, screen.Screen) (discord.ID, error)
	OpenModal(context.Context, *discord.Interaction, screen.Form) error
	Suggest(context.Context, *discord.Interaction, []*discordgo.ApplicationCommandOptionChoice) error
}

// Config is what all responders share.
type Config struct {
	API   API
	Group *queue.Group
	// Edits keeps the changes to each message in order.
	Edits *queue.Channels
	Log   *slog.Logger
	// DeferAfter is how long an interaction may go unanswered. Zero suits Discord.
	DeferAfter time.Duration
}

type state int

const (
	unanswered state = iota
	// thinking means that a private placeholder waits to be filled.
	thinking
	answered
)

// A Responder is the bot's side of one interaction. It defers by itself when the
// callback is about to be late, and then gets the same messages through by other
// calls. It is safe for concurrent use.
type Responder struct {
	*Config
	in *discord.Interaction
	// language is that of whoever interacted.
	language atomic.Pointer[text.Language]

	timer   *time.Timer
	deferAt time.Time

	// mu is held during each call, so that they reach Discord in order.
	mu    sync.Mutex
	state state
	// editable is the message that the callback made or updated, if it is known.
	editable discord.ID
	// followUp is the latest public message that came after the callback, if any.
	followUp discord.ID
	// expectsMessage tells that the answer will be a new message, as a command's is.
	expectsMessage bool
	// unconfirmed tells that the callback was a new message that may be showing.
	unconfirmed bool
	// after waits for the first message or edit to get through.
	after func(context.Context) error
}

// New starts the clock on an interaction.
func (c *Config) New(in *discord.Interaction, language text.Language) *Responder {
	wait := cmp.Or(c.DeferAfter, deferAfter)
	r := &Responder{Config: c, in: in, expectsMessage: in.Message == 0, deferAt: time.Now().Add(wait)}
	r.SetLanguage(language)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.timer = time.AfterFunc(wait, func() { r.Go(r.Acknowledge) })
	return r
}

// ExpectMessage says that a control will be answered with a private message, and not
// by changing its own. If it has to be deferred, it then gets a placeholder to fill.
// The other way is a follow-up, and a channel has only some thirty of those a minute.
func (r *Responder) ExpectMessage() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.expectsMessage = true
}

// Go makes calls without keeping the caller waiting, and logs their failure.
func (r *Responder) Go(calls func(context.Context) error) {
	r.Group.Go(func(ctx context.Context) { LogUnsent(r.Log, calls(ctx)) })
}

// AfterAnswer makes calls once the interaction has had a message or an edit, so
// that they cannot take the callback from it.
func (r *Responder) AfterAnswer(calls func(context.Context) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.after = calls
}

// noteAnswer returns the error of a call that carried a message. The caller holds mu.
func (r *Responder) noteAnswer(err error) error {
	if after := r.after; err == nil && after != nil {
		r.after = nil
		r.Go(after)
	}
	return err
}

// Source returns the message whose control was used, or zero for a command.
func (r *Responder) Source() discord.ID { return r.in.Message }

// Unanswered reports whether the callback is still to be made.
func (r *Responder) Unanswered() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state == unanswered
}

// claim takes the callback, if it is still to be made. The caller holds mu.
func (r *Responder) claim(next state, editable discord.ID) bool {
	if r.state != unanswered {
		return false
	}
	r.timer.Stop()
	r.state, r.editable = next, editable
	return true
}

// releaseAfter frees the callback again if Discord turned its message down. One
// that got no response may have been taken, and has used up the time anyway.
func (r *Responder) releaseAfter(err error) {
	spent := errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrAcknowledged) ||
		errors.Is(err, discord.ErrForcedPrivate) || mayBeShowing(err)
	if err != nil && !spent {
		r.state, r.editable = unanswered, 0
		// Under testing/synctest, a timer that is already due can crash the race detector.
		r.timer.Reset(max(time.Until(r.deferAt), time.Millisecond))
	}
}

func mayBeShowing(err error) bool {
	return errors.Is(err, discord.ErrUnavailable) || errors.Is(err, discord.ErrSent)
}

// Acknowledge makes the callback, if it is still to be made, with no answer yet.
func (r *Responder) Acknowledge(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.acknowledge(ctx, r.expectsMessage)
}

func (r *Responder) acknowledge(ctx context.Context, placeholder bool) error {
	switch {
	case r.state != unanswered:
		return nil
	case r.in.Kind == discord.Autocomplete: // It cannot wait, so it gets no suggestions.
		r.claim(answered, 0)
		return r.API.Suggest(ctx, r.in, nil)
	case placeholder:
		r.claim(thinking, 0)
		return r.API.ShowPlaceholder(ctx, r.in)
	}
	r.claim(answered, r.Source())
	return r.API.Defer(ctx, r.in)
}

// Send shows a new message, and returns its id if it is public. If its files do not
// go up, the user is told so, and the error is returned too.
func (r *Responder) Send(ctx context.Context, m screen.Screen) (discord.ID, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	message, err := r.send(ctx, m)
	if len(m.Files()) > 0 && err != nil && (r.state == thinking || errors.Is(err, discord.ErrNoEffect)) {
		_, unsent := r.send(ctx, r.withoutFiles(m))
		LogUnsent(r.Log, unsent)
	}
	return message, r.noteAnswer(err)
}

// SendSoon is Send without the wait.
func (r *Responder) SendSoon(m screen.Screen) {
	r.Go(func(ctx context.Context) error { _, err := r.Send(ctx, m); return err })
}

// withoutFiles returns a message's words and controls, with an apology for its files.
func (r *Responder) withoutFiles(m screen.Screen) screen.Screen {
	apology := screen.Private(r.Say(text.New("answer.no_file")) + "\n\n" + m.Text())
	apology.Rows = m.Rows
	return apology
}

func (r *Responder) send(ctx context.Context, m screen.Screen) (discord.ID, error) {
	if len(m.Files()) > 0 {
		// The callback's three seconds include the upload.
		if err := r.acknowledge(ctx, true); err != nil && !mayBeShowing(err) {
			return 0, err
		}
	}
	if r.claim(answered, 0) {
		message, err := r.API.Answer(ctx, r.in, m)
		r.editable, r.unconfirmed = message, mayBeShowing(err)
		r.releaseAfter(err)
		return message, err
	}
	if r.state == thinking {
		filling := m
		if !m.Private {
			// The placeholder stays private, so a public message has to follow it.
			filling = screen.New(r.Say(text.New("answer.follows")))
		}
		if err := r.API.EditOriginal(ctx, r.in, filling); err != nil {
			return 0, err
		}
		if r.state = answered; m.Private {
			return 0, nil
		}
	}
	message, err := r.API.FollowUp(ctx, r.in, m)
	if message != 0 && !m.Private {
		r.followUp = message
	}
	return message, err
}

// Confirm looks for the message of a Send whose outcome is unknown. It returns
// zero if there is none to be found.
func (r *Responder) Confirm(ctx context.Context) (discord.ID, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.unconfirmed {
		return 0, nil
	}
	message, err := r.API.Original(ctx, r.in)
	if errors.Is(err, discord.ErrUnavailable) {
		return 0, err
	}
	r.editable = message
	return message, ctx.Err()
}

// Edit replaces the message whose control was used, or the one that Send made. For
// one that is out of reach it returns discord.ErrAcknowledged. It is outside the
// global rate limit.
func (r *Responder) Edit(ctx context.Context, message discord.ID, m screen.Screen) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case message == r.Source() && r.claim(answered, message):
		err := r.API.Update(ctx, r.in, m)
		r.releaseAfter(err)
		return r.noteAnswer(err)
	case message == r.editable:
		return r.API.EditOriginal(ctx, r.in, m)
	case message == r.followUp:
		return r.API.EditFollowUp(ctx, r.in, message, m)
	}
	return discord.ErrAcknowledged
}

// Replace is Edit for the message whose control was used, without the wait. Two
// replacements of one message arrive in the order in which they were asked for.
func (r *Responder) Replace(m screen.Screen) {
	// If the queue is full, the timer acknowledges the click.
	r.Edits.Add(r.Source(), func(ctx context.Context) {
		hasFiles := len(m.Files()) > 0
		if hasFiles { // The callback's three seconds would include the upload.
			LogUnsent(r.Log, r.Acknowledge(ctx))
		}
		err := r.Edit(ctx, r.Source(), m)
		if errors.Is(err, discord.ErrAcknowledged) {
			err = r.Finish(ctx, m.Text()) // A placeholder has put that message out of reach.
		} else if err != nil && hasFiles {
			err = errors.Join(err, r.Edit(ctx, r.Source(), r.withoutFiles(m)))
		}
		LogUnsent(r.Log, err)
	})
}

// Finish ends an interaction that may have had no answer yet: a control is
// acknowledged, and a command or a placeholder gets a private receipt.
func (r *Responder) Finish(ctx context.Context, receipt string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.Source() != 0 && r.state != thinking:
		return r.acknowledge(ctx, false)
	case r.state == answered:
		return nil
	case receipt == "":
		receipt = r.Say(text.New("answer.done"))
	}
	_, err := r.send(ctx, screen.Private(receipt))
	return r.noteAnswer(err)
}

// OpenForm opens a form, which only the callback can do. If it is too late for
// that, it says so.
func (r *Responder) OpenForm(ctx context.Context, form screen.Form) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.claim(answered, 0) {
		return r.API.OpenModal(ctx, r.in, form)
	}
	_, err := r.send(ctx, screen.Private(r.Say(text.New("answer.form_late"))))
	return err
}

// Suggest answers an autocomplete, unless it is too late.
func (r *Responder) Suggest(ctx context.Context, choices []*discordgo.ApplicationCommandOptionChoice) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.claim(answered, 0) {
		return nil
	}
	return r.API.Suggest(ctx, r.in, choices)
}

// LogUnsent notes a message that did not get through and will not be tried again.
func LogUnsent(log *slog.Logger, err error) {
	switch {
	case errors.Is(err, discord.ErrForcedPrivate): // It did get through, to its user.
	case errors.Is(err, discord.ErrRejected):
		log.Error("Discord rejected a message", "error", err)
	case err != nil:
		log.Warn("a message was not sent", "error", err)
	}
}

// SetLanguage corrects the user's language, once their preferences are known.
func (r *Responder) SetLanguage(l text.Language) { r.language.Store(&l) }

// Say words a message for the user.
func (r *Responder) Say(m text.Message) string { return r.language.Load().Say(m) }
