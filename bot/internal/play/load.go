package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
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

// decode returns errNeedsChannel unless the game is private or the try has the channel's turn.
func (t *try) decode(ctx context.Context, session *sessions.Session) (paint.Game, error) {
	match, err := games.All.Load(session.State, slices.Clone(session.Players))
	if err != nil {
		return paint.Game{}, t.discardIfDamaged(ctx, session.Address, fmt.Errorf("%w: %w", storage.ErrDamaged, err))
	}
	g := paint.Game{Session: session, Match: match}
	if t.boards == nil && !g.IsPrivate() {
		return paint.Game{}, errNeedsChannel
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

// decodeAll passes over a game that turns out to be damaged.
func (t *try) decodeAll(ctx context.Context, running []*sessions.Session) (all []paint.Game, err error) {
	_, err = t.first(ctx, running, func(g paint.Game) bool {
		all = append(all, g)
		return false
	})
	if errors.Is(err, storage.ErrNotFound) {
		err = nil
	}
	return all, err
}

// first decodes sessions until it finds a game that is wanted, or returns storage.ErrNotFound.
func (t *try) first(ctx context.Context, running []*sessions.Session, wanted func(paint.Game) bool) (paint.Game, error) {
	for _, session := range running {
		if g, err := t.decode(ctx, session); err == nil && wanted(g) || err != nil && !errors.Is(err, storage.ErrNotFound) {
			return g, err
		}
	}
	return paint.Game{}, storage.ErrNotFound
}

// playable returns the sessions that a typed guess may be meant for, likeliest first: those
// that the user played last, then their own, then the channel's.
func (t *try) playable(ctx context.Context) ([]*sessions.Session, error) {
	running, err := t.store.Sessions.RunningFor(ctx, t.Place.Guild, t.Place.Channel, t.User.ID)
	if err != nil {
		return nil, err
	}
	t.sortByNearness(running)
	for _, id := range slices.Backward(engine.RecentBoards(t.env(ctx))) {
		isUsed := func(s *sessions.Session) bool { return s.Session == id }
		var used *sessions.Session
		if i := slices.IndexFunc(running, isUsed); i >= 0 {
			used = running[i]
		} else if used, err = t.store.Sessions.Get(ctx, sessions.Address{Guild: t.Place.Guild, Session: id}); err != nil {
			noteFailure(&t.readErr, t.discardIfDamaged(ctx, sessions.Address{Guild: t.Place.Guild, Session: id}, err))
			continue
		}
		if !used.Over() {
			running = slices.Insert(slices.DeleteFunc(running, isUsed), 0, used)
		}
	}
	return running, t.readErr
}

// running returns every game that holds a slot in the channel, the user's own first.
func (t *try) running(ctx context.Context) ([]paint.Game, error) {
	sessions, err := t.store.Sessions.Running(ctx, t.Place.Guild, t.Place.Channel)
	if err != nil {
		return nil, err
	}
	t.sortByNearness(sessions)
	return t.decodeAll(ctx, sessions)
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

// accepts returns a test of whether a move may be meant for a game.
func (t *try) accepts(ctx context.Context, move engine.Move) func(paint.Game) bool {
	env := t.env(ctx)
	return func(g paint.Game) bool { return g.Match.Accepts(move, env) }
}
