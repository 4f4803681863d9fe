package paint

import (
	"context"
	"errors"
	"time"

	"golang.org/x/time/rate"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/respond"
)

// A token has a rate limit of its own, and waiting for that would hold up a click.
// These stay under it.
const (
	tokenEditsPerSecond = 1
	tokenEditsAtOnce    = 3
)

// tokenRenewal is the age from which a click replaces the kept token even if that costs
// a follow-up. It outlasts a lobby, and leaves a token time for an idle game's timer.
const tokenRenewal = 3 * time.Minute

// A token is an earlier interaction that can still edit a message, outside the
// global rate limit.
type token struct {
	responder *respond.Responder
	message   discord.ID
	since     time.Time
	edits     *rate.Limiter
}

func (b *boardPainter) keepToken(responder *respond.Responder, message discord.ID) {
	b.token.Store(&token{responder, message, b.Now(), rate.NewLimiter(tokenEditsPerSecond, tokenEditsAtOnce)})
}

// tokenWithin returns the kept token, or nil if there is none as young as age.
func (b *boardPainter) tokenWithin(age time.Duration) *token {
	if t := b.token.Load(); t != nil && b.Now().Sub(t.since).Abs() < age {
		return t
	}
	return nil
}

func (b *boardPainter) hasToken() bool { return b.tokenWithin(tokenLife) != nil }

// canSpareClick reports whether a click that has a reply to give can spend its callback
// on that, and leave the board to the kept token. The reply would otherwise be a
// follow-up, and a crowd would soon use those up.
func (b *boardPainter) canSpareClick(f *Frame) bool {
	t := b.tokenWithin(tokenRenewal)
	return f.Reply != nil && t != nil && t.message == f.Clicked && !f.Place.MayEdit && !f.Session.Over()
}

var errNoToken = errors.New("no token can edit the message")

// editByToken redraws a message with the kept token. Where the channel can be used
// instead, it does not wait for the token's rate limit.
func (b *boardPainter) editByToken(ctx context.Context, f *Frame, message discord.ID) error {
	t := b.tokenWithin(tokenLife)
	if t == nil || t.message != message || f.Place.MayEdit && !t.edits.AllowN(b.Now(), 1) {
		return errNoToken
	}
	err := t.responder.Edit(ctx, message, b.redraw(f, message))
	if err != nil && (f.Place.MayEdit || !isWorthRetrying(ctx, err)) {
		b.token.Store(nil) // Using a dead token again would count toward a ban.
	}
	return err
}

// isWorthRetrying reports whether an edit may work later, or with a discreet board.
func isWorthRetrying(ctx context.Context, err error) bool {
	return isTemporary(ctx, err) || errors.Is(err, discord.ErrBlocked)
}
