package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/storage/internal/kv"
)

// personalData is all that one server keeps about one player.
type personalData struct {
	Server ID `json:"server,string"`
	Profile
	Scores  map[string]scores `json:"scores,omitempty"`
	Notes   []personalNote    `json:"notes,omitempty"`
	Playing []personalGame    `json:"games_in_progress,omitempty"`
}

type personalNote struct {
	Label   string          `json:"label"`
	Value   json.RawMessage `json:"value"`
	Expires time.Time       `json:"expires,omitzero"`
}

// personalGame leaves out the state, which holds the game's secret.
type personalGame struct {
	Channel ID     `json:"channel,string"`
	Name    string `json:"name"`
}

// Export returns all that is kept about a player, as indented JSON.
func (s *Store) Export(ctx context.Context, player ID) ([]byte, error) {
	export := struct {
		Player  ID             `json:"player,string"`
		Servers []personalData `json:"servers"`
	}{Player: player, Servers: []personalData{}}

	err := s.db.View(ctx, func(r kv.Reader) error {
		return eachServerOf(r, player, func(guild ID) error {
			data, err := s.personalData(r, guild, player)
			if guild != 0 || len(data.Playing)+len(data.Notes) > 0 {
				export.Servers = append(export.Servers, data)
			}
			return err
		})
	})
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(export, "", "  ")
}

func (s *Store) personalData(r kv.Reader, guild, player ID) (data personalData, err error) {
	data = personalData{Server: guild, Scores: map[string]scores{}}
	if data.Profile, _, err = s.loadProfile(r, guild, player); err != nil {
		return data, err
	}
	err = s.eachScores(r, guild, player, func(period Period, held scores) {
		held["overall"] = held[overall]
		delete(held, overall)
		data.Scores[period.String()] = held
	})
	if err != nil {
		return data, err
	}
	if data.Notes, err = s.personalNotes(r, guild, player); err != nil {
		return data, err
	}
	err = eachSessionOf(r, guild, player, func(stored *storedSession) error {
		for _, seated := range stored.Players {
			if seated.ID == player {
				data.Playing = append(data.Playing, personalGame{stored.Channel, seated.Name})
			}
		}
		return nil
	})
	return data, err
}

// personalNotes returns the memos that have a player in either part of their name.
func (s *Store) personalNotes(r kv.Reader, guild, player ID) ([]personalNote, error) {
	var notes []personalNote
	pseudonym := s.pseudonym(guild, player)
	err := scanner(r.Scan).each(memoKeys.key(guild).all(), func(memo kv.Pair) error {
		k := key(memo.Key)
		if memo.Damaged || k.field(2) != pseudonym && k.field(3) != pseudonym {
			return nil
		}
		note := personalNote{Label: k.textAfter(nameNumbers), Value: memo.Value[8:]}
		if expiry := memoExpiry(memo.Value); expiry != 0 {
			note.Expires = fromMillis(expiry)
		}
		notes = append(notes, note)
		return nil
	})
	slices.SortStableFunc(notes, func(a, b personalNote) int { return strings.Compare(a.Label, b.Label) })
	return notes, err
}

// Forget removes a player from every server, and from the games in progress.
// What stays is filed under a pseudonym: memos that expire by themselves, and an
// admin's exclusion.
func (s *Store) Forget(ctx context.Context, player ID) error {
	return s.db.UpdateAlone(ctx, func(w kv.Writer) error {
		return eachServerOf(w, player, func(guild ID) error { return s.forgetIn(w, guild, player) })
	})
}

func (s *Store) forgetIn(w kv.Writer, guild, player ID) error {
	w.Delete(playerServerKeys.key(player, guild))
	w.Delete(profileKeys.key(guild, player))
	err := s.eachScores(w, guild, player, func(period Period, held scores) {
		held.index(w, guild, period, player, false)
		w.Delete(scoresKey(guild, period, player))
	})
	if err != nil {
		return err
	}
	err = scanner(w.Scan).each(memoKeys.key(guild, 0, s.pseudonym(guild, player)).all(), func(memo kv.Pair) error {
		if memo.Damaged || memoExpiry(memo.Value) == 0 {
			w.Delete(memo.Key)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return eachSessionOf(w, guild, player, func(stored *storedSession) error {
		// A move that was made before this must not write the player back.
		stored.Version++
		for seat := range stored.Players {
			if stored.Players[seat].ID == player {
				stored.Players[seat] = Player{}
			}
		}
		held := stored.Slots
		stored.Slots = slices.DeleteFunc(slices.Clone(held), func(slot Name) bool { return slot.names(player) })
		if err := s.freeSlots(w, stored.Key, without(held, stored.Slots)); err != nil {
			return err
		}
		return saveSession(w, stored)
	})
}

func (n Name) names(player ID) bool { return n.Player == player || n.Other == player }

// eachServerOf visits the servers that know a player, and direct messages.
func eachServerOf(r kv.Reader, player ID, visit func(guild ID) error) error {
	if err := visit(0); err != nil {
		return err
	}
	return scanner(r.Scan).each(playerServerKeys.key(player).all(), func(entry kv.Pair) error {
		return visit(key(entry.Key).field(1))
	})
}

// eachSessionOf visits the sessions that seat a player or hold a slot for them.
// A damaged one is passed over: it is discarded at its deadline.
func eachSessionOf(r kv.Reader, guild, player ID, visit func(*storedSession) error) error {
	digits := strconv.AppendUint(nil, player, 10)
	return scanner(r.Scan).each(sessionKeys.key(guild).all(), func(pair kv.Pair) error {
		if !bytes.Contains(pair.Value, digits) {
			return nil // Searching the bytes is far cheaper than decoding them.
		}
		stored, err := decodeSession(Key{guild, key(pair.Key).field(1)}, pair.Value)
		if err != nil || !stored.names(player) {
			return nil
		}
		return visit(stored)
	})
}

func (s *Session) names(player ID) bool {
	return slices.ContainsFunc(s.Players, func(p Player) bool { return p.ID == player }) ||
		slices.ContainsFunc(s.Slots, func(slot Name) bool { return slot.names(player) })
}
