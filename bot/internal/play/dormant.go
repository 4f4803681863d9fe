package play

import (
	"context"
	"errors"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/respond"
	"parlor/games/engine"
	"parlor/storage"
	"parlor/storage/sessions"
)

// Where the bot user is absent, a board can be changed only with an interaction's token.
// If a timer is due and every token has expired, the game is left dormant: it stays as
// its board shows it, and the timer runs at the next tap.

// dormantFor is how long a game waits for that tap before it is ended unseen.
const dormantFor = 7 * 24 * time.Hour

// waitsForTap reports whether a game's timer is due, and no token can show it.
func (t *try) waitsForTap(g paint.Game) bool {
	s := g.Session
	return s.ByInteractions && !s.Dormant && !t.Now.Before(s.Deadline) && !g.IsPrivate() && !isEndless(s) && !t.boards.CanReach(s)
}

// runOverdueTimer moves a game on if its time came while nothing could be shown. It
// then returns storage.ErrConflict, so that the request is played on the new state.
func (t *try) runOverdueTimer(ctx context.Context, g paint.Game) error {
	if t.Event == 0 || !hasTokenTimer(g.Session) || t.Now.Before(g.Match.Deadline()) {
		return nil
	}
	return t.runTimer(ctx, g)
}

// hasTokenTimer reports whether a game has a timer that only a token can show.
func hasTokenTimer(s *sessions.Session) bool { return s.ByInteractions && !s.Over() && !isEndless(s) }

// runTimer moves on a game whose time has come, and shows that if it can. It returns
// storage.ErrConflict or errCaughtUp, unless it fails.
func (t *try) runTimer(ctx context.Context, g paint.Game) error {
	s := g.Session
	// The timer is not the user's move, and must not use up their event.
	timer, asTimer := *t, *t.Request
	asTimer.Event, asTimer.User, asTimer.Responder = 0, discord.User{}, nil
	timer.Request = &asTimer
	env, outcome := timer.envOf(ctx, s), engine.Outcome{Match: g.Match}
	extended := g.Match.Extend(env, 0)
	if !extended {
		outcome = g.Match.Expire(env)
	}
	if timer.readErr != nil {
		return timer.readErr
	}
	saved, err := timer.commit(ctx, s, outcome)
	if err != nil {
		return err
	}
	switch {
	case saved == nil, g.IsPrivate():
	case t.boards.CanReach(s):
		timer.show(ctx, saved, outcome)
	case !extended && t.isOnlyWayTo(g):
		t.boards.Show(t.frameByTap(paint.Game{Session: saved, Match: outcome.Match}))
		return errCaughtUp
	}
	return storage.ErrConflict
}

// errCaughtUp ends a request whose one answer was used to show what a timer did.
var errCaughtUp = errors.New("the tap showed what a timer did")

// isOnlyWayTo reports whether this tap has the only token that can paint a crowd's public
// board. A tap on a lasting control normally leaves that board alone.
func (t *try) isOnlyWayTo(g paint.Game) bool {
	return t.Place.ByInteractions && t.Responder != nil && t.Control.Lasting && t.Control.Game == g.Match.Game() &&
		g.Match.Traits().Pace > 0 && !t.boards.CanReach(g.Session)
}

// frameByTap has the tap edit the board if it was on it, and else post a new one.
func (t *try) frameByTap(g paint.Game) paint.Frame {
	f := t.frame(g)
	if source := t.Responder.Source(); source == t.boards.Screen(g.Session).Board {
		f.Clicked = source
	} else {
		f.Anew = true
	}
	return f
}

// showByTap answers a tap that isOnlyWayTo a crowd's board, and paints that too if it can.
func (t *try) showByTap(ctx context.Context, g paint.Game, outcome engine.Outcome, inPlace bool) {
	f, reply := t.frameByTap(g), t.replyOf(outcome)
	f.Anew = f.Anew && g.Session.Over() // A new board for each private move would flood the channel.
	// The private board is edited by the callback, so that has to come first.
	switch {
	case inPlace && outcome.Live != nil:
		<-t.showLive(*reply, *outcome.Live, inPlace)
	case inPlace:
		respond.LogUnsent(t.service.Log, t.Responder.Edit(ctx, t.Responder.Source(), *reply))
	default:
		f.Reply = reply
	}
	t.boards.Show(f)
}
