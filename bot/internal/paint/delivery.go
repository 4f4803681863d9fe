package paint

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/respond"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/sessions"
)

const (
	// spareWait is the longest wait for the rate limit that counts as room to spare.
	// Moving a board down costs two calls, so it is done only then.
	spareWait = 25 * time.Millisecond
	// slowPost is the wait for the rate limit beyond which a new board goes into the
	// interaction's answer first.
	slowPost = 150 * time.Millisecond
)

// paint gets a frame onto the screen.
func (b *boardPainter) paint(ctx context.Context, f *Frame) error {
	if err := b.findBoard(ctx, f); err != nil {
		return err
	}
	if b.answeredVersion == f.Session.Version && f.Responder == nil {
		return nil // This state is showing, and a click on it will tell where.
	}
	if f.Clicked != 0 && f.Clicked < b.screen.Board && f.Responder.Edit(ctx, f.Clicked, b.redraw(f, f.Clicked)) == nil {
		b.markRetired(ctx, f.Clicked)
	}

	err := b.deliver(ctx, f)
	if errors.Is(err, discord.ErrMessageGone) {
		// Discord matched the nonce to a deleted message. Retry with a new nonce.
		err = b.deliver(ctx, f)
	}
	if errors.Is(err, discord.ErrBlocked) {
		f.Scene.Discreet, f.Scene.Notice = true, f.Scene.Language.Say(text.New("paint.automod"))
		err = b.deliver(ctx, f)
	}
	if err != nil {
		return err
	}
	b.announce(ctx, f)
	return b.retireStale(ctx, f)
}

// deliver shows the frame by the quickest call, and then moves the board if it must.
func (b *boardPainter) deliver(ctx context.Context, f *Frame) error {
	show := b.update
	switch {
	case b.screen.Board == 0:
		show = b.post
	case f.Place.ByInteractions && f.Clicked != b.screen.Board:
		show = b.updateByInteractions
	}
	if err := show(ctx, f); err != nil || !b.mustMove(f) {
		return err
	}
	respond.LogUnsent(b.Log, f.answer(ctx))
	err := b.postInChannel(ctx, f)
	if b.surelyNotPosted(err) {
		b.provisional = false
		return nil
	}
	return err
}

func (b *boardPainter) mustMove(f *Frame) bool {
	return f.Place.MayPost && (b.maybePosted || b.provisional && !f.Session.Over())
}

// wantsMove reports whether the board would be easier to play further down.
func (b *boardPainter) wantsMove(f *Frame) bool {
	buried := (f.TakesReplies() || f.ByReply) && b.buried(b.channel, b.screen.Board)
	// A game that takes replies is an answer only where it could not be posted.
	unreadable := f.ByReply && !f.TakesReplies() && b.screen.IsAnswer && !f.Place.HearsAllReplies
	return b.mustMove(f) || f.Place.MayPost && (buried || unreadable)
}

// answerFirst answers an interaction that will not carry the board, so that a new
// board ends up below the answer.
func (b *boardPainter) answerFirst(ctx context.Context, f *Frame) {
	if f.answersApart() {
		respond.LogUnsent(b.Log, f.answer(ctx))
	}
}

// update shows the frame on a board that is already up, or on a new one below it.
func (b *boardPainter) update(ctx context.Context, f *Frame) error {
	b.answerFirst(ctx, f)
	if b.wantsMove(f) && b.API.Wait(b.channel, f.Priority) <= spareWait {
		// If it cannot be posted, a buried board is better than none.
		if err := b.postInChannel(ctx, f); !b.surelyNotPosted(err) {
			return err
		}
		b.provisional = false
	}

	former := b.screen.Board
	err := b.replace(ctx, f, former, f.Priority)
	switch {
	case errors.Is(err, discord.ErrArchived):
		return b.post(ctx, f) // A new message reopens the thread.
	case errors.Is(err, discord.ErrForbidden) && f.Responder != nil:
		err = b.postAsAnswer(ctx, f, err)
	case errors.Is(err, discord.ErrMessageGone), errors.Is(err, discord.ErrTooOld):
		err = b.post(ctx, f)
	default:
		return err
	}
	b.markRetired(ctx, former) // It cannot be edited.
	return err
}

// draw returns the newest state. Only a game's first board pings. An edit rings for
// nobody, but a mention that it left out would be gone for those who have not looked yet.
func (b *boardPainter) draw(f *Frame, isAnswer, isFirst bool) screen.Screen {
	b.refresh(f)
	m := f.message(isAnswer)
	if isFirst {
		return WithRolePing(m, f.Session.PingRole)
	}
	m.Pings = nil
	return m
}

// redraw returns what one of the game's messages should show: the board, or a link to it.
func (b *boardPainter) redraw(f *Frame, message discord.ID) screen.Screen {
	if message == b.screen.Board {
		return b.draw(f, b.screen.IsAnswer, len(b.screen.Former) == 0)
	}
	link := screen.New(f.Scene.Language.Say(text.New("paint.moved").With("Link", f.Place.Link(b.screen.Board))))
	if slices.Index(b.screen.Former, message) == 0 {
		return WithRolePing(link, f.Session.PingRole)
	}
	return link
}

