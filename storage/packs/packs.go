package packs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Max is how many packs one server may have.
const Max = 50

// keptUndo is how long a Put can be undone, from when Tidy first sees it.
const keptUndo = records.Day

// ErrTooMany reports a server that already has Max packs.
var ErrTooMany = errors.New("too many packs")

// Info describes a pack without its entries.
type Info struct {
	Name    string `json:"name"`
	Entries int    `json:"entries"`
	// Digest changes whenever the entries or the language do. It is 16 hexadecimal
	// digits, or empty if damage has lost it, and then the entries must not be cached.
	Digest string `json:"digest,omitempty"`
	// Language is a tag such as "es", or empty if the pack names none.
	Language string `json:"language,omitempty"`
}

type storedPack struct {
	Info
	// Undoable says that the Put which made the pack can still be undone. What
	// it replaced, if anything, is in packUndoKeys.
	Undoable bool `json:"undoable,omitempty"`
	// Replaced describes that pack, and is zero if there was none.
	Replaced Info `json:"replaced,omitzero"`
	// UndoEnds is set by Tidy, which unlike Put is told the time.
	UndoEnds time.Time `json:"undo_ends,omitzero"`
}

// A packName identifies a pack's records.
type packName struct {
	guild uint64
	name  string
}

func packNameOf(k records.Key) packName { return packName{k.Field(0), k.TextAfter(1)} }

func (p packName) in(space records.Space) records.Key { return space.Key(p.guild).Text(p.name) }

func packDigest(encodedEntries []byte, language string) string {
	sum := sha256.Sum256(append([]byte(language), encodedEntries...))
	return hex.EncodeToString(sum[:8])
}

// List lists a server's packs, by name.
func (s *Store) List(ctx context.Context, guild uint64) ([]Info, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (packs []Info) {
		for pair := range records.All(r, packKeys.Key(guild).All()) {
			packs = append(packs, s.describe(pair))
		}
		return packs
	})
}

// Info describes one pack, or returns ErrNotFound. Of a damaged pack it may
// know only the name.
func (s *Store) Info(ctx context.Context, guild uint64, name string) (Info, error) {
	pair, err := s.db.Find(ctx, packName{guild, name}.in(packKeys))
	if err != nil {
		return Info{}, err
	}
	return s.describe(pair), nil
}

func (s *Store) describe(pair kv.Pair) Info {
	return cmp.Or(records.OrZero[Info](s.db, pair), Info{Name: packNameOf(pair.Key).name})
}

// Words returns a pack's entries, or ErrNotFound.
func (s *Store) Words(ctx context.Context, guild uint64, name string) ([]model.Word, error) {
	pair, err := s.db.Find(ctx, packName{guild, name}.in(packEntryKeys))
	if err != nil {
		return nil, err
	}
	return records.Decode[[]model.Word](pair.Value)
}

// Put adds a pack, or replaces the one of that name, which it keeps for about a day
// for Undo. language may be empty.
func (s *Store) Put(ctx context.Context, guild uint64, name, language string, entries []model.Word) error {
	_, err := s.Revise(ctx, guild, name, "", language, entries)
	return err
}

// Revise is Put, and returns the new digest. Given the digest of an earlier Put, it corrects
// that one, so that Undo undoes both. It returns ErrConflict if the pack has changed since.
func (s *Store) Revise(ctx context.Context, guild uint64, name, digest, language string, entries []model.Word) (string, error) {
	encoded, err := json.Marshal(entries)
	if err != nil {
		return "", err
	}
	pack := packName{guild, name}
	stored := storedPack{Info: Info{name, len(entries), packDigest(encoded, language), language}, Undoable: true}
	return stored.Digest, s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		switch earlier := s.load(w, pack); {
		case digest != "" && earlier.Digest != digest:
			return records.ErrConflict
		case digest != "" && earlier.Undoable:
			stored.Replaced = earlier.Replaced
		default:
			stored.Replaced = s.keepForUndo(w, pack, earlier.Info)
		}
		pack.save(w, stored, encoded)
		if w.Count(packKeys.Key(guild).All()) > Max {
			return ErrTooMany
		}
		return nil
	})
}

