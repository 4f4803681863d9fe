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
	var packs []Info
	err := s.db.Scanner(ctx).Each(packKeys.Key(guild).All(), func(pair kv.Pair) error {
		info, err := records.Decode[Info](pair.Value)
		if k := records.Key(pair.Key); s.db.Damaged(k, err) {
			info = Info{Name: packNameOf(k).name}
		}
		packs = append(packs, info)
		return nil
	})
	return packs, err
}

// Info describes one pack, or returns ErrNotFound. Of a damaged pack it may
// know only the name.
func (s *Store) Info(ctx context.Context, guild uint64, name string) (Info, error) {
	k := packName{guild, name}.in(packKeys)
	return records.View(ctx, s.db, func(r kv.Reader) (Info, error) {
		info, found, err := records.Load[Info](r, k)
		switch {
		case s.db.Damaged(k, err):
			return Info{Name: name}, nil
		case err == nil && !found:
			err = records.ErrNotFound
		}
		return info, err
	})
}

// Words returns a pack's entries, or ErrNotFound.
func (s *Store) Words(ctx context.Context, guild uint64, name string) ([]model.Word, error) {
	return records.View(ctx, s.db, func(r kv.Reader) ([]model.Word, error) {
		entries, found, err := records.Load[[]model.Word](r, packName{guild, name}.in(packEntryKeys))
		if err == nil && !found {
			err = records.ErrNotFound
		}
		return entries, err
	})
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
		earlier, _, err := records.LoadOrSkip[storedPack](s.db, w, pack.in(packKeys))
		if err != nil || digest != "" && earlier.Digest != digest {
			return cmp.Or(err, records.ErrConflict)
		}
		if digest != "" && earlier.Undoable {
			stored.Replaced = earlier.Replaced
		} else if stored.Replaced, err = s.keepForUndo(w, pack); err != nil {
			return err
		}
		w.Put(pack.in(packEntryKeys), encoded)
		if err := records.Save(w, pack.in(packKeys), stored); err != nil {
			return err
		}
		count, err := w.Count(packKeys.Key(guild).All())
		if err == nil && count > Max {
			return ErrTooMany
		}
		return err
	})
}

// keepForUndo copies a pack's entries aside and describes them. Damaged entries
// count as no pack.
func (s *Store) keepForUndo(w kv.Writer, pack packName) (Info, error) {
	w.Delete(pack.in(packUndoKeys))
	entries, err := w.Get(pack.in(packEntryKeys))
	if s.db.Damaged(pack.in(packEntryKeys), err) {
		return Info{}, nil
	}
	if entries == nil {
		return Info{}, err
	}
	w.Put(pack.in(packUndoKeys), entries)
	info, _, err := records.LoadOrSkip[Info](s.db, w, pack.in(packKeys))
	return Info{pack.name, info.Entries, packDigest(entries, info.Language), info.Language}, err
}

// Undo undoes the Put that made the pack with this digest. It restores
// the pack that was replaced or, if there was none, removes the pack. It returns
// ErrConflict if the pack has changed since, or if it is too late.
func (s *Store) Undo(ctx context.Context, guild uint64, name, digest string) (restored bool, err error) {
	pack := packName{guild, name}
	err = s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		stored, _, err := records.Load[storedPack](w, pack.in(packKeys))
		if err != nil || !stored.Undoable || stored.Digest != digest {
			return cmp.Or(err, records.ErrConflict)
		}
		if restored = stored.Replaced != (Info{}); !restored {
			pack.remove(w)
			return nil
		}
		entries, err := w.Get(pack.in(packUndoKeys))
		if entries == nil {
			return cmp.Or(err, kv.ErrDamaged) // A backup leaves out a damaged copy.
		}
		w.Delete(pack.in(packUndoKeys))
		w.Put(pack.in(packEntryKeys), entries)
		return records.Save(w, pack.in(packKeys), storedPack{Info: stored.Replaced})
	})
	return restored && err == nil, err
}

// Remove removes a pack, or returns ErrNotFound.
func (s *Store) Remove(ctx context.Context, guild uint64, name string) error {
	pack := packName{guild, name}
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		if found, err := records.Exists(w, pack.in(packKeys)); !found {
			return cmp.Or(err, records.ErrNotFound)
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
func pruneUndo(_ kv.Reader, guild uint64, now time.Time) ([]records.Revision, error) {
	needsWork := func(pair kv.Pair) bool {
		stored, _ := records.Decode[storedPack](pair.Value)
		return stored.Undoable && !now.Before(stored.UndoEnds)
	}
	return []records.Revision{{Keys: packKeys.Key(guild).All(), Match: needsWork, Change: func(w kv.Writer, pair kv.Pair) error {
		stored, _ := records.Decode[storedPack](pair.Value)
		if stored.UndoEnds.IsZero() {
			stored.UndoEnds = now.Add(keptUndo)
		} else {
			stored = storedPack{Info: stored.Info}
			w.Delete(packNameOf(pair.Key).in(packUndoKeys))
		}
		return records.Save(w, pair.Key, stored)
	}}}, nil
}
