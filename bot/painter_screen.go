package bot

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/storage"
)

// This file keeps track of which message is a game's board.

// keptBoards is how many of a game's former boards still take replies.
const keptBoards = 100

// findBoard catches up with a new board whose id was lost on its way to the disk.
func (p *painter) findBoard(ctx context.Context, f *frame) error {
	if f.inherited && takesReplies(f.table) && !f.session.Over() {
		// The board may have been moving down. If not, it does no harm to move it.
		p.loose.post = true
	}
	if p.loose.unsaved {
		p.saveScreen(ctx)
	}
	if p.loose.answer != nil {
		board, err := p.loose.answer.confirm(ctx)
		if err != nil {
			return err
		}
		if p.loose.answer = nil; board != 0 {
			p.moveTo(ctx, board, true)
		}
	}
	if f.onBoard && f.via.in.Message > p.screen.Board {
		p.moveTo(ctx, f.via.in.Message, p.screen.IsAnswer || !takesReplies(f.table) || !canPost(f.via.in))
	}
	return nil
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
	if board != 0 {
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
	p.loose.post, p.loose.former = false, p.screen.Board
	p.mu.Lock()
	p.screen = screen
	p.mu.Unlock()
	p.saveScreen(ctx)
}

func (p *painter) saveScreen(ctx context.Context) {
	err := p.store.SetScreen(ctx, p.key, p.screen)
	if p.loose.unsaved = err != nil; err != nil {
		p.log.Warn("a board's place will be saved later", "guild", p.key.Guild, "channel", p.channel, "error", err)
	}
}

// pointDown turns the board that was last replaced into a link to its successor.
// It returns only an error that is worth another try.
func (p *painter) pointDown(ctx context.Context, f *frame) error {
	if p.loose.former == 0 {
		return nil
	}
	link := "-# The board has moved down: " + messageLink(p.key.Guild, p.channel, p.screen.Board)
	err := p.replace(ctx, f, p.loose.former, discord.Message{Content: link})
	if errors.Is(err, discord.ErrUnavailable) {
		return err
	}
	p.loose.former = 0
	if !errors.Is(err, discord.ErrForbidden) && !errors.Is(err, discord.ErrMessageGone) {
		logUnsent(p.log, err)
	}
	return nil
}
