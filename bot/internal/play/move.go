package play

import (
	"cmp"
	"context"
	"errors"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
)

// GuessOption is the option of /guess, and the field of a form, that holds a guess.
const GuessOption = "guess"

// MoveCommand makes a move on the board that it is meant for.
func (s *Service) MoveCommand(verb screen.Verb) request.Route {
	return s.ownRoute(func(t *try, ctx context.Context) error {
		move, env := engine.Move{Verb: verb, Text: t.Option(GuessOption)}, t.env(ctx)
		var nearest *paint.Game
		for g := range t.playable(ctx) {
			if g.Match.Accepts(move, env) {
				return t.play(ctx, g, move)
			}
			if nearest == nil && (g.TakesReplies() || g.IsPrivate()) {
				nearest = &g
			}
		}
		if nearest == nil || t.readErr != nil {
			return cmp.Or(t.readErr, text.New("move.no_game").Err())
		}
		return t.play(ctx, *nearest, move) // It is meant for none, so the nearest game explains why.
	})
}

// Control returns the route of a game's button, menu or form.
func (s *Service) Control(r *request.Request) request.Route {
	id := r.Control
	if _, opens := games.All.FormFor(id, text.English); opens {
		// A form cannot be deferred, so it does not wait for a turn.
		return request.ForAnyone(func(_ context.Context, r *request.Request) error {
			form, _ := games.All.FormFor(id, r.Language)
			openForm(r, form)
			return nil
		})
	}
	if id.Lasting || r.Interaction.MessageIsPrivate {
		return s.ownRoute((*try).useControl)
	}
	return s.route((*try).useControl)
}

// useControl makes the move of the request's control.
func (t *try) useControl(ctx context.Context) error {
	move := engine.Move{Verb: t.Control.Verb, Round: t.Control.Round, Arg: t.Control.Arg}
	if in := t.Interaction; in != nil {
		move.Text, move.Fields = t.Option(GuessOption), t.options()
		if len(in.Values) > 0 {
			move.Text = in.Values[0]
		}
	}
	if t.Control.Lasting {
		return t.playWithoutSession(ctx, move)
	}
	g, err := t.load(ctx, t.Control.Session)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return t.playWithoutSession(ctx, move)
	case err != nil:
		return err
	case g.Session.Channel != t.Place.Channel && !g.IsPrivate():
		return text.New("move.other_channel").Err()
	case isEndless(g.Session): // Any other game may be finished after it is turned off.
		if err := policy.CheckStart(t.Settings, t.Place, g.Match.Game(), nil); err != nil {
			return err
		}
	}
	return t.play(ctx, g, move)
}

// playWithoutSession uses a lasting control, or one whose game is gone.
func (t *try) playWithoutSession(ctx context.Context, move engine.Move) error {
	if t.Control.Lasting && t.Place.ByInteractions {
		for range t.shared(ctx) { // Decoding a game runs its overdue timer.
		}
		if t.readErr != nil {
			return t.readErr
		}
	}
	outcome, err := games.All.Use(t.Control.Game, move, t.env(ctx))
	if refusal, refused := errors.AsType[*text.Error](err); refused && t.isOnDeadBoard() {
		t.Replace(screen.New(t.Place.Language.Say(refusal.Message)))
		t.Told = true
	}
	return t.carryOut(ctx, nil, outcome, err)
}

// isOnDeadBoard reports whether the control is on a board that outlived its game:
// a stale copy, or a private board whose time ran out.
func (t *try) isOnDeadBoard() bool {
	return t.Interaction != nil && !t.Control.Lasting &&
		t.Interaction.ControlIsShown && !t.boards.JustEnded(t.Interaction.Message)
}
