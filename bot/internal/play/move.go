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
	route := s.route
	if id.Lasting || r.Interaction.MessageIsPrivate {
		route = s.ownRoute
	}
	return route(func(t *try, ctx context.Context) error {
		move := engine.Move{Verb: id.Verb, Round: id.Round, Arg: id.Arg, Text: t.Option(GuessOption), Fields: t.options()}
		if picked := t.Interaction.Values; len(picked) > 0 {
			move.Text = picked[0]
		}
		return t.useControl(ctx, move)
	})
}

func (t *try) useControl(ctx context.Context, move engine.Move) error {
	if !t.Control.Lasting {
		g, err := t.load(ctx, t.Control.Session)
		if err == nil {
			return t.playControl(ctx, g, move)
		}
		if !errors.Is(err, storage.ErrNotFound) {
			return err
		}
	} else if t.Place.ByInteractions {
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

func (t *try) playControl(ctx context.Context, g paint.Game, move engine.Move) error {
	if g.Session.Channel != t.Place.Channel && !g.IsPrivate() {
		return text.New("move.other_channel").Err()
	}
	// Any other game may be finished after it is turned off.
	if isEndless(g.Session) {
		if err := policy.CheckStart(t.Settings, t.Place, g.Match.Game(), nil); err != nil {
			return err
		}
	}
	return t.play(ctx, g, move)
}
