package play

import (
	"context"
	"errors"

	"parlor/games/engine"

	"parlor/storage"
)

// commit writes all that an outcome changes in one transaction. It returns the
// session as saved, if the match changed.
func (t *turn) commit(ctx context.Context, session *storage.Session, outcome engine.Outcome) (*storage.Session, error) {
	if outcome.Match == nil && len(outcome.Memos) == 0 {
		return nil, nil
	}
	change := storage.Change{Guild: t.Place.Guild, Event: t.Event, At: t.Now, Unseen: outcome.Unseen, Personal: !t.Place.InServer}
	if t.run != nil {
		change.Done = &t.run.job
	}
	if outcome.Match != nil {
		next, err := advance(*session, outcome.Match)
		if err != nil {
			return nil, err
		}
		if t.Interaction != nil {
			next.ByInteractions = t.Place.ByInteractions // The bot may have been added since, or removed.
		}
		change.Session = &next
		change.Unseen = outcome.Unseen || outcome.Match.Placement() == engine.InPrivate // No repaint could reach it.
	}
	change.Memos, change.Results, change.Tallies = outcome.Memos, outcome.Results, outcome.Tallies
	if change.Recap = outcome.Recap; change.Recap != nil {
		change.Recap.ID = session.Session
	}

	saved, err := t.store.Apply(ctx, change)
	if errors.Is(err, storage.ErrDamaged) && change.Session != nil {
		// The game could never be scored, so it could never end.
		return nil, errors.Join(err, t.store.Discard(ctx, session.Key))
	}
	return saved, err
}

// advance returns a session with a match's new state.
func advance(session storage.Session, match *engine.Match) (_ storage.Session, err error) {
	session.State, err = match.Save()
	session.Dormant = false
	session.Deadline, session.Players = match.Deadline(), match.Players()
	return session, err
}
