package paint

import (
	"context"
	"errors"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/respond"
	"parlor/storage/sessions"
)

// keptBoards is how many of a game's former boards still take replies.
const keptBoards = 100

// pending is what a paint that was cut short leaves to the next, so that no board
// is lost or posted twice.
type pending struct {
	// maybePosted tells that a new board may have reached the channel.
	maybePosted bool
	// maybeAnswered is an interaction whose answer may be the new board.
	maybeAnswered *respond.Responder
	// answeredVersion is the session's version that is showing in an answer whose id is unknown.
	answeredVersion uint64
	// spentNonces counts the nonces that Discord matched to a deleted message.
	spentNonces uint64
	// provisional tells that the board is an answer only because posting was slow.
	provisional bool
	// unsaved tells that the screen is not on disk.
	unsaved bool
}

func (b *boardPainter) currentScreen() sessions.Screen {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.screen
}

// changeScreen changes the screen and saves it.
func (b *boardPainter) changeScreen(ctx context.Context, change func(*sessions.Screen)) {
	changed := b.screen
	changed.Former, changed.Stale = slices.Clone(changed.Former), slices.Clone(changed.Stale)
	change(&changed)
	b.mu.Lock()
	b.screen = changed
	b.mu.Unlock()

	// A bot that is stopping must still record what it has posted.
	err := b.Store.Sessions.SetScreen(context.WithoutCancel(ctx), b.address, changed)
	if b.unsaved = err != nil; err != nil {
		b.Log.Warn("a board's place will be saved later", "guild", b.address.Guild, "channel", b.channel, "error", err)
	}
}

// moveTo makes a message the board, and the last one stale.
func (b *boardPainter) moveTo(ctx context.Context, message discord.ID, isAnswer bool) {
	b.maybePosted, b.provisional, b.answeredVersion = false, false, 0
	b.changeScreen(ctx, func(s *sessions.Screen) {
		if s.Board != 0 && s.Board != message {
			s.Former = append(s.Former[max(0, len(s.Former)+1-keptBoards):], s.Board)
			s.Stale = append(s.Stale[max(0, len(s.Stale)+1-keptBoards):], s.Board)
		}
		s.Board, s.IsAnswer, s.Moving = message, isAnswer, false
	})
}

// findBoard learns of a new board whose id was lost, from its interaction or from
// a click on it.
func (b *boardPainter) findBoard(ctx context.Context, f *Frame) error {
	if b.unsaved {
		b.changeScreen(ctx, func(*sessions.Screen) {})
	}
	if b.maybeAnswered != nil {
		message, err := b.maybeAnswered.Confirm(ctx)
		if err != nil {
			return err
		}
		if b.maybeAnswered = nil; message != 0 {
			b.moveTo(ctx, message, true)
		}
	}
	if f.Clicked > b.screen.Board {
		b.moveTo(ctx, f.Clicked, b.screen.IsAnswer || !f.TakesReplies() || !f.Place.MayPost)
	}
	return nil
}

// beginPost makes awaitPost wait until done is called.
func (b *boardPainter) beginPost() (done func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	posting := make(chan struct{})
	b.posting = posting
	return func() { close(posting) }
}

// awaitPost returns when no new board is on its way.
func (b *boardPainter) awaitPost(ctx context.Context) {
	b.mu.Lock()
	posting := b.posting
	b.mu.Unlock()
	if posting != nil {
		select {
		case <-posting:
		case <-ctx.Done():
		}
	}
}

// retireStale takes the controls off every former board. It returns only an error
// that is worth a retry.
func (b *boardPainter) retireStale(ctx context.Context, f *Frame) error {
	for _, stale := range b.screen.Stale {
		err := b.replace(ctx, f, stale, discord.Background)
		if isTemporary(ctx, err) {
			return err
		}
		if !errors.Is(err, discord.ErrForbidden) && !errors.Is(err, discord.ErrMessageGone) {
			respond.LogUnsent(b.Log, err)
		}
		b.markRetired(ctx, stale)
	}
	return nil
}

func (b *boardPainter) markRetired(ctx context.Context, message discord.ID) {
	if i := slices.Index(b.screen.Stale, message); i >= 0 {
		b.changeScreen(ctx, func(s *sessions.Screen) { s.Stale = slices.Delete(s.Stale, i, i+1) })
	}
}

// giveUpTidying forgets the stale boards and any move of a board that cannot be edited.
// They would keep its session marked as unpainted for ever.
func (b *boardPainter) giveUpTidying(ctx context.Context) {
	if b.screen.Moving || len(b.screen.Stale) > 0 {
		b.changeScreen(ctx, func(s *sessions.Screen) { s.Moving, s.Stale = false, nil })
	}
}
