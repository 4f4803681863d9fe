package play

import (
	"context"
	"slices"
	"strings"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games/layout"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage/sessions"
)

// BoardCommand tells, privately and in words, how the user's games here stand.
func (s *Service) BoardCommand() request.Route {
	return s.route(func(t *try, ctx context.Context) error {
		running, err := t.usersGames(ctx)
		if err != nil {
			return err
		}
		if len(running) == 0 {
			return text.New("move.no_board").Err()
		}
		summaries := make([]string, len(running))
		for i, g := range running {
			summaries[i] = g.Match.Describe(t.env(ctx))
		}
		t.Tell(text.Verbatim(strings.Join(summaries, "\n\n")))
		return nil
	})
}

// usersGames returns those that the user may guess in, and then any other that they have a seat in.
func (t *try) usersGames(ctx context.Context) ([]paint.Game, error) {
	listed := slices.Collect(t.playable(ctx))
	all, err := t.store.Sessions.Running(ctx, t.Place.Guild, t.Place.Channel)
	noteFailure(&t.readErr, err)
	seatedIn := slices.DeleteFunc(all, func(session *sessions.Session) bool {
		isSeated := slices.ContainsFunc(session.Players, func(p model.Player) bool { return p.ID == t.User.ID })
		return !isSeated || slices.ContainsFunc(listed, func(g paint.Game) bool { return g.Session.Address == session.Address })
	})
	listed = slices.AppendSeq(listed, t.decodeEach(ctx, seatedIn))
	return listed, t.readErr
}

// narrate gives a player who prefers text a summary of the shared board that they
// have just changed, since a screen reader does not announce an edit.
func (t *try) narrate(ctx context.Context, f *paint.Frame) {
	if t.Responder == nil || layout.Look(t.Preferences.Look) != layout.Text || f.Reply != nil && !f.Reply.Private {
		return
	}
	isNew := f.Session.Version == 1
	if isNew && f.Scene.Look == layout.Text {
		return // A new message is announced, and this one reads well.
	}
	if f.Reply == nil {
		f.Reply = &screen.Screen{Private: true}
		if isNew {
			f.Reply.Write(f.Receipt) // A move's receipt would only repeat the summary.
		}
	}
	f.Reply.Write(f.Match.Narrate(t.env(ctx)))
}
