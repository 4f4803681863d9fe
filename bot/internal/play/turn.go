package play

import (
	"context"
	"errors"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games"
	"parlor/games/text"
	"parlor/storage"
)

// A turn is one try at a request, alone in its channel.
type turn struct {
	*request.Request
	service *Service
	store   *storage.Store
	boards  paint.Hold

	// job is the one that the turn's commit finishes, if any.
	job *storage.Job
	// byReply tells that the request is a reply to one of the bot's messages.
	byReply bool
	// readErr holds the failures of the reads that a game asked for. The game has
	// then seen too little, and its outcome must not be used.
	readErr error
}

// play makes a move, saves it and shows it.
func (t *turn) play(ctx context.Context, g paint.Game, move games.Move) error {
	outcome, err := g.Match.Play(move, t.env(ctx))
	if refusal, refused := errors.AsType[*text.Error](err); refused && t.readErr == nil {
		if f := t.frame(g); t.boards.NeedsRefresh(f) {
			f.Reply, t.Told = &discord.Message{Content: t.Say(refusal.Message), Private: true}, true
			t.boards.Show(f)
		}
	}
	return t.carryOut(ctx, g.Session, outcome, err)
}

// carryOut does what a game asked for, or returns its refusal. session is the one
// that outcome.Match is saved as.
func (t *turn) carryOut(ctx context.Context, session *storage.Session, outcome games.Outcome, refusal error) error {
	switch {
	case t.readErr != nil:
		return t.readErr
	case refusal != nil:
		return refusal
	case outcome.Start != nil:
		return t.start(ctx, *outcome.Start, t.Event)
	case outcome.Form != nil && t.Responder == nil:
		return text.New("reply.needs_form").Err()
	case outcome.Form != nil:
		openForm(t.Request, *outcome.Form)
		return nil
	case outcome.Discard:
		return t.store.Discard(ctx, session.Key)
	}

	saved, err := t.commit(ctx, session, outcome, storage.Change{})
	if err != nil {
		return err
	}
	var reply *discord.Message
	if outcome.Reply != nil {
		reply = new(paint.Message(*outcome.Reply, 0))
		reply.Private = !outcome.Public
	}
	if saved != nil {
		f := t.frame(paint.Game{Session: saved, Match: outcome.Match})
		f.Receipt, f.Reply = outcome.Receipt, reply
		t.narrate(ctx, &f)
		t.boards.Show(f)
	} else if reply != nil {
		t.Send(*reply)
	}
	return nil
}

// commit adds the match, its memos and its results to change, and writes that in
// one transaction. It returns the session as saved, if the match changed.
func (t *turn) commit(ctx context.Context, session *storage.Session, outcome games.Outcome, change storage.Change) (*storage.Session, error) {
	if outcome.Match == nil && len(outcome.Memos) == 0 && t.job == nil {
		return nil, nil
	}
	change.Guild, change.Event, change.At, change.Done = t.Place.Guild, t.Event, t.Now, t.job
	if match := outcome.Match; match != nil {
		state, err := match.Save()
		if err != nil {
			return nil, err
		}
		next := *session
		next.State, next.Deadline, next.Players = state, match.Deadline(), nil
		for _, player := range match.Players() {
			next.Players = append(next.Players, storage.Player(player))
		}
		change.Session = &next
	}
	for _, m := range outcome.Memos {
		change.Memos = append(change.Memos, storage.Memo{Name: storage.Name(m.Name), Was: m.Was, Value: m.Value, Expires: m.Expires})
	}
	for _, r := range outcome.Results {
		change.Results = append(change.Results, storage.Result{
			Player: storage.Player(r.Player), Game: r.Game, Record: r.Record, Won: r.Won, Tied: r.Tied, Points: r.Points, Tag: r.Tag,
		})
	}
	saved, err := t.store.Apply(ctx, change)
	if errors.Is(err, storage.ErrDamaged) && change.Session != nil {
		// The game could never be scored, so it could never end.
		return nil, errors.Join(err, t.store.Discard(ctx, session.Key))
	}
	return saved, err
}

// frame returns a game's board as this turn would have it painted.
func (t *turn) frame(g paint.Game) paint.Frame {
	f := paint.Frame{
		Game: g, Scene: t.SharedScene(), Place: t.Place, Priority: discord.Live,
		Responder: t.Responder, ByReply: t.byReply,
	}
	if g.IsPrivate() {
		f.Scene = t.OwnScene()
	}
	if t.Responder != nil && t.Control.Session == g.Session.Session {
		f.Clicked = t.Responder.Source()
	}
	return f
}

func openForm(r *request.Request, form games.Form) {
	r.Responder.Go(func(ctx context.Context) error {
		return r.Responder.OpenForm(ctx, paint.Modal(form, r.Control.Session))
	})
}
