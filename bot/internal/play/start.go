package play

import (
	"context"
	"errors"

	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/engine"
	"parlor/games/model"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/sessions"
)

// StartCommand starts a game.
func (s *Service) StartCommand(game string) request.Route {
	route := s.route
	if games.All.IsPrivate(engine.Setup{Game: game}) {
		route = s.ownRoute
	}
	return route(func(t *try, ctx context.Context) error {
		setup := engine.Setup{Game: game, Options: t.options()}
		for _, option := range t.Interaction.Options {
			if user := option.User; user.ID != 0 {
				setup.Opponent, setup.OpponentIsBot = model.Player{ID: user.ID, Name: user.Name}, user.Bot
			}
		}
		return t.start(ctx, setup)
	})
}

func (t *try) options() engine.Options {
	if len(t.Interaction.Options) == 0 {
		return nil
	}
	options := engine.Options{}
	for _, option := range t.Interaction.Options {
		options[option.Name] = option.Value
	}
	return options
}

// start begins a game, unless a running one is in its way. The session takes the
// id of the event.
func (t *try) start(ctx context.Context, setup engine.Setup) error {
	if err := policy.CheckStart(t.Settings, t.Place, setup.Game, setup.Options); err != nil {
		return err
	}
	// A board that Discord would show to nobody else must not hold the channel.
	setup.Private = setup.Private || t.Place.AnswersPrivately && games.All.MayBePrivate(setup)
	if !t.HasTurn && !games.All.IsPrivate(setup) {
		return request.ErrNeedsTurn
	}
	session := &sessions.Session{Address: sessions.Address{Guild: t.Place.Guild, Session: t.Event}, Channel: t.Place.Channel, ByInteractions: t.Place.ByInteractions}
	if !t.Place.InServer {
		session.Language = string(t.Place.Language)
	}
	env := t.envOf(ctx, session)
	switch holder, err := t.takeSlots(ctx, session, setup, env); {
	case err != nil:
		return err
	case holder != nil:
		return t.pointTo(ctx, *holder, setup)
	}
	outcome, err := games.All.Start(setup, env)
	if t.Place.Solitary && outcome.Match != nil && outcome.Match.Traits().NeedsOthers {
		return text.New("start.needs_others").Err()
	}
	return t.carryOut(ctx, session, outcome, err)
}

// takeSlots gives a new session the slots that its game needs, or returns the game that
// holds one of them. A game with a set start goes on without the slots that are taken.
func (t *try) takeSlots(ctx context.Context, session *sessions.Session, setup engine.Setup, env engine.Env) (*paint.Game, error) {
	for _, slot := range games.All.Slots(setup, env) {
		var holder paint.Game
		held, err := t.store.Sessions.Holder(ctx, t.Place.Guild, slot)
		if err == nil {
			holder, err = t.decode(ctx, held)
		}
		switch {
		case errors.Is(err, storage.ErrNotFound):
			session.Slots = append(session.Slots, slot)
		case err != nil:
			return nil, err
		case setup.StartsAt.IsZero():
			return &holder, nil
		}
	}
	return nil, nil
}

// pointTo answers a start with the game that is in its way, which becomes the board
// that the player used last. It is painted again too, in case it was deleted.
func (t *try) pointTo(ctx context.Context, g paint.Game, setup engine.Setup) error {
	env := t.envOf(ctx, g.Session)
	if _, err := t.commit(ctx, nil, g.Match.ReturnTo(env)); err != nil {
		return err
	}
	f := t.frame(g)
	if g.IsPrivate() {
		t.boards.ShowPrivately(f)
		return nil
	}
	title := policy.Game(g.Match.Game()).Title
	running := text.New("start.running").Nest("Game", title)
	if board := t.boards.Screen(g.Session).Board; board != 0 {
		running = text.New("start.running_at").Nest("Game", title).With("Link", t.Place.Link(board))
	}
	offer, offered := games.All.PrivateOffer(setup, env)
	offered = offered && owner(g.Session) == 0 // Their own game would be in that one's way too.
	advice := text.New("start.join_it")
	switch {
	case g.Match.Accepts(engine.Move{Verb: engine.Stop}, env):
		advice = text.New("start.finish_it")
	case offered:
		advice = text.New("start.join_or_private")
	}
	f.Reply = new(screen.Private(t.Say(running, advice)))
	if offered {
		f.Reply.Buttons(offer)
	}
	t.boards.Show(f)
	return nil
}
