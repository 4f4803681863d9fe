package sessions

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Holder returns the session that holds a slot, or ErrNotFound.
func (s *Store) Holder(ctx context.Context, guild uint64, slot model.Name) (*Session, error) {
	session, err := records.View(ctx, s.db, func(r kv.Reader) *Session { return follow(r, r.Get(s.db.NameKey(slotKeys, guild, slot))) })
	if session == nil {
		return nil, cmp.Or(err, records.ErrNotFound)
	}
	return session, nil
}

// Running returns the sessions that hold a slot in a channel.
func (s *Store) Running(ctx context.Context, guild, channel uint64) ([]*Session, error) {
	return s.holders(ctx, slotKeys.Key(guild, channel))
}

// RunningFor returns the sessions that hold a player's own slots in a channel, and then
// those that hold the channel's. Other players' games add nothing to its cost.
func (s *Store) RunningFor(ctx context.Context, guild, channel, player uint64) ([]*Session, error) {
	return s.holders(ctx, slotKeys.Key(guild, channel, s.db.Pseudonym(guild, player)), slotKeys.Key(guild, channel, 0))
}

// holders returns the sessions of the slots under some prefixes, each once.
func (s *Store) holders(ctx context.Context, prefixes ...records.Key) ([]*Session, error) {
	return records.View(ctx, s.db, func(r kv.Reader) (running []*Session) {
		seen := map[string]bool{}
		for _, prefix := range prefixes {
			for slot := range records.All(r, prefix.All()) {
				if seen[string(slot.Value)] {
					continue
				}
				seen[string(slot.Value)] = true
				if session := follow(r, slot); session != nil {
					running = append(running, session)
				}
			}
		}
		return running
	})
}

// follow returns the session that a slot points at, or nil. A slot that leads
// nowhere is free, so that damage never leaves a channel stuck.
func follow(r kv.Reader, slot kv.Pair) *Session {
	if len(slot.Value) != 8 {
		return nil
	}
	stored, err := loadSession(r, Address{records.Key(slot.Key).Field(0), binary.BigEndian.Uint64(slot.Value)})
	if err != nil {
		return nil
	}
	return &stored.Session
}

// moveSlots gives next the slots that it asks for, and frees the rest of old's.
func (s *Store) moveSlots(w kv.Writer, old, next *Session) error {
	for _, slot := range records.Without(next.Slots, old.Slots) {
		k := s.db.NameKey(slotKeys, next.Guild, slot)
		if holder := follow(w, w.Get(k)); holder != nil && holder.Address != next.Address {
			return records.ErrConflict
		}
		w.Put(k, records.Key{}.Number(next.Session))
	}
	s.freeSlots(w, next.Address, records.Without(old.Slots, next.Slots))
	return nil
}

// freeSlots checks each owner, because another session may have taken a damaged slot.
func (s *Store) freeSlots(w kv.Writer, owner Address, slots []model.Name) {
	for _, name := range slots {
		if slot := w.Get(s.db.NameKey(slotKeys, owner.Guild, name)); slot.Damaged || pointsAt(slot.Value, owner) {
			w.Delete(slot.Key)
		}
	}
}

// freeStraySlots searches a server for the slots of a session that cannot be read.
func freeStraySlots(w kv.Writer, owner Address) {
	for slot := range records.All(w, slotKeys.Key(owner.Guild).All()) {
		if pointsAt(slot.Value, owner) {
			w.Delete(slot.Key)
		}
	}
}

func pointsAt(slot []byte, address Address) bool {
	return bytes.Equal(slot, records.Key{}.Number(address.Session))
}
