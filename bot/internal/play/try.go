package play

import (
	"cmp"
	"context"
	"errors"

	"parlor/bot/internal/discord"
	"parlor/bot/internal/format"
	"parlor/bot/internal/paint"
	"parlor/bot/internal/request"
	"parlor/games/engine"
	"parlor/games/screen"
	"parlor/games/text"
	"parlor/storage"
	"parlor/storage/sessions"
)

// A try is one go at a request. After a conflict the request gets a new one.
type try struct {
	*request.Request
	service *Service
	store   *storage.Store
	boards  *paint.Painter

	// loadedSession is that of the running match that a lasting control has loaded, if any.
	loadedSession *sessions.Session
	// changesSeen counts the changes to live boards that were saved before the try began.
	changesSeen uint64
	// byReply tells that the request is a reply to one of the bot's messages.
	byReply bool
	// readErr holds the failures of the reads that a game asked for. The game has
	// then seen too little, and its outcome must not be used.
	readErr error
}

// play makes a move, saves it and shows it. A refused tap repaints its board too, if that
// may be out of date.
func (t *try) play(ctx context.Context, g paint.Game, move engine.Move) error {
	outcome, err := g.Match.Play(move, t.envOf(ctx, g.Session))
	if refusal, refused := errors.AsType[*text.Error](err); refused && t.readErr == nil && !g.IsPrivate() {
		if f := t.frame(g); t.boards.NeedsRefresh(f) {
			f.Reply, t.Told = new(screen.Private(t.Say(refusal.Message))), true
			t.boards.Show(f)
		}
	}
	return t.carryOut(ctx, g.Session, outcome, err)
}

// carryOut does what a game asked for, or returns its refusal. session is the one
// that outcome.Match is saved as.
func (t *try) carryOut(ctx context.Context, session *sessions.Session, outcome engine.Outcome, refusal error) error {
	switch {
	case t.readErr != nil:
		return t.readErr
	case refusal != nil:
		return refusal
	case outcome.Start != nil:
		return t.start(ctx, *outcome.Start)
	case outcome.Form != nil && t.Responder == nil:
		return text.New("reply.needs_form").Err()
	case outcome.Form != nil:
		openForm(t.Request, *outcome.Form)
		return nil
	case outcome.Discard:
		return t.store.Discard(ctx, session.Address)
	}
	saved, err := t.commit(ctx, cmp.Or(session, t.loadedSession), outcome)
	if err == nil {
		t.show(ctx, saved, outcome)
	}
	return err
}

// show has an outcome painted and answered. saved is nil if no match changed.
func (t *try) show(ctx context.Context, saved *sessions.Session, outcome engine.Outcome) {
	reply := t.replyOf(outcome)
	// A private board must never take the place of a public one.
	inPlace := reply != nil && outcome.InPlace && t.Interaction != nil && t.Interaction.MessageIsPrivate
	g := paint.Game{Session: saved, Match: outcome.Match}
	if saved != nil && g.IsPrivate() {
		t.boards.ShowPrivately(t.frame(g))
		return
	}
	if saved != nil && !outcome.Unseen && t.isOnlyWayTo(g) {
		t.showByTap(ctx, g, outcome, inPlace)
		return
	}
	isLive := outcome.Live != nil && t.Responder != nil
	if isLive {
		t.showLive(*reply, *outcome.Live, inPlace)
	} else if inPlace {
		t.Replace(*reply)
	}
	answered := isLive || inPlace
	if saved == nil || outcome.Unseen && t.Place.MayEdit {
		switch {
		case answered, t.Responder == nil:
		case reply != nil:
			t.Send(*reply)
		default:
			t.Responder.Go(func(ctx context.Context) error { return t.Responder.Finish(ctx, outcome.Receipt) })
		}
		return
	}
	f := t.frame(g)
	f.Announcement = outcome.Announcement
	if answered {
		f.Responder = nil
	} else {
		f.Receipt, f.Reply = outcome.Receipt, reply
		t.narrate(ctx, &f)
	}
	t.boards.Show(f)
}

func (t *try) replyOf(outcome engine.Outcome) *screen.Screen {
	if outcome.Reply == nil {
		return nil
	}
	reply := *outcome.Reply
	reply.Private = !outcome.Public
	if outcome.Sheet != nil {
		reply.Add(format.SheetFiles(*outcome.Sheet, t.Settings.Today(t.Now).Day)...)
	}
	return &reply
}

// frame returns a game's board as this try would have it painted.
func (t *try) frame(g paint.Game) paint.Frame {
	f := paint.Frame{
		Game: g, Scene: t.SharedScene(), Place: t.Place, Priority: discord.Live,
		Responder: t.Responder, ByReply: t.byReply,
	}
	if g.IsPrivate() || t.Place.Solitary {
		f.Scene = t.OwnScene()
	}
	if !g.IsPrivate() {
		f.Scene.Language = t.boardLanguage(g.Session)
	}
	if t.Responder != nil && t.Control.Session == g.Session.Session {
		f.Clicked = t.Responder.Source()
	}
	return f
}

// boardLanguage returns the server's language, or elsewhere that of the game's starter.
func (t *try) boardLanguage(session *sessions.Session) text.Language {
	return cmp.Or(text.Language(session.Language), t.Place.Language)
}

func openForm(r *request.Request, form screen.Form) {
	form.Session = r.Control.Session
	r.Responder.Go(func(ctx context.Context) error { return r.Responder.OpenForm(ctx, form) })
}
