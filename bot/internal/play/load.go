package play

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/games"
	"parlor/storage"
)

// load returns a game of the request's server, or storage.ErrNotFound.
func (t *turn) load(ctx context.Context, session discord.ID) (paint.Game, error) {
	key := storage.Key{Guild: t.Place.Guild, Session: session}
	stored, err := t.store.Session(ctx, key)
	if err != nil {
		return paint.Game{}, t.discardIfDamaged(ctx, key, err)
	}
	return t.decode(ctx, stored)
}

func (t *turn) decode(ctx context.Context, session *storage.Session) (paint.Game, error) {
	players := make([]games.Player, len(session.Players))
	for i, player := range session.Players {
		players[i] = games.Player(player)
	}
	match, err := games.Load(session.State, players)
	if err != nil {
		return paint.Game{}, t.discardIfDamaged(ctx, session.Key, fmt.Errorf("%w: %w", storage.ErrDamaged, err))
	}
	g := paint.Game{Session: session, Match: match}
	return g, t.settleOverdue(ctx, g)
}

// discardIfDamaged gives up a session that can never go on, so that its channel
// is not stuck. From then on the session is simply not found.
func (t *turn) discardIfDamaged(ctx context.Context, key storage.Key, err error) error {
	if !errors.Is(err, storage.ErrDamaged) {
		return err
	}
	t.service.Log.Error("discarding a game; run parlor check", "guild", key.Guild, "session", key.Session, "error", err)
	if err := t.store.Discard(ctx, key); err != nil {
		return err
	}
	return storage.ErrNotFound
}

// running returns those of the channel's games whose sessions are wanted, the
// user's own first. Only a game that holds a slot in the channel is found.
func (t *turn) running(ctx context.Context, wanted func(*storage.Session) bool) ([]paint.Game, error) {
	sessions, err := t.store.Running(ctx, t.Place.Guild, t.Place.Channel)
	if err != nil {
		return nil, err
	}
	sessions = slices.DeleteFunc(sessions, func(s *storage.Session) bool { return !wanted(s) })
	slices.SortStableFunc(sessions, func(a, b *storage.Session) int { return t.remoteness(a) - t.remoteness(b) })
	var running []paint.Game
	for _, session := range sessions {
		switch g, err := t.decode(ctx, session); {
		case err == nil:
			running = append(running, g)
		case !errors.Is(err, storage.ErrNotFound):
			return nil, err
		}
	}
	return running, nil
}

// owner returns the player whose own game a session is, or zero if it is the channel's.
func owner(session *storage.Session) discord.ID {
	if len(session.Slots) == 0 {
		return 0
	}
	return session.Slots[0].Player
}

// remoteness orders games as the user's own, the channel's, and other players'.
func (t *turn) remoteness(session *storage.Session) int {
	switch owner(session) {
	case t.User.ID:
		return 0
	case 0:
		return 1
	}
	return 2
}

// mayPlay reports whether a game is the channel's, or has the user in it.
func (t *turn) mayPlay(session *storage.Session) bool {
	return owner(session) == 0 || slices.ContainsFunc(session.Players, func(p storage.Player) bool { return p.ID == t.User.ID })
}

func anySession(*storage.Session) bool { return true }

// isEndless reports whether a game holds no slot, and so has no end: each move in
// it counts as a new game.
func isEndless(session *storage.Session) bool { return len(session.Slots) == 0 && !session.Over() }

// accepting returns those of some games that a move may be meant for.
func (t *turn) accepting(ctx context.Context, running []paint.Game, move games.Move) []paint.Game {
	env := t.env(ctx)
	return slices.DeleteFunc(slices.Clone(running), func(g paint.Game) bool { return !g.Match.Accepts(move, env) })
}
