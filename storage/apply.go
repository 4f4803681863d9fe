package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/audit"
	"parlor/storage/internal/events"
	"parlor/storage/internal/kv"
	"parlor/storage/jobqueue"
	"parlor/storage/players"
	"parlor/storage/servers"
	"parlor/storage/sessions"
)

// A Change is all that one move writes.
type Change struct {
	Guild ID
	// Event is the interaction or message that caused the change, or zero for a
	// timer. An event is applied at most once.
	Event ID
	At    time.Time
	// Session, if any, is the next state, with the Version that it was loaded at.
	Session *sessions.Session
	// Unseen says that Session changed in a way that needs no repaint.
	Unseen bool
	Memos  []model.Memo
	Cards  []model.Card
	// Results are dropped in direct messages, which rank nowhere, unless Personal.
	Results []model.Result
	// Gains say what the games added to the careers among the Memos.
	Gains []model.Gain
	// Finished is the kind of game that the Results come from. It and Turnout, if set,
	// count in a server's activity.
	Finished string
	Turnout  model.Turnout
	// Personal, with Guild zero, counts Results in the records of each player's own
	// Profile there.
	Personal bool
	// Newcomer, if any, made the move. Their profile notes when they joined, for a game
	// that ends on somebody else's move.
	Newcomer Newcomer
	// Action, if any, goes in the admins' log.
	Action *audit.Action
	// Jobs are queued. Each must be of this server.
	Jobs []jobqueue.Job
	// Done, if any, is the job that the change carries out, and so finishes.
	Done *jobqueue.Job
}

// A Newcomer is a player who has not been in the server for long enough to earn points.
type Newcomer struct {
	model.Player
	Joined time.Time
}

// Apply writes a change and returns the session as saved. It returns
// ErrReplayed or ErrConflict, and writes nothing, if the event was seen before
// or Done is no longer queued, or if the session, a slot or a memo is no longer
// as the caller read it.
func (s *Store) Apply(ctx context.Context, change Change) (*sessions.Session, error) {
	if err := change.check(); err != nil {
		return nil, err
	}
	var saved *sessions.Session
	err := s.db.Update(ctx, change.Guild, func(w kv.Writer) (err error) {
		if err := events.Record(w, change.Event); err != nil {
			return err
		}
		if change.Done != nil && !s.Jobs.FinishIn(w, change.done()) {
			return ErrReplayed
		}
		// Unlike a player's move, a job does not show that the bot is still in the server.
		if change.Done == nil && (change.Session == nil || change.Session.Version == 0) {
			servers.Register(w, change.Guild)
		}
		if change.Session != nil {
			if saved, err = s.saveSession(w, change); err != nil {
				return err
			}
		}
		for _, memo := range change.Memos {
			if err := s.Memos.Save(w, change.Guild, change.At, memo); err != nil {
				return err
			}
		}
		for _, card := range change.Cards {
			s.Cards.Save(w, change.Guild, card)
		}
		for _, job := range change.Jobs {
			job.Queue(w)
		}
		s.Audit.Log(audit.WithAction(ctx, change.Action), w, change.Guild)
		s.recordResults(w, change)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// check keeps a change within its server, whose writes alone its transaction excludes.
func (c Change) check() error {
	switch {
	case c.Session != nil && c.Session.Guild != c.Guild:
		return errors.New("a change cannot save another server's session")
	case c.Done != nil && c.Done.Guild != c.Guild:
		return errors.New("a change cannot finish another server's job")
	case slices.ContainsFunc(c.Jobs, func(job jobqueue.Job) bool { return job.Guild != c.Guild || job.Kind == "" }):
		return errors.New("a change cannot queue another server's job, or one of no kind")
	}
	return nil
}

func (c Change) done() jobqueue.Done {
	done := jobqueue.Done{Job: *c.Done, At: c.At}
	if c.Session != nil && c.Session.Schedule == done.Subject {
		done.Started = c.Session.Session
	}
	return done
}

func (s *Store) saveSession(w kv.Writer, change Change) (*sessions.Session, error) {
	saved, ended, err := s.Sessions.Save(w, *change.Session, change.At, change.Unseen)
	if err == nil && ended && saved.Schedule != 0 {
		s.Schedules.SessionEnded(w, saved.Address, saved.Schedule, change.At)
	}
	return saved, err
}

// recordResults is the one place through which every finished game's results are saved.
func (s *Store) recordResults(w kv.Writer, change Change) {
	if newcomer := change.Newcomer; newcomer.ID != 0 {
		s.Players.ChangeProfile(w, change.Guild, newcomer.Player, func(profile *players.StoredProfile) { profile.Joined = newcomer.Joined })
	}
	if change.Guild != 0 && change.Turnout.Kind != "" {
		s.Activity.CountEvent(w, change.Guild, change.At, change.Turnout)
	}
	if change.Guild != 0 {
		s.Scores.Record(w, change.Guild, change.At, change.Finished, change.Results, change.Gains)
	} else if change.Personal {
		s.Players.RecordPersonal(w, change.At, change.Results)
	}
}

// Discard removes a session, even a damaged one. A schedule that waited for it goes on.
func (s *Store) Discard(ctx context.Context, address sessions.Address) error {
	return s.db.Update(ctx, address.Guild, func(w kv.Writer) error {
		if discarded := s.Sessions.Discard(w, address); discarded != nil {
			s.Schedules.SessionEnded(w, address, discarded.Schedule, discarded.Moved)
		}
		return nil
	})
}
