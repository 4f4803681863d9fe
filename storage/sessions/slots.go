package sessions

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Holder returns the session that holds a slot, or ErrNotFound.
func (s *Store) Holder(ctx context.Context, guild uint64, slot model.Name) (*Session, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (*Session, error) { return s.holder(r, guild, slot) })
}

// Running returns the sessions that hold a slot in a channel.
func (s *Store) Running(ctx context.Context, guild, channel uint64) ([]*Session, error) {
	return s.holders(ctx, guild, slotKeys.Key(guild, channel))
}

// RunningFor returns the sessions that hold a player's own slots in a channel, and then
// those that hold the channel's. Other players' games add nothing to its cost.
func (s *Store) RunningFor(ctx context.Context, guild, channel, player uint64) ([]*Session, error) {
	return s.holders(ctx, guild, slotKeys.Key(guild, channel, s.db.Pseudonym(guild, player)), slotKeys.Key(guild, channel, 0))
}

// holders returns the sessions of the slots under some prefixes, each once.
func (s *Store) holders(ctx context.Context, guild uint64, prefixes ...records.Key) ([]*Session, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (running []*Session, err error) {
		seen := map[string]bool{}
		for _, prefix := range prefixes {
			err = errors.Join(err, records.Scanner(r.Scan).Each(prefix.All(), func(slot kv.Pair) error {
				if seen[string(slot.Value)] {
					return nil
				}
				seen[string(slot.Value)] = true
				session, err := follow(r, guild, slot.Value)
				if err == nil {
					running = append(running, session)
				} else if !errors.Is(err, records.ErrNotFound) {
					return err
				}
				return nil
			}))
		}
		return running, err
	})
}

func (s *Store) holder(r kv.Reader, guild uint64, slot model.Name) (*Session, error) {
	value, err := r.Get(s.db.NameKey(slotKeys, guild, slot))
	if err != nil && !errors.Is(err, kv.ErrDamaged) {
		return nil, err
	}
	return follow(r, guild, value)
}

// follow returns the session that a slot's value points at. A slot that leads
// nowhere is free, so that damage never leaves a channel stuck.
func follow(r kv.Reader, guild uint64, slot []byte) (*Session, error) {
	if len(slot) != 8 {
		return nil, records.ErrNotFound
	}
	stored, err := loadSession(r, Address{guild, binary.BigEndian.Uint64(slot)})
	if isLost(err) {
		return nil, records.ErrNotFound
	}
	if err != nil {
		return nil, err
	}
	return &stored.Session, nil
}

// moveSlots gives next the slots that it asks for, and frees the rest of old's.
func (s *Store) moveSlots(w kv.Writer, old, next *Session) error {
	for _, slot := range records.Without(next.Slots, old.Slots) {
		switch holder, err := s.holder(w, next.Guild, slot); {
		case err == nil && holder.Address != next.Address:
			return records.ErrConflict
		case err != nil && !errors.Is(err, records.ErrNotFound):
			return err
		}
		w.Put(s.db.NameKey(slotKeys, next.Guild, slot), records.Key{}.Number(next.Session))
	}
	return s.freeSlots(w, next.Address, records.Without(old.Slots, next.Slots))
}

// freeSlots checks each owner, because another session may have taken a damaged slot.
func (s *Store) freeSlots(w kv.Writer, owner Address, slots []model.Name) error {
	for _, slot := range slots {
		k := s.db.NameKey(slotKeys, owner.Guild, slot)
		value, err := w.Get(k)
		if errors.Is(err, kv.ErrDamaged) || pointsAt(value, owner) {
			w.Delete(k)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// freeStraySlots searches a server for the slots of a session that cannot be read.
func freeStraySlots(w kv.Writer, owner Address) error {
	return records.Scanner(w.Scan).Each(slotKeys.Key(owner.Guild).All(), func(slot kv.Pair) error {
		if pointsAt(slot.Value, owner) {
			w.Delete(slot.Key)
		}
		return nil
	})
}

func pointsAt(slot []byte, address Address) bool {
	return bytes.Equal(slot, records.Key{}.Number(address.Session))
}
