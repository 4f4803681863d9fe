package storage

import (
	"context"
	"encoding/json"
	"slices"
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
			if guild != 0 || len(data.Playing) > 0 {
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
	err = eachScores(r, guild, player, func(period Period, held scores) {
		held["overall"] = held[overall]
		delete(held, overall)
		data.Scores[period.String()] = held
	})
	if err != nil {
		return data, err
	}
	err = s.eachMemoOf(r, guild, player, func(memo kv.Pair) {
		if memo.Damaged {
			return
		}
		note := personalNote{Label: string(memo.Key[1+8*nameNumbers : len(memo.Key)-1]), Value: memo.Value[8:]}
		if expiry := memoExpiry(memo.Value); expiry != 0 {
			note.Expires = time.UnixMilli(int64(expiry)).UTC()
		}
		data.Notes = append(data.Notes, note)
	})
	if err != nil {
		return data, err
	}
	err = eachSessionOf(r, guild, player, func(head *sessionHead, seat int) error {
		data.Playing = append(data.Playing, personalGame{head.Channel, head.Players[seat].Name})
		return nil
	})
	return data, err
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
	w.Delete(tableMembers.key(player, guild))
	w.Delete(tablePlayers.key(guild, player))
	err := eachScores(w, guild, player, func(period Period, held scores) {
		held.index(w, guild, period, player, false)
		w.Delete(scoresKey(guild, period, player))
	})
	if err != nil {
		return err
	}
	err = s.eachMemoOf(w, guild, player, func(memo kv.Pair) {
		if memoExpiry(memo.Value) == 0 {
			w.Delete(memo.Key)
		}
	})
	if err != nil {
		return err
	}
	return eachSessionOf(w, guild, player, func(head *sessionHead, seat int) error {
		old := head.Session
		head.Version++
		head.Players[seat] = Player{}
		head.Slots = slices.DeleteFunc(slices.Clone(head.Slots), func(slot Name) bool { return slot.Player == player })
		if err := s.moveSlots(w, &old, &head.Session); err != nil {
			return err
		}
		return saveSession(w, head)
	})
}

// eachServerOf visits the servers that know a player, and direct messages.
func eachServerOf(r kv.Reader, player ID, visit func(guild ID) error) error {
	if err := visit(0); err != nil {
		return err
	}
	return scanner(r.Scan).each(tableMembers.key(player).all(), func(entry kv.Pair) error {
		return visit(key(entry.Key).field(1))
	})
}

// eachMemoOf visits a player's memos. They belong to no channel.
func (s *Store) eachMemoOf(r kv.Reader, guild, player ID, visit func(kv.Pair)) error {
	return scanner(r.Scan).each(tableMemos.key(guild, 0, s.pseudonym(guild, player)).all(), func(memo kv.Pair) error {
		visit(memo)
		return nil
	})
}

func eachSessionOf(r kv.Reader, guild, player ID, visit func(head *sessionHead, seat int) error) error {
	return scanner(r.Scan).each(tableSessions.key(guild).all(), func(pair kv.Pair) error {
		// A damaged session is passed over: it is discarded at its deadline.
		if head, err := decodeSession(Key{guild, key(pair.Key).field(1)}, pair.Value); err == nil {
			if seat := slices.IndexFunc(head.Players, func(p Player) bool { return p.ID == player }); seat >= 0 {
				return visit(head, seat)
			}
		}
		return nil
	})
}
