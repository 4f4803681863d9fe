package play

import (
	"context"
	"errors"

	"parlor/games"
	"parlor/storage"
)

// commit writes all that an outcome changes in one transaction. It returns the
// session as saved, if the match changed.
func (t *turn) commit(ctx context.Context, session *storage.Session, outcome games.Outcome) (*storage.Session, error) {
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
		change.Unseen = outcome.Unseen || outcome.Match.Placement() == games.InPrivate // No repaint could reach it.
	}
	for _, m := range outcome.Memos {
		change.Memos = append(change.Memos, storage.Memo{Name: storage.Name(m.Name), Was: m.Was, Value: m.Value, Amend: m.Amend, Expires: m.Expires})
	}
	for _, r := range outcome.Results {
		change.Results = append(change.Results, storage.Result{
			Player: storage.Player(r.Player), Game: r.Game, Record: r.Record, Won: r.Won, Tied: r.Tied, Points: r.Points, Tag: r.Tag,
		})
	}
	for _, tally := range outcome.Tallies {
		change.Tallies = append(change.Tallies, storage.Tally{Player: storage.Player(tally.Player), Day: tally.Day, Board: tally.Ranking, Points: tally.Points})
	}
	if recap := outcome.Recap; recap != nil {
		change.Recap = &storage.Recap{ID: session.Session, Expires: recap.Expires, Data: recap.Data}
		for _, entry := range recap.Entries {
			change.Recap.Entries = append(change.Recap.Entries, storage.RecapEntry{Player: storage.Player(entry.Player), Data: entry.Data})
		}
	}

	saved, err := t.store.Apply(ctx, change)
	if errors.Is(err, storage.ErrDamaged) && change.Session != nil {
		// The game could never be scored, so it could never end.
		return nil, errors.Join(err, t.store.Discard(ctx, session.Key))
	}
	return saved, err
}

// advance returns a session with a match's new state.
func advance(session storage.Session, match *games.Match) (_ storage.Session, err error) {
	session.State, err = match.Save()
	session.Dormant = false
	session.Deadline, session.Players = match.Deadline(), make([]storage.Player, len(match.Players()))
	for seat, player := range match.Players() {
		session.Players[seat] = storage.Player(player)
	}
	return session, err
}