// Edit changes the entries of the pack that was read as seen, and ends the Undo of its
// import. It returns ErrConflict if the pack has changed or gone since.
func (s *Store) Edit(ctx context.Context, guild uint64, seen Info, entries []model.Word) error {
	encoded, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	pack := packName{guild, seen.Name}
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		info := s.load(w, pack).Info
		if info.Name == "" || info.Digest != seen.Digest {
			return records.ErrConflict
		}
		info.Entries, info.Digest = len(entries), packDigest(encoded, info.Language)
		pack.save(w, storedPack{Info: info}, encoded)
		return nil
	})
}

func (s *Store) load(r kv.Reader, pack packName) storedPack {
	return records.OrZero[storedPack](s.db, r.Get(pack.in(packKeys)))
}

// save also deletes the entries that were kept for an undo, unless the pack still needs them.
func (p packName) save(w kv.Writer, stored storedPack, entries []byte) {
	if stored.Replaced == (Info{}) {
		w.Delete(p.in(packUndoKeys))
	}
	w.Put(p.in(packEntryKeys), entries)
	records.Save(w, p.in(packKeys), stored)
}

// keepForUndo copies a pack's entries aside and describes them. Damaged entries
// count as no pack.
func (s *Store) keepForUndo(w kv.Writer, pack packName, info Info) Info {
	entries := w.Get(pack.in(packEntryKeys))
	if entries.Damaged {
		s.db.LogDamage(entries.Key)
	}
	if entries.Value == nil {
		return Info{}
	}
	w.Put(pack.in(packUndoKeys), entries.Value)
	return Info{pack.name, info.Entries, packDigest(entries.Value, info.Language), info.Language}
}

// Undo undoes the Put that made the pack with this digest. It restores
// the pack that was replaced or, if there was none, removes the pack. It returns
// ErrConflict if the pack has changed since, or if it is too late.
func (s *Store) Undo(ctx context.Context, guild uint64, name, digest string) (restored bool, err error) {
	pack := packName{guild, name}
	err = s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		stored := s.load(w, pack)
		if !stored.Undoable || stored.Digest != digest {
			return records.ErrConflict
		}
		if restored = stored.Replaced != (Info{}); !restored {
			pack.remove(w)
			return nil
		}
		entries := w.Get(pack.in(packUndoKeys)).Value
		if entries == nil {
			return kv.ErrDamaged // If it is missing, a backup has left out a damaged copy.
		}
		pack.save(w, storedPack{Info: stored.Replaced}, entries)
		return nil
	})
	return restored && err == nil, err
}

// Remove removes a pack, or returns ErrNotFound.
func (s *Store) Remove(ctx context.Context, guild uint64, name string) error {
	pack := packName{guild, name}
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		if !w.Get(pack.in(packKeys)).Present() {
			return records.ErrNotFound
		}
		pack.remove(w)
		return nil
	})
}

func (p packName) remove(w kv.Writer) {
	for _, space := range []records.Space{packKeys, packEntryKeys, packUndoKeys} {
		w.Delete(p.in(space))
	}
}

// pruneUndo starts the time limit on each undo, and ends those that have run out.
func pruneUndo(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	needsWork := func(pair kv.Pair) bool {
		stored, _ := records.Decode[storedPack](pair.Value)
		return stored.Undoable && !now.Before(stored.UndoEnds)
	}
	return []records.Revision{{Keys: packKeys.Key(guild).All(), Match: needsWork, Change: func(w kv.Writer, pair kv.Pair) {
		stored, _ := records.Decode[storedPack](pair.Value)
		if stored.UndoEnds.IsZero() {
			stored.UndoEnds = now.Add(keptUndo)
		} else {
			stored = storedPack{Info: stored.Info}
			w.Delete(packNameOf(pair.Key).in(packUndoKeys))
		}
		records.Save(w, pair.Key, stored)
	}}}
}
