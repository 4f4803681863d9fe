package bot

import (
	"context"
	"errors"
	"slices"

	"github.com/bwmarrin/discordgo"

	"parlor/bot/internal/discord"
	"parlor/games"
	"parlor/storage"
)

// keptBoards is how many of a game's former boards still take replies.
const keptBoards = 100

// paint gets a frame onto the screen by the cheapest vehicle that works.
func (p *painter) paint(ctx context.Context, f *frame) error {
	if f.match.Placement() == games.InPrivate {
		return p.paintPrivately(ctx, f)
	}
	if p.answersApart(f) {
		// The rules come first, so that the board ends up at the bottom.
		logUnsent(p.log, f.conclude(ctx))
	}
	if f.onBoard && f.via.in.Message > p.screen.Board {
		// A crash, or a lost response, kept this board's id from the disk.
		p.moveTo(ctx, f.via.in.Message, p.screen.IsAnswer || !canPost(f.via.in))
	}
	err := p.paintPublicly(ctx, f)
	if errors.Is(err, discord.ErrBlocked) {
		f.scene.Discreet, f.scene.Notice = true, "AutoMod blocked this board, so names and words are left off."
		err = p.paintPublicly(ctx, f)
	}
	return err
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
	if mayPost && takesReplies(f.table) && p.chatter.buried(p.channel, p.screen.Board) {
		old := p.screen.Board
		err := p.postInChannel(ctx, f)
		if err == nil {
			moved := "-# The board has moved down: " + messageLink(p.key.Guild, p.channel, p.screen.Board)
			logUnsent(p.log, p.replace(ctx, f, old, discord.Message{Content: moved}))
		}
		// A buried board is better than none.
		if !errors.Is(err, discord.ErrForbidden) {
			return err
		}
	}
	err := p.edit(ctx, f)
	switch {
	case errors.Is(err, discord.ErrForbidden) && f.via != nil:
		return p.postAsAnswer(ctx, f, err)
	case errors.Is(err, discord.ErrMessageGone), errors.Is(err, discord.ErrArchived), errors.Is(err, discord.ErrTooOld):
		return p.post(ctx, f, mayPost)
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
	return p.api.Edit(ctx, p.channel, board, m)
}

// post puts up a new board, in the channel or as the interaction's answer,
// whichever suits the game, and as the other if that fails.
func (p *painter) post(ctx context.Context, f *frame, mayPost bool) error {
	if f.via == nil {
		return p.postInChannel(ctx, f)
	}
	if !mayPost {
		return p.postAsAnswer(ctx, f, discord.ErrForbidden)
	}
	if !takesReplies(f.table) && p.screen.Board == 0 {
		if err := p.postAsAnswer(ctx, f, discord.ErrExpired); !errors.Is(err, discord.ErrExpired) {
			return err
		}
		return p.postInChannel(ctx, f)
	}
	err := p.postInChannel(ctx, f)
	if errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrUnavailable) {
		return p.postAsAnswer(ctx, f, err)
	}
	return err
}

func (p *painter) postInChannel(ctx context.Context, f *frame) error {
	return p.putUp(ctx, f, false, func(m discord.Message) (id, error) {
		return p.api.Post(ctx, p.channel, m, nonce(p.key.Session, p.screen.Board))
	})
}

// postAsAnswer returns otherwise if the interaction can no longer be answered.
func (p *painter) postAsAnswer(ctx context.Context, f *frame, otherwise error) error {
	err := p.putUp(ctx, f, true, func(m discord.Message) (id, error) { return f.via.send(ctx, m) })
	if errors.Is(err, discord.ErrExpired) || errors.Is(err, discord.ErrAcknowledged) {
		return otherwise
	}
	return err
}

// putUp sends a new board and records it, while awaitPost waits.
func (p *painter) putUp(ctx context.Context, f *frame, isAnswer bool, send func(discord.Message) (id, error)) error {
	posted := make(chan struct{})
	defer close(posted)
	p.mu.Lock()
	p.posted = posted
	p.mu.Unlock()

	m := f.message(isAnswer)
	if p.screen.Board != 0 {
		m.Ping = 0
	}
	board, err := send(m)
	if err == nil {
		p.moveTo(ctx, board, isAnswer)
	}
	return err
}

// moveTo makes a message the board.
func (p *painter) moveTo(ctx context.Context, board id, isAnswer bool) {
	screen := storage.Screen{Board: board, IsAnswer: isAnswer}
	if former := p.screen.Former; p.screen.Board != 0 {
		screen.Former = append(slices.Clone(former[max(0, len(former)+1-keptBoards):]), p.screen.Board)
	}
	p.mu.Lock()
	p.screen = screen
	p.mu.Unlock()
	if err := p.store.SetScreen(ctx, p.key, screen); err != nil {
		p.log.Warn("a board's place was not saved", "guild", p.key.Guild, "channel", p.channel, "error", err)
	}
}
