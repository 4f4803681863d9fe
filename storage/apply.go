package storage

import (
	"context"
	"errors"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A Change is all that one move writes.
type Change struct {
	Guild ID
	// Event is the interaction or message that caused the change, or zero for a
	// timer. An event is applied at most once.
	Event ID
	At    time.Time
	// Session, if any, is the next state, with the Version that it was loaded at.
	Session *Session
	// Unseen says that Session changed in a way that needs no repaint.
	Unseen bool
	Memos  []model.Memo
	// Results are dropped in direct messages, which rank nowhere, unless Personal.
	Results []model.Result
	// Personal, with Guild zero, counts Results in the records of each player's own
	// Profile there.
	Personal bool
	// Tallies are set after Results, and are dropped in direct messages.
	Tallies []model.Tally
	// Recap, if any, is saved in the place of any with its ID.
	Recap *model.Recap
	// Jobs are queued. Each must be of this server, and of a kind of the caller's own.
	Jobs []Job
	// Done, if any, is the job that the change carries out, and so finishes. For a
	// JobSchedule, that queues the first run after At.
	Done *Job
	// SkippedFor, if set, is why that schedule's runs up to At were not made.
	SkippedFor string
}

// Apply writes a change and returns the session as saved. It returns
// ErrReplayed or ErrConflict, and writes nothing, if the event was seen before
// or Done is no longer queued, or if the session, a slot or a memo is no longer
// as the caller read it.
func (s *Store) Apply(ctx context.Context, change Change) (*Session, error) {
	if change.Session != nil && change.Session.Guild != change.Guild {
		return nil, errors.New("a change cannot save another server's session")
	}
	if change.Done != nil && change.Done.Guild != change.Guild {
		return nil, errors.New("a change cannot finish another server's job")
	}
	var saved *Session
	err := s.db.Update(ctx, change.Guild, func(w kv.Writer) (err error) {
		if err := recordEvent(w, change.Event); err != nil {
			return err
		}
		if change.Done != nil {
			// Unlike a player's move, a job does not show that the bot is still in the server.
			err = s.finishJob(w, change)
		} else if change.Session == nil || change.Session.Version == 0 {
			err = registerServer(w, change.Guild)
		}
		if err != nil {
			return err
		}
		if change.Session != nil {
			if saved, err = s.saveMove(w, change); err != nil {
				return err
			}
		}
		if err := s.writeMemos(w, change); err != nil {
			return err
		}
		if err := queueJobs(w, change); err != nil {
			return err
		}
		if err := s.saveRecap(w, change); err != nil {
			return err
		}
		if err := s.recordResults(w, change); err != nil {
			return err
		}
		return s.recordTallies(w, change)
	})
	if err != nil {
		return nil, err
	}
	return saved, nil
}

// recordEvent returns ErrReplayed if the event was recorded before.
func recordEvent(w kv.Writer, event ID) error {
	if event == 0 {
		return nil
	}
	seen, err := exists(w, eventKeys.key(event))
	if err != nil {
		return err
	}
	if seen {
		return ErrReplayed
	}
	w.Put(eventKeys.key(event), []byte{})
	return nil
}

func (s *Store) saveMove(w kv.Writer, change Change) (*Session, error) {
	next := *change.Session
	old, err := loadSession(w, next.Key)
	if errors.Is(err, ErrNotFound) {
		old, err = &storedSession{}, nil
	}
	if err != nil {
		return nil, err
	}
	if old.Version != next.Version {
		return nil, ErrConflict
	}

	next.Version++
	next.Screen = old.Screen
	if next.Over() {
		next.Slots = nil
	}
	if err := s.moveSlots(w, &old.Session, &next); err != nil {
		return nil, err
	}
	if err := s.registerPlayers(w, next.Guild, without(next.Players, old.Players)...); err != nil {
		return nil, err
	}
	if next.Schedule != 0 && next.Over() && (old.Version == 0 || !old.Over()) {
		if err := s.sessionEnded(w, next.Key, next.Schedule, change.At); err != nil {
			return nil, err
		}
	}

	stored := &storedSession{Session: next, JobDue: old.JobDue, Moved: millis(change.At)}
	if next.Deadline.Equal(old.Deadline) {
		stored.Moved = old.Moved
	}
	if stored.JobDue == 0 || millis(next.Deadline) < stored.JobDue {
		stored.queueDeadline(w)
	}
	if change.Unseen {
		return &stored.Session, saveUnseen(w, stored)
	}
	lagOf(&next, next.Version).save(w, next.Key)
	return &stored.Session, saveSession(w, stored)
}
