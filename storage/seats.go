package storage

import (
	"context"
	"slices"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// vacateSeats takes a player out of a server's sessions, and frees the slots that
// they hold. Each game that seated them falls due at once, so that it can go on
// without them. Saving it then puts its real deadline back.
func (s *Store) vacateSeats(ctx context.Context, guild, player ID) error {
	names := func(pair kv.Pair) bool { return sessionNaming(player, pair) != nil }
	return s.reviseWith(ctx, s.db.UpdateAlone, guild, sessionKeys.key(guild).all(), names, func(w kv.Writer, pair kv.Pair) error {
		stored := sessionNaming(player, pair)
		// A move that was made before this must not write the player back.
		stored.Version++
		for seat := range stored.Players {
			if stored.Players[seat].ID == player {
				stored.Players[seat] = model.Player{}
				stored.wake(w)
			}
		}
		held := stored.Slots
		stored.Slots = slices.DeleteFunc(slices.Clone(held), func(slot model.Name) bool { return namesPlayer(slot, player) })
		if err := s.freeSlots(w, stored.Key, without(held, stored.Slots)); err != nil {
			return err
		}
		return saveSession(w, stored)
	})
}

// wake makes a running session due. A dormant one could not show the change.
func (s *storedSession) wake(w kv.Writer) {
	if !s.Over() && !s.Dormant {
		s.Deadline = fromMillis(max(s.Moved, 1))
		s.queueDeadline(w)
	}
}
