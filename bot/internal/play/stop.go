package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
)

// StopControl names the buttons that ask which game to stop.
const StopControl = "stop"

var stop = engine.Move{Verb: engine.Stop}

// StopCommand stops the user's game, or asks which.
func (s *Service) StopCommand() request.Route {
	return s.route(func(t *try, ctx context.Context) error {
		running, err := t.running(ctx)
		if err != nil {
			return err
		}
		env := t.env(ctx)
		switch stoppable := slices.DeleteFunc(slices.Clone(running), func(g paint.Game) bool { return !g.Match.Accepts(stop, env) }); {
		case len(running) == 0:
			return text.New("stop.no_game").Err()
		case len(stoppable) == 0:
			return text.New("stop.not_yours").Err()
		// Stopping a duel forfeits it, so make sure that it is the game that is meant.
		case len(stoppable) == 1 && (len(running) == 1 || stoppable[0].Match.Placement() != engine.AsAnswer):
			return t.play(ctx, stoppable[0], stop)
		default:
			t.Send(screen.Private(t.Say(text.New("stop.which")), t.stopButtons(stoppable)...))
			return nil
		}
	})
}

func (t *try) stopButtons(stoppable []paint.Game) []screen.Button {
	buttons := make([]screen.Button, len(stoppable))
	for i, g := range stoppable {
		label := policy.Game(g.Match.Game()).Title
		// Where several can run at once, the starter tells them apart.
		if owner(g.Session) != 0 {
			label = text.New("stop.game_of").Nest("Game", label).With("Name", fmt.Sprintf("%.32s", g.Session.Players[0].Name))
		}
		id := screen.Control{Game: StopControl, Session: g.Session.Session}
		buttons[i] = id.Button(strings.TrimSpace(t.Say(label)), screen.Red)
	}
	return buttons
}

// StopChosen answers the StopControl.
func (s *Service) StopChosen() request.Route {
	return s.route(func(t *try, ctx context.Context) error {
		running, err := t.running(ctx)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(running, func(g paint.Game) bool { return g.Session.Session == t.Control.Session })
		if i < 0 {
			return text.New("stop.already_over").Err()
		}
		// The question is not the board, so the painter must not answer in its place.
		asked, unanswered := t.Request, *t.Request
		unanswered.Responder, t.Request = nil, &unanswered
		if err := t.play(ctx, running[i], stop); err != nil {
			return err
		}
		asked.Replace(screen.New(t.Say(text.New("stop.done").Nest("Game", policy.Game(running[i].Match.Game()).Title))))
		return nil
	})
}

// ClearChannel drops the games of a deleted channel.
func (s *Service) ClearChannel() request.Route {
	return s.route(func(t *try, ctx context.Context) error {
		sessions, err := t.store.Sessions.Running(ctx, t.Place.Guild, t.Place.Channel)
		for _, session := range sessions {
			err = errors.Join(err, t.store.Discard(ctx, session.Address))
		}
		return err
	})
}
