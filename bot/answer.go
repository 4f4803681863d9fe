package bot

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
)

// deferAfter leaves half of Discord's three seconds for the network.
const deferAfter = 1500 * time.Millisecond

// A callbacks answers interactions. *discord.Client is one.
type callbacks interface {
	Answer(context.Context, *discord.Interaction, discord.Message) (id, error)
	Original(context.Context, *discord.Interaction) (id, error)
	Update(context.Context, *discord.Interaction, discord.Message) error
	Defer(context.Context, *discord.Interaction) error
	EditOriginal(context.Context, *discord.Interaction, discord.Message) error
	FollowUp(context.Context, *discord.Interaction, discord.Message) (id, error)
}

type answerState int

const (
	unanswered answerState = iota
	// acknowledged means that the token can edit the message that holds the control.
	acknowledged
	// thinking means that a private placeholder waits to be filled.
	thinking
	answered
)

// An answer is the bot's side of one interaction. Discord takes one callback, in
// three seconds; an answer acknowledges by itself when that is about to be
// missed, and afterwards gets the same messages through by other calls.
type answer struct {
	api   callbacks
	work  *work
	in    *discord.Interaction
	timer *time.Timer
	// due is when the timer acknowledges.
	due time.Time

	// mu is held during each call, so that they reach Discord in order.
	mu    sync.Mutex
	state answerState
	// unconfirmed tells that the callback was a new message that may be showing.
	unconfirmed bool
}

func newAnswer(api callbacks, w *work, in *discord.Interaction) *answer {
	a := &answer{api: api, work: w, in: in, due: time.Now().Add(deferAfter)}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timer = time.AfterFunc(deferAfter, func() { a.soon(a.acknowledge) })
	return a
}

// soon makes calls without keeping the caller waiting.
func (a *answer) soon(calls func(context.Context) error) {
	a.work.start(func(ctx context.Context) { logUnsent(a.work.log, calls(ctx)) })
}

// claim takes the one callback, if it is still to be had. The caller holds mu.
func (a *answer) claim(next answerState) bool {
	if a.state != unanswered {
		return false
	}
	a.timer.Stop()
	a.state = next
	return true
}

// fromMessage reports whether a control, or a form that one opened, was used.
func (a *answer) fromMessage() bool { return a.in.Message != 0 }

// fresh reports whether the one callback is still to be had.
func (a *answer) fresh() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.state == unanswered
}

func (a *answer) acknowledge(ctx context.Context) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	next := thinking
	if a.fromMessage() {
		next = acknowledged
	}
	if !a.claim(next) {
		return nil
	}
	return a.api.Defer(ctx, a.in)
}

// send shows a new message, and returns its id if it is public.
func (a *answer) send(ctx context.Context, m discord.Message) (id, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.sendLocked(ctx, m)
}

func (a *answer) sendLocked(ctx context.Context, m discord.Message) (id, error) {
	if a.claim(answered) {
		message, err := a.api.Answer(ctx, a.in, m)
		a.unconfirmed = errors.Is(err, discord.ErrUnavailable)
		a.reclaimAfter(err)
		return message, err
	}
	if a.state == thinking {
		filling := m
		if !m.Private {
			// The placeholder is private for good, so it can only point at the message.
			filling = discord.Message{Content: "Here it comes."}
		}
		if err := a.api.EditOriginal(ctx, a.in, filling); err != nil {
			return 0, err
		}
		if a.state = answered; m.Private {
			return 0, nil
		}
	}
	return a.api.FollowUp(ctx, a.in, m)
}

// confirm asks what became of a send that could not reach Discord. It returns the
// message, or zero if none is to be found.
func (a *answer) confirm(ctx context.Context) (id, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.unconfirmed {
		return 0, nil
	}
	message, err := a.api.Original(ctx, a.in)
	if errors.Is(err, discord.ErrUnavailable) {
		return 0, err
	}
	return message, ctx.Err()
}

// update replaces the message that holds the control.
func (a *answer) update(ctx context.Context, m discord.Message) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case a.claim(acknowledged):
		err := a.api.Update(ctx, a.in, m)
		a.reclaimAfter(err)
		return err
	case a.state == acknowledged:
		return a.api.EditOriginal(ctx, a.in, m)
	}
	return discord.ErrAcknowledged
}

// reclaimAfter frees the callback again if Discord turned its message down. One
// that went unanswered may have been taken, and has used up the time anyway.
func (a *answer) reclaimAfter(err error) {
	spent := errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrAcknowledged) || errors.Is(err, discord.ErrUnavailable)
	if err != nil && !spent {
		a.state = unanswered
		a.timer.Reset(time.Until(a.due))
	}
}

// finish ends an interaction that may have had no answer yet: a control is
// acknowledged, and a command gets a private receipt.
func (a *answer) finish(ctx context.Context, receipt string) error {
	if a.fromMessage() {
		return a.acknowledge(ctx)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.state == answered {
		return nil
	}
	_, err := a.sendLocked(ctx, discord.Message{Content: receipt, Private: true})
	return err
}

// first makes a call that can only be the callback itself, such as opening a
// form. It reports whether it was in time.
func (a *answer) first(call func() error) (inTime bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.claim(answered) {
		return false, nil
	}
	return true, call()
}

// botMay reports whether the bot has all of some permissions where an
// interaction took place.
func botMay(in *discord.Interaction, permissions int64) bool {
	return in.Guild == 0 || in.BotPermissions&discordgo.PermissionAdministrator != 0 || in.BotPermissions&permissions == permissions
}

// canPost reports whether the bot may send ordinary messages there.
func canPost(in *discord.Interaction) bool {
	if in.Parent != 0 {
		return botMay(in, discordgo.PermissionViewChannel|discordgo.PermissionSendMessagesInThreads)
	}
	return botMay(in, discordgo.PermissionViewChannel|discordgo.PermissionSendMessages)
}

// logUnsent notes a message that did not get through and will not be tried again.
func logUnsent(log *slog.Logger, err error) {
	switch {
	case errors.Is(err, discord.ErrRejected):
		log.Error("Discord rejected a message", "error", err)
	case err != nil:
		log.Warn("a message was not sent", "error", err)
	}
}
