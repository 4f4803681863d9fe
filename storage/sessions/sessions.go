package sessions

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// An Address identifies a session.
type Address struct{ Guild, Session uint64 }

func (address Address) in(t records.Space) records.Key { return t.Key(address.Guild, address.Session) }

// Record returns the key of the session's record.
func (address Address) Record() records.Key { return address.in(sessionKeys) }

// IsSession reports whether k is that of a session's record.
func IsSession(k records.Key) bool { return records.Space(k[0]) == sessionKeys }

// AllKeys returns the range of every session's record.
func AllKeys() kv.Range { return sessionKeys.Key().All() }

// Running returns the session in a record, or nil if it is damaged or over.
func Running(pair kv.Pair) *Session {
	stored, err := decodeSession(pair)
	if err != nil || stored.Over() {
		return nil
	}
	return &stored.Session
}

// addressOf returns the Address of a session's record, or of its lag's.
func addressOf(pair kv.Pair) Address {
	return Address{records.Key(pair.Key).Field(0), records.Key(pair.Key).Field(1)}
}

// A Session is one game. It is kept until it is over and its last board has
// been painted.
type Session struct {
	Address `json:"-"`
	Channel uint64 `json:"channel"`
	// Version counts the session's changes. It is zero before the first Apply.
	Version uint64 `json:"version"`
	// Deadline is when the session's job is due. It is zero once the game is over.
	Deadline time.Time `json:"deadline,omitzero"`
	// Slots are held by this session alone, until it is over.
	Slots []model.Name `json:"slots,omitempty"`
	// Players are kept outside State, so that Forget can reach them.
	Players []model.Player `json:"players"`
	// Schedule is the one that started the session, if any.
	Schedule uint64 `json:"schedule,omitempty"`
	// Language, ByInteractions, Dormant and PingRole are stored for the caller, and mean nothing here.
	Language       string `json:"language,omitempty"`
	ByInteractions bool   `json:"by_interactions,omitempty"`
	Dormant        bool   `json:"dormant,omitempty"`
	PingRole       uint64 `json:"ping_role,omitempty"`
	// Screen is changed only by SetScreen. Apply keeps the stored one.
	Screen Screen `json:"screen"`
	State  []byte `json:"-"`
}

// Over reports whether the game has ended.
func (s *Session) Over() bool { return s.Deadline.IsZero() }

// A Screen tells which messages show a session.
type Screen struct {
	// Board is the message that is kept up to date.
	Board uint64 `json:"board,omitempty"`
	// Former are earlier boards, newest last.
	Former []uint64 `json:"former,omitempty"`
	// IsAnswer marks a Board that is an interaction's own answer.
	IsAnswer bool `json:"is_answer,omitempty"`
	// Stale are former boards that still show live controls, and are yet to be retired.
	Stale []uint64 `json:"stale,omitempty"`
	// Moving says that a new board may have been posted, and its id not recorded.
	Moving bool `json:"moving,omitempty"`
}

func (s Screen) hasLooseEnds() bool { return s.Moving || len(s.Stale) > 0 }

// storedSession is stored as a line of JSON, with the state after it.
type storedSession struct {
	Session
	// JobDue is when the session's job is due, at or before its deadline. A move
	// that only pushes the deadline back leaves it alone, which saves two writes.
	JobDue uint64 `json:"wake,omitempty"`
	// Moved is the time of the change that set the deadline.
	Moved uint64 `json:"moved,omitempty"`
}

// decodeSession fails only with ErrNotFound or ErrDamaged.
func decodeSession(pair kv.Pair) (*storedSession, error) {
	var state []byte
	pair.Value, state, _ = bytes.Cut(pair.Value, []byte{'\n'})
	stored, err := records.Require[storedSession](pair)
	if err != nil {
		return nil, err
	}
	stored.Address, stored.State = addressOf(pair), state
	return &stored, nil
}

func loadSession(r kv.Reader, address Address) (*storedSession, error) {
	return decodeSession(r.Get(address.Record()))
}

func (s *storedSession) save(w kv.Writer) {
	line, err := json.Marshal(s)
	w.Fail(err)
	w.Put(s.Record(), bytes.Join([][]byte{line, s.State}, []byte{'\n'}))
}

// Get returns a session, or ErrNotFound.
func (s *Store) Get(ctx context.Context, address Address) (*Session, error) {
	pair, err := s.db.Find(ctx, address.Record())
	if err != nil {
		return nil, err
	}
	stored, err := decodeSession(pair)
	if err != nil {
		return nil, err
	}
	return &stored.Session, nil
}

// Save writes the next version of a session, or returns ErrConflict, and reports
// whether that has ended the game. An unseen change asks for no repaint.
func (s *Store) Save(w kv.Writer, next Session, at time.Time, unseen bool) (saved *Session, ended bool, err error) {
	old, err := loadSession(w, next.Address)
	if errors.Is(err, records.ErrNotFound) {
		old, err = &storedSession{}, nil
	}
	if err != nil {
		return nil, false, err
	}
	if old.Version != next.Version {
		return nil, false, records.ErrConflict
	}

	next.Version++
	next.Screen = old.Screen
	if next.Over() {
		next.Slots = nil
	}
	if err := s.moveSlots(w, &old.Session, &next); err != nil {
		return nil, false, err
	}
	s.players.Register(w, next.Guild, records.Without(next.Players, old.Players)...)
	ended = next.Over() && (old.Version == 0 || !old.Over())

	stored := &storedSession{Session: next, JobDue: old.JobDue, Moved: records.Millis(at)}
	if next.Deadline.Equal(old.Deadline) {
		stored.Moved = old.Moved
	}
	if stored.JobDue == 0 || records.Millis(next.Deadline) < stored.JobDue {
		stored.queueDeadline(w)
	}
	if unseen {
		saveUnseen(w, stored)
	} else {
		lagOf(&next, next.Version).save(w, next.Address)
		stored.save(w)
	}
	return &stored.Session, ended, nil
}

// A Discarded is what is known of a session that was removed before its end.
type Discarded struct {
	// Schedule is zero if none started it, or if the record was damaged.
	Schedule uint64
	Moved    time.Time
}

// Discard removes a session, even a damaged one, and frees its slots. It returns nil
// unless a schedule may be waiting for the session.
func (s *Store) Discard(w kv.Writer, address Address) *Discarded {
	stored, err := loadSession(w, address)
	w.Delete(address.Record())
	w.Delete(address.in(lagKeys))
	switch {
	case errors.Is(err, kv.ErrDamaged): // Its job is dropped when it falls due.
		freeStraySlots(w, address)
		return &Discarded{}
	case err != nil:
		return nil
	}
	stored.dropDeadline(w)
	if s.freeSlots(w, address, stored.Slots); stored.Schedule == 0 || stored.Over() {
		return nil
	}
	return &Discarded{stored.Schedule, records.FromMillis(stored.Moved)}
}
