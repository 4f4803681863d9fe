package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A Key identifies a session.
type Key struct{ Guild, Session ID }

func (k Key) in(t keyspace) key { return t.key(k.Guild, k.Session) }

// keyOf returns the Key of a session's record, or of its lag's.
func keyOf(pair kv.Pair) Key { return Key{key(pair.Key).field(0), key(pair.Key).field(1)} }

// A Session is one game. It is kept until it is over and its last board has
// been painted.
type Session struct {
	Key     `json:"-"`
	Channel ID `json:"channel"`
	// Version counts the session's changes. It is zero before the first Apply.
	Version uint64 `json:"version"`
	// Deadline is when the session's JobDeadline is due. It is zero once the game is over.
	Deadline time.Time `json:"deadline,omitzero"`
	// Slots are held by this session alone, until it is over.
	Slots []model.Name `json:"slots,omitempty"`
	// Players are kept outside State, so that Forget can reach them.
	Players []model.Player `json:"players"`
	// Schedule is the one that started the session, if any.
	Schedule ID `json:"schedule,omitempty"`
	// Language, ByInteractions, Dormant and PingRole are stored for the caller, and mean nothing here.
	Language       string `json:"language,omitempty"`
	ByInteractions bool   `json:"by_interactions,omitempty"`
	Dormant        bool   `json:"dormant,omitempty"`
	PingRole       ID     `json:"ping_role,omitempty"`
	// Screen is changed only by SetScreen. Apply keeps the stored one.
	Screen Screen `json:"screen"`
	State  []byte `json:"-"`
}

// Over reports whether the game has ended.
func (s *Session) Over() bool { return s.Deadline.IsZero() }

// A Screen tells which messages show a session.
type Screen struct {
	// Board is the message that is kept up to date.
	Board ID `json:"board,omitempty"`
	// Former are earlier boards, newest last.
	Former []ID `json:"former,omitempty"`
	// IsAnswer marks a Board that is an interaction's own answer.
	IsAnswer bool `json:"is_answer,omitempty"`
	// Stale are former boards that still show live controls, and are yet to be retired.
	Stale []ID `json:"stale,omitempty"`
	// Moving says that a new board may have been posted, and its id not recorded.
	Moving bool `json:"moving,omitempty"`
}

func (s Screen) unsettled() bool { return s.Moving || len(s.Stale) > 0 }

// storedSession is stored as a line of JSON, with the state after it.
type storedSession struct {
	Session
	// JobDue is when the session's job is due, at or before its deadline. A move
	// that only pushes the deadline back leaves it alone, which saves two writes.
	JobDue uint64 `json:"wake,omitempty"`
	// Moved is the time of the change that set the deadline.
	Moved uint64 `json:"moved,omitempty"`
}

func decodeSession(k Key, data []byte) (*storedSession, error) {
	line, state, _ := bytes.Cut(data, []byte{'\n'})
	stored, err := decode[storedSession](line)
	if err != nil {
		return nil, err
	}
	stored.Key, stored.State = k, state
	return &stored, nil
}

func loadSession(r kv.Reader, k Key) (*storedSession, error) {
	data, err := r.Get(k.in(sessionKeys))
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, ErrNotFound
	}
	return decodeSession(k, data)
}

func saveSession(w kv.Writer, stored *storedSession) error {
	line, err := json.Marshal(stored)
	if err != nil {
		return fmt.Errorf("encode session: %w", err)
	}
	w.Put(stored.in(sessionKeys), bytes.Join([][]byte{line, stored.State}, []byte{'\n'}))
	return nil
}

// Session returns a session, or ErrNotFound.
func (s *Store) Session(ctx context.Context, k Key) (*Session, error) {
	stored, err := view(ctx, s, func(r kv.Reader) (*storedSession, error) { return loadSession(r, k) })
	if err != nil {
		return nil, err
	}
	return &stored.Session, nil
}

// Discard removes a session, even a damaged one, and frees its slots.
func (s *Store) Discard(ctx context.Context, k Key) error {
	return s.db.Update(ctx, k.Guild, func(w kv.Writer) error {
		stored, err := loadSession(w, k)
		w.Delete(k.in(sessionKeys))
		w.Delete(k.in(lagKeys))
		switch {
		case errors.Is(err, ErrNotFound):
			return nil
		case errors.Is(err, ErrDamaged):
			// DueJobs drops its deadline.
			return errors.Join(freeStraySlots(w, k), s.sessionEnded(w, k, 0, time.Time{}))
		case err != nil:
			return err
		}
		if stored.Schedule != 0 && !stored.Over() {
			if err := s.sessionEnded(w, k, stored.Schedule, fromMillis(stored.Moved)); err != nil {
				return err
			}
		}
		stored.dropDeadline(w)
		return s.freeSlots(w, k, stored.Slots)
	})
}

// isLost reports whether err says that a session can never be played again.
func isLost(err error) bool { return errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) }
