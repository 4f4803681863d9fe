package sessions

import (
	"bytes"
	"slices"
	"strconv"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// personalGame leaves out the state, which holds the game's secret.
type personalGame struct {
	Channel uint64 `json:"channel,string"`
	Name    string `json:"name"`
}

func namesPlayer(n model.Name, player uint64) bool { return n.Player == player || n.Other == player }

// sessionNaming decodes a session if it seats a player or holds a slot for them.
// A damaged one is passed over: it is discarded at its deadline.
func sessionNaming(player uint64, pair kv.Pair) *storedSession {
	if !bytes.Contains(pair.Value, strconv.AppendUint(nil, player, 10)) {
		return nil // Searching the bytes is far cheaper than decoding them.
	}
	stored, err := decodeSession(pair)
	if err != nil || !stored.names(player) {
		return nil
	}
	return stored
}

func (s *Session) names(player uint64) bool {
	return slices.ContainsFunc(s.Players, func(p model.Player) bool { return p.ID == player }) ||
		slices.ContainsFunc(s.Slots, func(slot model.Name) bool { return namesPlayer(slot, player) })
}

// Vacate is the revision that takes a player out of a server's sessions, and frees
// their slots. Each game that seated them falls due at once, so that it can go on
// without them. Saving it then puts its real deadline back.
func (s *Store) Vacate(guild, player uint64) records.Revision {
	names := func(pair kv.Pair) bool { return sessionNaming(player, pair) != nil }
	return records.Revision{Keys: sessionKeys.Key(guild).All(), Match: names, Change: func(w kv.Writer, pair kv.Pair) {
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
		s.freeSlots(w, stored.Address, records.Without(held, stored.Slots))
		stored.save(w)
	}}
}

// wake makes a running session due. A dormant one could not show the change.
func (s *storedSession) wake(w kv.Writer) {
	if !s.Over() && !s.Dormant {
		s.Deadline = records.FromMillis(max(s.Moved, 1))
		s.queueDeadline(w)
	}
}

func ownSeats(pair kv.Pair, player uint64) (playing []personalGame) {
	if stored := sessionNaming(player, pair); stored != nil {
		for _, seated := range stored.Players {
			if seated.ID == player {
				playing = append(playing, personalGame{stored.Channel, seated.Name})
			}
		}
	}
	return playing
}

// named returns those who have a seat in a session, or a slot of it.
func named(pair kv.Pair) []model.Player {
	stored, err := decodeSession(pair)
	if err != nil {
		return nil
	}
	everybody := stored.Players
	for _, slot := range stored.Slots {
		everybody = append(everybody, model.Player{ID: slot.Player}, model.Player{ID: slot.Other})
	}
	return everybody
}
