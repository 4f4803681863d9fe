package play

import (
	"context"
	"time"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/storage"
)

// Where the bot can speak only in answer to an interaction, a timer cannot be shown
// once the last token has died. The game is then left dormant, as its board shows
// it, and the timer is settled at the next tap.

// dormantFor is how long a game waits for that tap before it is ended unseen.
const dormantFor = 7 * 24 * time.Hour

func (t *turn) waitsForTap(g paint.Game) bool {
	s := g.Session
	return s.ByInteractions && !s.Dormant && !g.IsPrivate() && !isEndless(s) && !t.boards.CanReach(s)
}

func (t *turn) makeDormant(ctx context.Context, g paint.Game) error {
	next := *g.Session
	next.Dormant, next.Deadline = true, t.Now.Add(dormantFor)
	_, err := t.store.Apply(ctx, storage.Change{Guild: next.Guild, At: t.Now, Session: &next, Unseen: true})
	return err
}

// settleOverdue moves a game on if its time came while nothing could be shown. It
// then returns storage.ErrConflict, so that the request is played on the new state.
// The process that runs the game's timers may not be this one.
func (t *turn) settleOverdue(ctx context.Context, g paint.Game) error {
	s := g.Session
	if t.Event == 0 || !s.ByInteractions || s.Over() || isEndless(s) || t.Now.Before(g.Match.Deadline()) {
		return nil
	}
	// The timer is not the user's move, and must not use up their event.
	timer, asTimer := *t, *t.Request
	asTimer.Event, asTimer.User, asTimer.Responder = 0, discord.User{}, nil
	timer.Request = &asTimer
	outcome := g.Match.Expire(timer.envOf(ctx, s))
	if timer.readErr != nil {
		return timer.readErr
	}
	saved, err := timer.commit(ctx, s, outcome)
	if err != nil {
		return err
	}
	if saved != nil && t.boards.CanReach(s) {
		timer.show(ctx, saved, outcome)
	}
	return storage.ErrConflict
}
