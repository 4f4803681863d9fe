package play

import (
	"context"
	"slices"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/storage/sessions"
)

// showLive answers with a private board that follows its audience's changes.
func (t *try) showLive(board screen.Screen, audience engine.Audience, inPlace bool) (shown <-chan struct{}) {
	s, tap := t.service, *t.Request
	b := &paint.LiveBoard{
		Channel: t.Place.Channel, Player: t.User.ID, Audience: audience, Responder: t.Responder, Screen: board, DrawnAfter: t.changesSeen,
		Redraw: func(ctx context.Context, ended *sessions.Session) (screen.Screen, bool) {
			return s.redraw(ctx, tap, audience, ended)
		},
	}
	if inPlace {
		b.Message = t.Responder.Source()
	}
	return s.Live.Show(b)
}

// redraw draws a live board afresh, for the player who made its last tap.
func (s *Service) redraw(ctx context.Context, tap request.Request, audience engine.Audience, ended *sessions.Session) (screen.Screen, bool) {
	var readErr error
	tap.Now = s.Now()
	env := s.Env(ctx, &tap, &readErr)
	env.Stored = onlooker{env.Stored, func() []*sessions.Session {
		if ended != nil {
			return []*sessions.Session{ended}
		}
		running, err := s.Store.Sessions.RunningFor(ctx, tap.Place.Guild, tap.Place.Channel, 0)
		noteFailure(&readErr, err)
		return running
	}}
	board, ok := games.All.Redraw(audience, env)
	return board, ok && readErr == nil
}

// An onlooker finds a channel's matches without waiting for its turn, so nothing that
// is done to them may be saved.
type onlooker struct {
	engine.Reader
	sessions func() []*sessions.Session
}

func (o onlooker) Running(meant func(*engine.Match) bool) *engine.Match {
	for _, session := range o.sessions() {
		if match, err := games.All.Load(session.State, slices.Clone(session.Players)); err == nil && meant(match) {
			return match
		}
	}
	return nil
}
