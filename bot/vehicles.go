package bot

import (
	"context"
	"errors"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
)

// paint gets a frame onto the screen by the cheapest vehicle that works.
func (p *painter) paint(ctx context.Context, f *frame) error {
	if f.match.Placement() == games.InPrivate {
		return p.paintPrivately(ctx, f)
	}
	if p.answersApart(f) {
		// The rules come first, so that the board ends up at the bottom.
		logUnsent(p.log, f.conclude(ctx))
	}
	if err := p.findBoard(ctx, f); err != nil {
		return err
	}
	err := p.paintPublicly(ctx, f)
	if errors.Is(err, discord.ErrMessageGone) {
		// The nonce led to a board that has been deleted since. The next is another.
		err = p.paintPublicly(ctx, f)
	}
	if errors.Is(err, discord.ErrBlocked) {
		f.scene.Discreet, f.scene.Notice = true, "AutoMod blocked this board, so names and words are left off."
		err = p.paintPublicly(ctx, f)
	}
	if err != nil {
		return err
	}
	return p.pointDown(ctx, f)
}

// answersApart reports whether a frame's interaction will not be needed to carry
// the board, and so can be answered at once.
func (p *painter) answersApart(f *frame) bool {
	return f.via != nil && !f.onBoard && takesReplies(f.table) && canPost(f.via.in)
}

func (f *frame) message(isAnswer bool) discord.Message {
	f.scene.NoReplies = isAnswer && f.session.Guild != 0
	return boardMessage(f.match.Board(f.scene), f.session.Session)
}

// paintPrivately has only interactions to paint with. A private board that is
// missed catches up at its player's next one.
func (p *painter) paintPrivately(ctx context.Context, f *frame) (err error) {
	m := f.message(true)
	m.Private = true
	switch {
	case f.onBoard:
		err = f.via.update(ctx, m)
	case f.via != nil:
		_, err = f.via.send(ctx, m)
	}
	logUnsent(p.log, err)
	return nil
}

func (p *painter) paintPublicly(ctx context.Context, f *frame) error {
	mayPost := f.via == nil || canPost(f.via.in)
	if p.screen.Board == 0 {
		return p.post(ctx, f, mayPost)
	}
	if mayPost && (p.loose.post || takesReplies(f.table) && p.chatter.buried(p.channel, p.screen.Board)) {
		// A buried board is better than none.
		if err := p.postInChannel(ctx, f); !p.surelyNotPosted(err) {
			return err
		}
	}
	err := p.edit(ctx, f)
	switch {
	case errors.Is(err, discord.ErrForbidden) && f.via != nil:
		err = p.postAsAnswer(ctx, f, err)
		p.loose.former = 0 // It cannot be edited.
	case errors.Is(err, discord.ErrArchived):
		return p.post(ctx, f, mayPost)
	case errors.Is(err, discord.ErrMessageGone), errors.Is(err, discord.ErrTooOld):
		err = p.post(ctx, f, mayPost)
		p.loose.former = 0 // It cannot be edited.
	}
	return err
}

func (p *painter) edit(ctx context.Context, f *frame) error {
	m := f.message(p.screen.IsAnswer)
	m.Ping = 0
	return p.replace(ctx, f, p.screen.Board, m)
}

// replace edits a board. A control that was used on it does that for free;
// otherwise it takes a call under Discord's global limit.
func (p *painter) replace(ctx context.Context, f *frame, board id, m discord.Message) error {
	if f.onBoard && f.via.in.Message == board {
		err := f.via.update(ctx, m)
		if err == nil || errors.Is(err, discord.ErrBlocked) {
			return err
		}
	}
	if f.via != nil && !botMay(f.via.in, discordgo.PermissionViewChannel) {
		return discord.ErrForbidden // Asking anyway would count toward Discord's ban.
	}
	return p.api.Edit(ctx, inChannel(p.channel, discord.Live, m), board)
}

// post puts up a new board, in the channel or as the interaction's answer,
// whichever suits the game, and as the other if that fails.
func (p *painter) post(ctx context.Context, f *frame, mayPost bool) error {
	switch {
	case f.via == nil:
		return p.postInChannel(ctx, f)
	case !mayPost:
		return p.postAsAnswer(ctx, f, discord.ErrForbidden)
	// A late answer would be a follow-up, which cannot safely be tried twice.
	case !takesReplies(f.table) && p.screen.Board == 0 && !p.loose.post && f.via.fresh():
		if err := p.postAsAnswer(ctx, f, discord.ErrExpired); !errors.Is(err, discord.ErrExpired) {
			return err
		}
	}
	err := p.postInChannel(ctx, f)
	if p.surelyNotPosted(err) {
		return p.postAsAnswer(ctx, f, err)
	}
	return err
}

// surelyNotPosted reports whether postInChannel failed in a way that leaves room
// for another vehicle. After any doubt only the same post, with its nonce, is safe.
func (p *painter) surelyNotPosted(err error) bool {
	return errors.Is(err, discord.ErrForbidden) || unreached(err) && !p.loose.post
}

// unreached reports whether an outage or a limit kept a call from taking effect.
func unreached(err error) bool {
	return errors.Is(err, discord.ErrUnavailable) && errors.Is(err, discord.ErrNoEffect)
}

func (p *painter) postInChannel(ctx context.Context, f *frame) error {
	return p.putUp(ctx, f, false, func(m discord.Message) (id, error) {
		board, err := p.api.Post(ctx, inChannel(p.channel, discord.Urgent, m), nonce(p.key.Session, p.screen.Board+p.loose.spentNonces))
		if errors.Is(err, discord.ErrMessageGone) {
			p.loose.spentNonces++
		}
		if !unreached(err) {
			p.loose.post = errors.Is(err, discord.ErrUnavailable)
		}
		return board, err
	})
}

// postAsAnswer returns otherwise if the interaction can no longer be answered.
func (p *painter) postAsAnswer(ctx context.Context, f *frame, otherwise error) error {
	err := p.putUp(ctx, f, true, func(m discord.Message) (id, error) { return f.via.send(ctx, m) })
	switch {
	case errors.Is(err, discord.ErrExpired), errors.Is(err, discord.ErrAcknowledged):
		return otherwise
	case errors.Is(err, discord.ErrUnavailable):
		p.loose.answer = f.via
	}
	return err
}
