package play

import (
	"context"
	"errors"

	"parlor/games/engine"
	"parlor/storage"
	"parlor/storage/sessions"
)

// commit writes all that an outcome changes in one transaction. It returns the
// session as saved, if the match changed.
func (t *try) commit(ctx context.Context, session *sessions.Session, outcome engine.Outcome) (*sessions.Session, error) {
	if outcome.Match == nil && len(outcome.Memos) == 0 {
		return nil, nil
	}
	change, err := t.changeFor(session, outcome)
	if err != nil {
		return nil, err
	}
	saved, err := t.store.Apply(ctx, change)
	if errors.Is(err, storage.ErrDamaged) && change.Session != nil {
		// Every try would meet the same damage, so the game is given up to free its channel.
		return nil, errors.Join(err, t.store.Discard(ctx, session.Address))
	}
	if err != nil {
		return nil, err
	}
	for _, audience := range outcome.Notify {
		t.service.live.Notify(t.Place.Channel, audience, saved)
	}
	return saved, nil
}

// changeFor returns what an outcome writes. Its match, if any, becomes the session's next state.
func (t *try) changeFor(session *sessions.Session, outcome engine.Outcome) (change storage.Change, err error) {
	change = storage.Change{
		Guild: t.Place.Guild, Event: t.Event, At: t.Now, Unseen: outcome.Unseen, Personal: !t.Place.InServer,
		Memos: outcome.Memos, Cards: outcome.Cards,
		Results: outcome.Results, Gains: outcome.Gains, Finished: outcome.Finished, Turnout: outcome.Turnout, Newcomer: t.newcomer(),
	}
	if entry := outcome.Logged; entry != nil {
		t.LogAs(entry.Command)
		for _, option := range entry.Options {
			t.LogOption(option[0], option[1])
		}
		change.Action = &t.Action
	}
	if match := outcome.Match; match != nil {
		next := *session
		next.State, err = match.Save()
		next.Deadline, next.Players, next.Dormant = match.Deadline(), match.Players(), false
		if t.Interaction != nil {
			next.ByInteractions = t.Place.ByInteractions // The bot may have been added since, or removed.
		}
		change.Session = &next
		change.Unseen = outcome.Unseen || match.Placement() == engine.InPrivate // A private board cannot be repainted later.
	}
	return change, err
}
