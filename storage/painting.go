package storage

import (
	"context"
	"errors"

	"parlor/storage/internal/kv"
)

// A lag says that a session's board is behind the disk. It is written with every
// move, so it is three numbers rather than JSON: version, channel, and 1 if over.
type lag struct {
	version uint64
	channel ID
	over    bool
}

func markLagging(w kv.Writer, session *Session) {
	var over uint64
	if session.Over() {
		over = 1
	}
	w.Put(session.in(tableLagging), key{}.number(session.Version).number(session.Channel).number(over))
}

func decodeLag(data key) (lag, bool) {
	if len(data) != 3*8 {
		return lag{}, false
	}
	return lag{version: data.lastField(2), channel: data.lastField(1), over: data.lastField(0) == 1}, true
}

// rebuildLag stands in for a damaged lag. If the session is lost too, it counts
// as over.
func rebuildLag(r kv.Reader, k Key) (lag, error) {
	head, err := loadSession(r, k)
	if isLost(err) {
		return lag{over: true}, nil
	}
	if err != nil {
		return lag{}, err
	}
	return lag{head.Version, head.Channel, head.Over()}, nil
}

// SetScreen records which messages show a session.
func (s *Store) SetScreen(ctx context.Context, k Key, screen Screen) error {
	return s.db.Update(ctx, k.Guild, func(w kv.Writer) error {
		head, err := loadSession(w, k)
		if errors.Is(err, ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		head.Screen = screen
		return saveSession(w, head)
	})
}

// Painted notes that a version of a session is on the screen, and drops the
// session if that version ended it. It does not wait for the disk: losing the
// note only repeats an edit.
func (s *Store) Painted(k Key, version uint64) {
	s.db.UpdateLater(k.Guild, func(w kv.Writer) error {
		data, err := w.Get(k.in(tableLagging))
		behind, ok := decodeLag(data)
		if errors.Is(err, ErrDamaged) {
			behind, err = rebuildLag(w, k)
			ok = err == nil
		}
		if !ok || behind.version > version {
			return err
		}
		w.Delete(k.in(tableLagging))
		if behind.over {
			w.Delete(k.in(tableSessions))
		}
		return nil
	})
}

// Unpainted returns the sessions whose boards are behind the disk, in the
// servers that mine accepts.
func (s *Store) Unpainted(ctx context.Context, mine func(guild ID) bool) ([]Ref, error) {
	if err := s.db.Flush(ctx); err != nil {
		return nil, err
	}
	var refs []Ref
	err := s.scanner(ctx).each(tableLagging.key().all(), func(entry kv.Pair) error {
		k := Key{Guild: key(entry.Key).field(0), Session: key(entry.Key).field(1)}
		if !mine(k.Guild) {
			return nil
		}
		behind, ok := decodeLag(entry.Value)
		if !ok {
			var err error
			if behind, err = view(ctx, s, func(r kv.Reader) (lag, error) { return rebuildLag(r, k) }); err != nil {
				return err
			}
		}
		refs = append(refs, Ref{k, behind.channel})
		return nil
	})
	return refs, err
}
