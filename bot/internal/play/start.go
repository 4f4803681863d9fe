package play

import (
	"context"
	"errors"

	"parlor/bot/internal/control"
	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/policy"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// StartCommand starts the game that has the command's name.
func (s *Service) StartCommand() request.Route {
	return s.route(func(t *turn, ctx context.Context) error {
		setup := games.Setup{Game: t.Interaction.Name, Options: t.options()}
		for _, option := range t.Interaction.Options {
			if user := option.User; user.ID != 0 {
				setup.Opponent, setup.OpponentIsBot = games.Player{ID: user.ID, Name: user.Name}, user.Bot
			}
		}
		return t.start(ctx, setup)
	})
}

func (t *turn) options() games.Options {
	if len(t.Interaction.Options) == 0 {
		return nil
	}
	options := games.Options{}
	for _, option := range t.Interaction.Options {
		options[option.Name] = option.Value
	}
	return options
}

// start begins a game, unless a running one is in its way. The session takes the
// id of the event or the run.
func (t *turn) start(ctx context.Context, setup games.Setup) error {
	if err := policy.CheckStart(t.Settings, t.Place, setup.Game, setup.Options); err != nil {
		return err
	}
	session := &storage.Session{Key: storage.Key{Guild: t.Place.Guild, Session: t.Event}, Channel: t.Place.Channel, ByInteractions: t.Place.ByInteractions}
	if !t.Place.InServer {
		session.Language = string(t.Place.Language)
	}
	if t.run != nil {
		session.Session, session.Schedule, session.PingRole = t.run.session(), t.run.schedule.ID, t.run.schedule.Ping
	}
	env := t.envOf(ctx, session)
	for _, slot := range games.Slots(setup, env) {
		switch holder, err := t.holder(ctx, slot); {
		case err == nil && t.run != nil:
			t.run.busy = true
			return nil
		case err == nil:
			t.pointTo(holder, setup, env)
			return nil
		case !errors.Is(err, storage.ErrNotFound):
			return err
		}
		session.Slots = append(session.Slots, storage.Name(slot))
	}
	outcome, err := games.Start(setup, env)
	if t.Place.Solitary && outcome.Match != nil && outcome.Match.Traits().NeedsOthers {
		return text.New("start.needs_others").Err()
	}
	return t.carryOut(ctx, session, outcome, err)
}

func (t *turn) holder(ctx context.Context, slot games.Name) (paint.Game, error) {
	session, err := t.store.Holder(ctx, t.Place.Guild, storage.Name(slot))
	if err != nil {
		return paint.Game{}, err
	}
	return t.decode(ctx, session)
}

// pointTo answers a start with the game that is in its way. That game's board is
// painted again too, in case it was deleted.
func (t *turn) pointTo(g paint.Game, setup games.Setup, env games.Env) {
	f := t.frame(g)
	if !g.IsPrivate() {
		title := policy.Game(g.Match.Game()).Title
		running := text.New("start.running").Nest("Game", title)
		if board := t.boards.Screen(g.Session).Board; board != 0 {
			running = text.New("start.running_at").Nest("Game", title).With("Link", t.Place.Link(board))
		}
		offer, offered := games.PrivateOffer(setup, env)
		offered = offered && owner(g.Session) == 0 // Their own game would be in that one's way too.
		advice := text.New("start.join_it")
		switch {
		case g.Match.Accepts(games.Move{Verb: games.Stop}, env):
			advice = text.New("start.finish_it")
		case offered:
			advice = text.New("start.join_or_private")
		}
		f.Reply = &discord.Message{Content: t.Say(running, advice), Private: true}
		if offered {
			f.Reply.Components = control.Rows(paint.Button(offer, 0))
		}
	}
	t.boards.Show(f)
}