// replace redraws a message: by a click on it, by an earlier click's token, or else
// through the channel, which alone counts toward the global limit.
func (b *boardPainter) replace(ctx context.Context, f *Frame, message discord.ID, priority discord.Priority) error {
	if f.Clicked == message {
		err := f.Responder.Edit(ctx, message, b.redraw(f, message))
		if err == nil {
			b.keepToken(f.Responder, message)
		}
		if err == nil || errors.Is(err, discord.ErrBlocked) {
			return err
		}
	}
	if err := b.editByToken(ctx, f, message); err == nil || !f.Place.MayEdit && isWorthRetrying(ctx, err) {
		return err
	}
	if !f.Place.MayEdit {
		return discord.ErrForbidden // Asking anyway would count toward a ban.
	}
	send, err := b.limited(priority, func() screen.Screen { return b.redraw(f, message) })
	if err != nil {
		return err
	}
	return b.API.Edit(ctx, send, message)
}

// post puts up a new board, in the channel or as the interaction's answer,
// whichever suits the game, and as the other if that fails.
func (b *boardPainter) post(ctx context.Context, f *Frame) error {
	switch {
	case f.Responder == nil && f.Place.ByInteractions:
		return nil // If the board did get through, a click on it will tell where.
	case f.Responder == nil:
		return b.postInChannel(ctx, f)
	case !f.Place.MayPost:
		return b.postAsAnswer(ctx, f, discord.ErrForbidden)
	// A late answer would be a follow-up, which cannot safely be tried twice.
	case b.screen.Board == 0 && !b.maybePosted && f.Responder.Unanswered() &&
		(!f.TakesReplies() || b.API.Wait(b.channel, discord.Urgent) > slowPost):
		if err := b.postAsAnswer(ctx, f, discord.ErrExpired); !errors.Is(err, discord.ErrExpired) {
			b.provisional = err == nil && f.TakesReplies()
			return err
		}
	}
	b.answerFirst(ctx, f)
	err := b.postInChannel(ctx, f)
	if b.surelyNotPosted(err) {
		return b.postAsAnswer(ctx, f, err)
	}
	return err
}

// surelyNotPosted reports whether postInChannel failed in a way that leaves room
// for another call. After any doubt only the same post, with its nonce, is safe.
func (b *boardPainter) surelyNotPosted(err error) bool {
	return errors.Is(err, discord.ErrForbidden) ||
		errors.Is(err, discord.ErrUnavailable) && !b.maybePosted
}

func (b *boardPainter) postInChannel(ctx context.Context, f *Frame) error {
	priority := f.Priority
	if priority == discord.Live && (b.screen.Board == 0 || b.provisional) {
		priority = discord.Urgent
	}
	// Replies wait for a post's id only once it is on its way, not while it queues.
	done := func() {}
	defer func() { done() }()
	send, err := b.limited(priority, func() screen.Screen {
		done()
		done = b.beginPost()
		return b.draw(f, false, b.screen.Board == 0)
	})
	if err != nil {
		return err
	}
	if b.screen.Board != 0 && !b.screen.Moving {
		// If the bot dies now, the next one repeats the post to learn its id.
		b.changeScreen(ctx, func(s *sessions.Screen) { s.Moving = true })
		if b.unsaved {
			// A restart would know nothing of the new board, so the old one stays.
			b.changeScreen(ctx, func(s *sessions.Screen) { s.Moving = false })
			return discord.ErrUnavailable
		}
	}

	message, err := b.API.Post(ctx, send, fmt.Sprintf("board of %d after %d, try %d", b.address.Session, b.screen.Board, b.spentNonces))
	if errors.Is(err, discord.ErrMessageGone) {
		b.spentNonces++
	}
	b.maybePosted = isTemporary(ctx, err) && (b.maybePosted || !errors.Is(err, discord.ErrNoEffect))
	if message != 0 {
		b.moveTo(ctx, message, false)
	} else if b.screen.Moving && !b.maybePosted {
		b.changeScreen(ctx, func(s *sessions.Screen) { s.Moving = false })
	}
	return err
}

// postAsAnswer returns otherwise if the interaction can no longer be answered.
func (b *boardPainter) postAsAnswer(ctx context.Context, f *Frame, otherwise error) error {
	defer b.beginPost()()
	message, err := f.Responder.Send(ctx, b.draw(f, true, b.screen.Board == 0))
	if errors.Is(err, discord.ErrForcedPrivate) {
		if b.screen.Board != 0 && !f.Session.Over() {
			// The others still see the board as it was, so that stays the board.
			_ = b.editByToken(ctx, f, b.screen.Board)
			return nil
		}
		err = shownPrivately(ctx, f, message)
	}
	if message != 0 {
		b.moveTo(ctx, message, true)
		if !b.hasToken() {
			b.keepToken(f.Responder, message)
		}
	}
	switch {
	case errors.Is(err, discord.ErrExpired), errors.Is(err, discord.ErrAcknowledged):
		return otherwise
	case errors.Is(err, discord.ErrSent):
		b.maybeAnswered, b.answeredVersion = f.Responder, f.Session.Version
	case errors.Is(err, discord.ErrUnavailable):
		b.maybeAnswered = f.Responder
	}
	return err
}
