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
	return s.live.Show(b)
}

// redraw draws a live board afresh, for the player who made its last tap.
func (s *Service) redraw(ctx context.Context, tap request.Request, audience engine.Audience, ended *sessions.Session) (screen.Screen, bool) {
	var readErr error
	tap.Now = s.Now()
	env := s.Env(ctx, &tap, &readErr)
	// It does not have the channel's turn, so nothing that is done to a match may be saved.
	env.Stored = withRunning{env.Stored, func(meant func(*engine.Match) bool) *engine.Match {
		running := []*sessions.Session{ended}
		if ended == nil {
			var err error
			running, err = s.Store.Sessions.RunningFor(ctx, tap.Place.Guild, tap.Place.Channel, 0)
			noteFailure(&readErr, err)
		}
		for _, session := range running {
			if match, err := games.All.Load(session.State, slices.Clone(session.Players)); err == nil && meant(match) {
				return match
			}
		}
		return nil
	}}
	board, ok := games.All.Redraw(audience, env)
	return board, ok && readErr == nil
}
