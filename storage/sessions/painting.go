package sessions

import (
	"context"
	"errors"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A lag says that a session's messages are behind the disk. It repeats a little
// of the session, so that Painted need not decode one, and is written with every
// move, so it is three numbers rather than JSON.
type lag struct {
	// version is the one that must be painted.
	version uint64
	channel uint64
	flags   lagFlags
}

type lagFlags uint64

const (
	lagOver      lagFlags = 1 << iota // the game has ended
	lagLooseEnds                      // the screen is Moving, or has Stale boards
)

// lagOf returns the lag of a session that waits for a version to be painted.
func lagOf(session *Session, version uint64) lag {
	behind := lag{version: version, channel: session.Channel}
	if session.Over() {
		behind.flags |= lagOver
	}
	if session.Screen.hasLooseEnds() {
		behind.flags |= lagLooseEnds
	}
	return behind
}

func (l lag) save(w kv.Writer, address Address) {
	w.Put(address.in(lagKeys), records.Key{}.Number(l.version).Number(l.channel).Number(uint64(l.flags)))
}

func decodeLag(data records.Key) (lag, bool) {
	if len(data) != 3*8 {
		return lag{}, false
	}
	return lag{version: data.LastField(2), channel: data.LastField(1), flags: lagFlags(data.LastField(0))}, true
}

// loadLag rebuilds a damaged lag from its session. If that is lost too, the game
// counts as over.
func loadLag(r kv.Reader, address Address) (behind lag, found bool, err error) {
	data, err := r.Get(address.in(lagKeys))
	if !errors.Is(err, kv.ErrDamaged) {
		behind, found = decodeLag(data)
		return behind, found, err
	}
	stored, err := loadSession(r, address)
	if isLost(err) {
		return lag{flags: lagOver}, true, nil
	}
	if err != nil {
		return lag{}, false, err
	}
	return lagOf(&stored.Session, stored.Version), true, nil
}

// saveUnseen saves a session without asking for a new paint. One that is over,
// and has nothing left to paint, is dropped.
func saveUnseen(w kv.Writer, stored *storedSession) error {
	behind, lagging, err := loadLag(w, stored.Address)
	switch {
	case err != nil:
		return err
	case lagging || stored.Screen.hasLooseEnds():
		lagOf(&stored.Session, behind.version).save(w, stored.Address)
	case stored.Over():
		w.Delete(stored.in(sessionKeys))
		return nil
	}
	return saveSession(w, stored)
}

// SetScreen records which messages show a session. A screen that is Moving or has
// Stale boards makes the session lag, until one with neither is set and Painted
// is called after that.
func (s *Store) SetScreen(ctx context.Context, address Address, screen Screen) error {
	return s.db.Update(ctx, address.Guild, func(w kv.Writer) error {
		stored, err := loadSession(w, address)
		if errors.Is(err, records.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		sameLag := stored.Screen.hasLooseEnds() == screen.hasLooseEnds()
		stored.Screen = screen
		if sameLag {
			return saveSession(w, stored)
		}
		return saveUnseen(w, stored)
	})
}

// Painted notes that a version of a session is on the screen, and drops the
// session if that version ended it. It does neither while the screen is Moving or
// has Stale boards. It does not wait for the disk: losing the note only repeats
// an edit.
func (s *Store) Painted(address Address, version uint64) {
	s.db.UpdateLater(address.Guild, func(w kv.Writer) error {
		behind, lagging, err := loadLag(w, address)
		if !lagging || behind.version > version || behind.flags&lagLooseEnds != 0 {
			return err
		}
		w.Delete(address.in(lagKeys))
		if behind.flags&lagOver != 0 {
			w.Delete(address.in(sessionKeys))
		}
		return nil
	})
}

// Unpainted returns the sessions whose boards are behind the disk, in the
// servers that mine accepts.
func (s *Store) Unpainted(ctx context.Context, mine func(guild uint64) bool) ([]Ref, error) {
	if err := s.db.Flush(ctx); err != nil {
		return nil, err
	}
	var refs []Ref
	err := s.db.Scanner(ctx).Each(lagKeys.Key().All(), func(pair kv.Pair) error {
		k := addressOf(pair)
		if !mine(k.Guild) {
			return nil
		}
		behind, lagging := decodeLag(pair.Value)
		if !lagging {
			err := s.db.View(ctx, func(r kv.Reader) (err error) {
				behind, lagging, err = loadLag(r, k)
				return err
			})
			if !lagging {
				return err
			}
		}
		refs = append(refs, Ref{k, behind.channel})
		return nil
	})
	return refs, err
}
