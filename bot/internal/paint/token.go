package paint

import (
	"context"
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

// A token is an earlier interaction that can still edit a message, outside the
// global rate limit.
type token struct {
	responder *respond.Responder
	message   discord.ID
	since     time.Time
	edits     *rate.Limiter
}

func (b *board) keepToken(responder *respond.Responder, message discord.ID) {
	b.token = &token{responder, message, b.Now(), rate.NewLimiter(tokenEditsPerSecond, tokenEditsAtOnce)}
}

func (b *board) hasToken() bool {
	return b.token != nil && b.Now().Sub(b.token.since).Abs() < tokenLife
}

// editByToken reports whether the kept token edited a message.
func (b *board) editByToken(ctx context.Context, message discord.ID, render func() discord.Message) bool {
	t := b.token
	if !b.hasToken() || t.message != message || !t.edits.AllowN(b.Now(), 1) && !b.byInteractions {
		return false
	}
	if t.responder.Edit(ctx, message, render()) != nil {
		b.token = nil // Using a dead token again would count toward a ban.
	}
	return b.token != nil
}
