package storage

import (
	"cmp"
	"context"
	"errors"

	"parlor/storage/internal/kv"
)

// MaxPacks is how many packs one server may have.
const MaxPacks = 50

// ErrTooManyPacks reports a server that already has MaxPacks.
var ErrTooManyPacks = errors.New("too many packs")

// A PackEntry is a word or phrase of a server's own, and its hint if any.
type PackEntry struct {
	Word string `json:"word"`
	Hint string `json:"hint,omitempty"`
}

// PackInfo describes a pack without its entries.
type PackInfo struct {
	Name    string `json:"name"`
	Entries int    `json:"entries"`
}

// Packs lists a server's packs, by name.
func (s *Store) Packs(ctx context.Context, guild ID) ([]PackInfo, error) {
	var packs []PackInfo
	err := s.scanner(ctx).each(packKeys.key(guild).all(), func(pair kv.Pair) error {
		info, err := decode[PackInfo](pair.Value)
		if k := key(pair.Key); s.damaged(k, err) {
			info = PackInfo{Name: k.textAfter(1)}
		}
		packs = append(packs, info)
		return nil
	})
	return packs, err
}

// Pack returns a pack's entries, or ErrNotFound.
func (s *Store) Pack(ctx context.Context, guild ID, name string) ([]PackEntry, error) {
	return view(ctx, s, func(r kv.Reader) ([]PackEntry, error) {
		entries, found, err := load[[]PackEntry](r, packEntryKeys.key(guild).text(name))
		if err == nil && !found {
			err = ErrNotFound
		}
		return entries, err
	})
}

// PutPack adds a pack, or replaces the one of that name.
func (s *Store) PutPack(ctx context.Context, guild ID, name string, entries []PackEntry) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		if err := save(w, packKeys.key(guild).text(name), PackInfo{name, len(entries)}); err != nil {
			return err
		}
		count, err := w.Count(packKeys.key(guild).all())
		if err != nil {
			return err
		}
		if count > MaxPacks {
			return ErrTooManyPacks
		}
		return save(w, packEntryKeys.key(guild).text(name), entries)
	})
}

// RemovePack removes a pack, or returns ErrNotFound.
func (s *Store) RemovePack(ctx context.Context, guild ID, name string) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		info := packKeys.key(guild).text(name)
		if found, err := exists(w, info); !found {
			return cmp.Or(err, ErrNotFound)
		}
		w.Delete(info)
		w.Delete(packEntryKeys.key(guild).text(name))
		return nil
	})
}
