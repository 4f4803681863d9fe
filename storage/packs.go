package storage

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
)

// MaxPacks is how many packs one server may have.
const MaxPacks = 50

// keptUndo is how long a PutPack can be undone, from when Tidy first sees it.
const keptUndo = day

// ErrTooManyPacks reports a server that already has MaxPacks.
var ErrTooManyPacks = errors.New("too many packs")

// PackInfo describes a pack without its entries.
type PackInfo struct {
	Name    string `json:"name"`
	Entries int    `json:"entries"`
	// Digest changes whenever the entries or the language do. It is 16 hexadecimal
	// digits, or empty if damage has lost it, and then the entries must not be cached.
	Digest string `json:"digest,omitempty"`
	// Language is a tag such as "es", or empty if the pack names none.
	Language string `json:"language,omitempty"`
}

type storedPack struct {
	PackInfo
	// Undoable says that the PutPack which made the pack can still be undone. What
	// it replaced, if anything, is in packUndoKeys.
	Undoable bool `json:"undoable,omitempty"`
	// Replaced describes that pack, and is zero if there was none.
	Replaced PackInfo `json:"replaced,omitzero"`
	// UndoEnds is set by Tidy, which unlike PutPack is told the time.
	UndoEnds time.Time `json:"undo_ends,omitzero"`
}

// A packName identifies a pack's records.
type packName struct {
	guild ID
	name  string
}

func packNameOf(k key) packName { return packName{k.field(0), k.textAfter(1)} }

func (p packName) in(space keyspace) key { return space.key(p.guild).text(p.name) }

func packDigest(encodedEntries []byte, language string) string {
	sum := sha256.Sum256(append([]byte(language), encodedEntries...))
	return hex.EncodeToString(sum[:8])
}

// Packs lists a server's packs, by name.
func (s *Store) Packs(ctx context.Context, guild ID) ([]PackInfo, error) {
	var packs []PackInfo
	err := s.scanner(ctx).each(packKeys.key(guild).all(), func(pair kv.Pair) error {
		info, err := decode[PackInfo](pair.Value)
		if k := key(pair.Key); s.damaged(k, err) {
			info = PackInfo{Name: packNameOf(k).name}
		}
		packs = append(packs, info)
		return nil
	})
	return packs, err
}

// PackInfo describes one pack, or returns ErrNotFound. Of a damaged pack it may
// know only the name.
func (s *Store) PackInfo(ctx context.Context, guild ID, name string) (PackInfo, error) {
	k := packName{guild, name}.in(packKeys)
	return view(ctx, s, func(r kv.Reader) (PackInfo, error) {
		info, found, err := load[PackInfo](r, k)
		switch {
		case s.damaged(k, err):
			return PackInfo{Name: name}, nil
		case err == nil && !found:
			err = ErrNotFound
		}
		return info, err
	})
}

// Pack returns a pack's entries, or ErrNotFound.
func (s *Store) Pack(ctx context.Context, guild ID, name string) ([]model.Word, error) {
	return view(ctx, s, func(r kv.Reader) ([]model.Word, error) {
		entries, found, err := load[[]model.Word](r, packName{guild, name}.in(packEntryKeys))
		if err == nil && !found {
			err = ErrNotFound
		}
		return entries, err
	})
}

// PutPack adds a pack, or replaces the one of that name, which it keeps for
// about a day for UndoPack.
func (s *Store) PutPack(ctx context.Context, guild ID, name string, entries []model.Word) error {
	return s.PutPackIn(ctx, guild, name, "", entries)
}

// PutPackIn is PutPack for a pack that names its language.
func (s *Store) PutPackIn(ctx context.Context, guild ID, name, language string, entries []model.Word) error {
	encoded, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	pack := packName{guild, name}
	stored := storedPack{PackInfo: PackInfo{name, len(entries), packDigest(encoded, language), language}, Undoable: true}
	return s.administer(ctx, guild, func(w kv.Writer) (err error) {
		if stored.Replaced, err = s.keepForUndo(w, pack); err != nil {
			return err
		}
		w.Put(pack.in(packEntryKeys), encoded)
		if err := save(w, pack.in(packKeys), stored); err != nil {
			return err
		}
		count, err := w.Count(packKeys.key(guild).all())
		if err == nil && count > MaxPacks {
			return ErrTooManyPacks
		}
		return err
	})
}

// keepForUndo copies a pack's entries aside and describes them. Damaged entries
// count as no pack.
func (s *Store) keepForUndo(w kv.Writer, pack packName) (PackInfo, error) {
	w.Delete(pack.in(packUndoKeys))
	entries, err := w.Get(pack.in(packEntryKeys))
	if s.damaged(pack.in(packEntryKeys), err) {
		return PackInfo{}, nil
	}
	if entries == nil {
		return PackInfo{}, err
	}
	w.Put(pack.in(packUndoKeys), entries)
	info, _, err := loadOrSkip[PackInfo](s, w, pack.in(packKeys))
	return PackInfo{pack.name, info.Entries, packDigest(entries, info.Language), info.Language}, err
}

// UndoPack undoes the PutPack that made the pack with this digest. It restores
// the pack that was replaced or, if there was none, removes the pack. It returns
// ErrConflict if the pack has changed since, or if it is too late.
func (s *Store) UndoPack(ctx context.Context, guild ID, name, digest string) (restored bool, err error) {
	pack := packName{guild, name}
	err = s.administer(ctx, guild, func(w kv.Writer) error {
		stored, _, err := load[storedPack](w, pack.in(packKeys))
		if err != nil || !stored.Undoable || stored.Digest != digest {
			return cmp.Or(err, ErrConflict)
		}
		if restored = stored.Replaced != (PackInfo{}); !restored {
			pack.remove(w)
			return nil
		}
		entries, err := w.Get(pack.in(packUndoKeys))
		if entries == nil {
			return cmp.Or(err, ErrDamaged) // A backup leaves out a damaged copy.
		}
		w.Delete(pack.in(packUndoKeys))
		w.Put(pack.in(packEntryKeys), entries)
		return save(w, pack.in(packKeys), storedPack{PackInfo: stored.Replaced})
	})
	return restored && err == nil, err
}

// RemovePack removes a pack, or returns ErrNotFound.
func (s *Store) RemovePack(ctx context.Context, guild ID, name string) error {
	pack := packName{guild, name}
	return s.administer(ctx, guild, func(w kv.Writer) error {
		if found, err := exists(w, pack.in(packKeys)); !found {
			return cmp.Or(err, ErrNotFound)
		}
		pack.remove(w)
		return nil
	})
}

func (p packName) remove(w kv.Writer) {
	for _, space := range []keyspace{packKeys, packEntryKeys, packUndoKeys} {
		w.Delete(p.in(space))
	}
}

// prunePacks starts the time limit on each undo, and ends those that have run out.
func prunePacks(_ kv.Reader, guild ID, now time.Time) ([]revision, error) {
	needsWork := func(pair kv.Pair) bool {
		stored, _ := decode[storedPack](pair.Value)
		return stored.Undoable && !now.Before(stored.UndoEnds)
	}
	return []revision{{packKeys.key(guild).all(), needsWork, func(w kv.Writer, pair kv.Pair) error {
		stored, _ := decode[storedPack](pair.Value)
		if stored.UndoEnds.IsZero() {
			stored.UndoEnds = now.Add(keptUndo)
		} else {
			stored = storedPack{PackInfo: stored.PackInfo}
			w.Delete(packNameOf(pair.Key).in(packUndoKeys))
		}
		return save(w, pair.Key, stored)
	}}}, nil
}
