package play

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/storage"
	"parlor/storage/sessions"
)

// load returns a game of the request's server, or storage.ErrNotFound.
func (t *try) load(ctx context.Context, session discord.ID) (paint.Game, error) {
	address := sessions.Address{Guild: t.Place.Guild, Session: session}
	stored, err := t.store.Sessions.Get(ctx, address)
	if err != nil {
		return paint.Game{}, t.discardIfDamaged(ctx, address, err)
	}
	return t.decode(ctx, stored)
}

// decode loads a session's match, and runs its timer if that is overdue. It returns
// request.ErrNeedsTurn unless the game is private or the try has the channel's turn.
func (t *try) decode(ctx context.Context, session *sessions.Session) (paint.Game, error) {
	if isShared := len(session.Slots) > 0 && owner(session) == 0; isShared && !t.HasTurn {
		return paint.Game{}, request.ErrNeedsTurn // This saves decoding it only to find that it is not private.
	}
	match, err := games.All.Load(session.State, slices.Clone(session.Players))
	if err != nil {
		return paint.Game{}, t.discardIfDamaged(ctx, session.Address, fmt.Errorf("%w: %w", storage.ErrDamaged, err))
	}
	g := paint.Game{Session: session, Match: match}
	if !t.HasTurn && !g.IsPrivate() {
		return paint.Game{}, request.ErrNeedsTurn
	}
	return g, t.runOverdueTimer(ctx, g)
}

// discardIfDamaged gives up a session that can never go on, so that its channel
// is not stuck. From then on the session is simply not found.
func (t *try) discardIfDamaged(ctx context.Context, address sessions.Address, err error) error {
	if !errors.Is(err, storage.ErrDamaged) {
		return err
	}
	t.service.Log.Error("discarding a game; run parlor check", "guild", address.Guild, "session", address.Session, "error", err)
	if err := t.store.Discard(ctx, address); err != nil {
		return err
	}
	return storage.ErrNotFound
}

// decodeEach decodes sessions only as they are asked for, and passes over a damaged
// one. Any other failure ends it, and is left in readErr.
func (t *try) decodeEach(ctx context.Context, running []*sessions.Session) iter.Seq[paint.Game] {
	return func(yield func(paint.Game) bool) {
		for _, session := range running {
			if t.readErr != nil {
				return
			}
			g, err := t.decode(ctx, session)
			if noteFailure(&t.readErr, err); err == nil && !yield(g) {
				return
			}
		}
	}
}

// playable yields the games that a typed guess may be meant for, likeliest first: those
// that the user played last, then their own, then the channel's. It reads each only when
// asked for it, so most guesses read one. A failure is left in readErr.
func (t *try) playable(ctx context.Context) iter.Seq[paint.Game] {
	return func(yield func(paint.Game) bool) {
		recent := engine.RecentBoards(t.env(ctx))
		for _, id := range recent {
			g, err := t.load(ctx, id)
			if noteFailure(&t.readErr, err); t.readErr != nil || err == nil && !g.Session.Over() && !yield(g) {
				return
			}
		}
		others, err := t.store.Sessions.RunningFor(ctx, t.Place.Guild, t.Place.Channel, t.User.ID)
		noteFailure(&t.readErr, err)
		others = slices.DeleteFunc(others, func(s *sessions.Session) bool { return slices.Contains(recent, s.Session) })
		t.sortByNearness(others)
		t.decodeEach(ctx, others)(yield)
	}
}

// shared yields the games that hold the channel's own slots. A failure is left in readErr.
func (t *try) shared(ctx context.Context) iter.Seq[paint.Game] {
	if !t.HasTurn {
		noteFailure(&t.readErr, request.ErrNeedsTurn)
		return t.decodeEach(ctx, nil)
	}
	running, err := t.store.Sessions.RunningFor(ctx, t.Place.Guild, t.Place.Channel, 0)
	noteFailure(&t.readErr, err)
	return t.decodeEach(ctx, running)
}

// running returns every game that holds a slot in the channel, the user's own first.
func (t *try) running(ctx context.Context) ([]paint.Game, error) {
	sessions, err := t.store.Sessions.Running(ctx, t.Place.Guild, t.Place.Channel)
	if err != nil {
		return nil, err
	}
	t.sortByNearness(sessions)
	all := slices.Collect(t.decodeEach(ctx, sessions))
	return all, t.readErr
}

// owner returns the player whose own game a session is, or zero if it is the channel's.
func owner(session *sessions.Session) discord.ID {
	if len(session.Slots) == 0 {
		return 0
	}
	return session.Slots[0].Player
}

// sortByNearness orders sessions as the user's own, a scheduled one, the channel's
// others, and other players'.
func (t *try) sortByNearness(running []*sessions.Session) {
	distance := func(session *sessions.Session) int {
		switch {
		case owner(session) == t.User.ID:
			return 0
		case session.Schedule != 0:
			return 1
		case owner(session) == 0:
			return 2
		}
		return 3
	}
	slices.SortStableFunc(running, func(a, b *sessions.Session) int { return distance(a) - distance(b) })
}

// isEndless reports whether a running game holds no slot, like rock paper scissors against
// the bot. Such a game has no end, and each move in it counts as a new game.
func isEndless(session *sessions.Session) bool { return len(session.Slots) == 0 && !session.Over() }
