package sessions

import (
	"context"
	"errors"
	"slices"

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

// decodeLag rebuilds a damaged lag from its session. If that is lost too, the game
// counts as over.
func decodeLag(r kv.Reader, pair kv.Pair) (behind lag, found bool) {
	if data := records.Key(pair.Value); len(data) == 3*8 {
		return lag{version: data.LastField(2), channel: data.LastField(1), flags: lagFlags(data.LastField(0))}, true
	}
	if !pair.Damaged {
		return lag{}, false
	}
	if stored, err := loadSession(r, addressOf(pair)); err == nil {
		return lagOf(&stored.Session, stored.Version), true
	}
	return lag{flags: lagOver}, true
}

// saveUnseen saves a session without asking for a new paint. One that is over,
// and has nothing left to paint, is dropped.
func saveUnseen(w kv.Writer, stored *storedSession) {
	behind, lagging := decodeLag(w, w.Get(stored.in(lagKeys)))
	if lagging || stored.Screen.hasLooseEnds() {
		lagOf(&stored.Session, behind.version).save(w, stored.Address)
	} else if stored.Over() {
		w.Delete(stored.Record())
		return
	}
	stored.save(w)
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
			stored.save(w)
		} else {
			saveUnseen(w, stored)
		}
		return nil
	})
}

// Painted notes that a version of a session is on the screen, and drops the
// session if that version ended it. It does neither while the screen is Moving or
// has Stale boards. It does not wait for the disk: losing the note only repeats
// an edit.
func (s *Store) Painted(address Address, version uint64) {
	s.db.UpdateLater(address.Guild, func(w kv.Writer) error {
		behind, lagging := decodeLag(w, w.Get(address.in(lagKeys)))
		if !lagging || behind.version > version || behind.flags&lagLooseEnds != 0 {
			return nil
		}
		w.Delete(address.in(lagKeys))
		if behind.flags&lagOver != 0 {
			w.Delete(address.Record())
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
	refs, err := records.View(ctx, s.db, func(r kv.Reader) (refs []Ref) {
		for pair := range records.All(r, lagKeys.Key().All()) {
			if behind, lagging := decodeLag(r, pair); lagging {
				refs = append(refs, Ref{addressOf(pair), behind.channel})
			}
		}
		return refs
	})
	return slices.DeleteFunc(refs, func(ref Ref) bool { return !mine(ref.Guild) }), err
}
