package storage

import (
	"context"
	"errors"
	"time"

	"parlor/storage/internal/kv"
)

// A Ref points at a session and the channel whose turn it must wait for.
type Ref struct {
	Key
	Channel ID
}

// errEnough ends a scan early.
var errEnough = errors.New("enough")

func (h *sessionHead) wakeKey() key { return tableDue.key(h.Wake, h.Guild, h.Session.Session) }

// schedule moves the session's wake-up to its deadline.
func (h *sessionHead) schedule(w kv.Writer) {
	h.unschedule(w)
	if !h.Over() {
		h.Wake = max(millis(h.Deadline), 1)
		w.Put(h.wakeKey(), []byte{})
	}
}

func (h *sessionHead) unschedule(w kv.Writer) {
	if h.Wake != 0 {
		w.Delete(h.wakeKey())
		h.Wake = 0
	}
}

// Due returns up to limit sessions whose deadline has come, in the servers that
// mine accepts. A damaged session is returned too, with no channel.
func (s *Store) Due(ctx context.Context, now time.Time, mine func(guild ID) bool, limit int) ([]Ref, error) {
	var due []Ref
	err := s.scanner(ctx).each(tableDue.key().before(millis(now)+1), func(entry kv.Pair) error {
		wake := key(entry.Key)
		k := Key{Guild: wake.field(1), Session: wake.field(2)}
		if !mine(k.Guild) {
			return nil
		}
		if len(due) >= limit {
			return errEnough
		}
		session, err := s.Session(ctx, k)
		switch {
		case errors.Is(err, ErrDamaged):
			due = append(due, Ref{Key: k})
		case errors.Is(err, ErrNotFound), err == nil && (session.Over() || session.Deadline.After(now)):
			s.db.UpdateLater(k.Guild, func(w kv.Writer) error { return reschedule(w, k, wake) })
		case err != nil:
			return err
		default:
			due = append(due, Ref{k, session.Channel})
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return due, err
}

// reschedule replaces a wake-up that came early, or that has lost its session.
func reschedule(w kv.Writer, k Key, wake key) error {
	w.Delete(wake)
	head, err := loadSession(w, k)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	head.schedule(w)
	return saveSession(w, head)
}
