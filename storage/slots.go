package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// Holder returns the session that holds a slot, or ErrNotFound.
func (s *Store) Holder(ctx context.Context, guild ID, slot model.Name) (*Session, error) {
	return view(ctx, s, func(r kv.Reader) (*Session, error) { return s.holder(r, guild, slot) })
}

// Running returns the sessions that hold a slot in a channel.
func (s *Store) Running(ctx context.Context, guild, channel ID) ([]*Session, error) {
	return s.holders(ctx, guild, slotKeys.key(guild, channel))
}

// RunningFor returns the sessions that hold a player's own slots in a channel, and then
// those that hold the channel's. Other players' games add nothing to its cost.
func (s *Store) RunningFor(ctx context.Context, guild, channel, player ID) ([]*Session, error) {
	return s.holders(ctx, guild, slotKeys.key(guild, channel, s.pseudonym(guild, player)), slotKeys.key(guild, channel, 0))
}

// holders returns the sessions of the slots under some prefixes, each once.
func (s *Store) holders(ctx context.Context, guild ID, prefixes ...key) ([]*Session, error) {
	return view(ctx, s, func(r kv.Reader) (running []*Session, err error) {
		seen := map[string]bool{}
		for _, prefix := range prefixes {
			err = errors.Join(err, scanner(r.Scan).each(prefix.all(), func(slot kv.Pair) error {
				if seen[string(slot.Value)] {
					return nil
				}
				seen[string(slot.Value)] = true
				session, err := follow(r, guild, slot.Value)
				if err == nil {
					running = append(running, session)
				} else if !errors.Is(err, ErrNotFound) {
					return err
				}
				return nil
			}))
		}
		return running, err
	})
}

func (s *Store) holder(r kv.Reader, guild ID, slot model.Name) (*Session, error) {
	value, err := r.Get(s.nameKey(slotKeys, guild, slot))
	if err != nil && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	return follow(r, guild, value)
}

// follow returns the session that a slot's value points at. A slot that leads
// nowhere is free, so that damage never leaves a channel stuck.
func follow(r kv.Reader, guild ID, slot []byte) (*Session, error) {
	if len(slot) != 8 {
		return nil, ErrNotFound
	}
	stored, err := loadSession(r, Key{guild, binary.BigEndian.Uint64(slot)})
	if isLost(err) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return &stored.Session, nil
}

// moveSlots gives next the slots that it asks for, and frees the rest of old's.
func (s *Store) moveSlots(w kv.Writer, old, next *Session) error {
	for _, slot := range without(next.Slots, old.Slots) {
		switch holder, err := s.holder(w, next.Guild, slot); {
		case err == nil && holder.Key != next.Key:
			return ErrConflict
		case err != nil && !errors.Is(err, ErrNotFound):
			return err
		}
		w.Put(s.nameKey(slotKeys, next.Guild, slot), key{}.number(next.Session))
	}
	return s.freeSlots(w, next.Key, without(old.Slots, next.Slots))
}

// freeSlots checks each owner, because another session may have taken a damaged slot.
func (s *Store) freeSlots(w kv.Writer, owner Key, slots []model.Name) error {
	for _, slot := range slots {
		k := s.nameKey(slotKeys, owner.Guild, slot)
		value, err := w.Get(k)
		if errors.Is(err, ErrDamaged) || pointsAt(value, owner) {
			w.Delete(k)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// freeStraySlots searches a server for the slots of a session that cannot be read.
func freeStraySlots(w kv.Writer, owner Key) error {
	return scanner(w.Scan).each(slotKeys.key(owner.Guild).all(), func(slot kv.Pair) error {
		if pointsAt(slot.Value, owner) {
			w.Delete(slot.Key)
		}
		return nil
	})
}

func pointsAt(slot []byte, k Key) bool { return bytes.Equal(slot, key{}.number(k.Session)) }

// without returns the items that are not among others, in linear time.
func without[T comparable](items, others []T) []T {
	if slices.Equal(items, others) {
		return nil
	}
	unwanted := make(map[T]bool, len(others))
	for _, other := range others {
		unwanted[other] = true
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return unwanted[item] })
}
