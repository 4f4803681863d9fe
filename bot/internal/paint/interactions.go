package paint

import (
	"context"
	"errors"

	"parlor/bot/internal/discord"
	"parlor/games/screen"
	"parlor/games/text"
)

// errUnseen reports that Discord shows a game for several to its host alone.
var errUnseen = errors.New("the board is private, and the game needs others")

// updateByInteractions shows a frame where the bot has no use of the channel, and
// the board's own controls were not used. Only a frame that is Anew leaves
// two boards with controls. A board that it cannot reach catches up at the next click.
func (b *boardPainter) updateByInteractions(ctx context.Context, f *Frame) error {
	isTyped := f.Responder != nil && f.Responder.Source() == 0 && f.Reply == nil && !f.Scene.Discreet
	switch {
	case !f.Anew && (!isTyped || !f.TakesReplies()):
		if err := b.editByToken(ctx, f, b.screen.Board); isWorthRetrying(ctx, err) {
			return err
		}
		return nil
	case f.Anew || b.hasToken() || f.Session.Over():
		// The answer to a command is at the bottom, so it makes the better board.
		former := b.screen.Board
		if err := b.postAsAnswer(ctx, f, nil); err != nil || b.screen.Board == former {
			return err
		}
		_ = b.editByToken(ctx, f, former) // If that fails, a click retires it.
		b.keepToken(f.Responder, b.screen.Board)
		b.markRetired(ctx, former)
		return nil
	}
	board := b.draw(f, true, false)
	snapshot := screen.New(board.Text())
	snapshot.Accent = board.Accent
	snapshot.Write(f.Scene.Language.Say(text.New("paint.controls_at").With("Link", f.Place.Link(b.screen.Board))))
	_, err := f.Responder.Send(ctx, snapshot)
	if errors.Is(err, discord.ErrForcedPrivate) {
		return nil
	}
	return err
}

// shownPrivately deals with a board that Discord has made private. A game that is its
// player's own goes on there. Any other would be in everybody's way.
func shownPrivately(ctx context.Context, f *Frame, message discord.ID) error {
	isShared := f.Match.Traits().NeedsOthers || len(f.Session.Slots) > 0 && f.Session.Slots[0].Player == 0
	if !isShared || f.Session.Version > 1 {
		return nil
	}
	notice := screen.New(f.Responder.Say(text.New("paint.forced_private")))
	if f.Responder.Edit(ctx, message, notice) != nil {
		notice.Private = true
		f.Reply = &notice
	}
	return errUnseen
}
