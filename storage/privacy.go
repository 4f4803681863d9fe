package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// personalData is all that one server keeps about one player.
type personalData struct {
	Server ID `json:"server,string"`
	storedProfile
	Banned       bool              `json:"banned,omitempty"`
	Scores       map[string]scores `json:"scores,omitempty"`
	Notes        []personalNote    `json:"notes,omitempty"`
	Playing      []personalGame    `json:"games_in_progress,omitempty"`
	Recaps       []personalRecap   `json:"reports,omitempty"`
	Actions      actionLog         `json:"admin_log,omitempty"`
	ChampionRole ID                `json:"champion_role,omitempty,string"`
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

type personalRecap struct {
	Name    string          `json:"name"`
	Data    json.RawMessage `json:"data,omitempty"`
	Expires time.Time       `json:"expires"`
}

// Export returns all that is kept about a player, as indented JSON. It reads in
// short steps, while play goes on.
func (s *Store) Export(ctx context.Context, player ID) (_ []byte, err error) {
	export := struct {
		Player      ID             `json:"player,string"`
		Preferences Preferences    `json:"preferences,omitzero"`
		Servers     []personalData `json:"servers"`
	}{Player: player, Servers: []personalData{}}

	if export.Preferences, err = s.Preferences(ctx, player); err != nil {
		return nil, err
	}
	err = s.eachServerOf(ctx, player, func(guild ID) error {
		data, err := s.personalData(ctx, guild, player)
		if guild != 0 || len(data.Playing)+len(data.Notes)+len(data.Recaps)+len(data.Records) > 0 {
			export.Servers = append(export.Servers, data)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(export, "", "  ")
}

func (s *Store) personalData(ctx context.Context, guild, player ID) (data personalData, err error) {
	data = personalData{Server: guild, Scores: map[string]scores{}}
	var all []periodScores
	err = s.backgroundView(ctx, func(r kv.Reader) (err error) {
		if data.storedProfile, _, err = s.loadProfile(r, guild, player); err != nil {
			return err
		}
		found, err := r.GetAll([][]byte{s.banKey(guild, player), actionKeys.key(guild), championKeys.key(guild)})
		if err != nil {
			return err
		}
		data.Banned, data.Actions = present(found[0]), decodeOrSkip[actionLog](s, found[1]).naming(player)
		if champions := decodeOrSkip[Champions](s, found[2]); slices.Contains(champions.Holders, player) {
			data.ChampionRole = champions.Role
		}
		all, err = s.allScores(r, guild, player)
		return err
	})
	if err != nil {
		return data, err
	}
	for _, held := range all {
		if total, ok := held.scores[overall]; ok {
			held.scores["overall"] = total
			delete(held.scores, overall)
		}
		data.Scores[held.period.String()] = held.scores
	}
	if data.Notes, err = s.personalNotes(ctx, guild, player); err != nil {
		return data, err
	}
	if data.Recaps, err = s.personalRecaps(ctx, guild, player); err != nil {
		return data, err
	}
	err = s.backgroundScanner(ctx).each(sessionKeys.key(guild).all(), func(pair kv.Pair) error {
		if stored := sessionNaming(player, pair); stored != nil {
			for _, seated := range stored.Players {
				if seated.ID == player {
					data.Playing = append(data.Playing, personalGame{stored.Channel, seated.Name})
				}
			}
		}
		return nil
	})
	return data, err
}

func (s *Store) personalRecaps(ctx context.Context, guild, player ID) (recaps []personalRecap, err error) {
	err = s.backgroundScanner(ctx).each(recapKeys.key(guild).all(), func(pair kv.Pair) error {
		recap := decodeOrSkip[model.Recap](s, pair)
		for _, entry := range recap.Entries {
			if entry.Player.ID == player {
				recaps = append(recaps, personalRecap{entry.Player.Name, entry.Data, recap.Expires})
			}
		}
		return nil
	})
	return recaps, err
}

// personalNotes returns the memos that have a player in either part of their name.
func (s *Store) personalNotes(ctx context.Context, guild, player ID) ([]personalNote, error) {
	var notes []personalNote
	pseudonym := s.pseudonym(guild, player)
	err := s.backgroundScanner(ctx).each(memoKeys.key(guild).all(), func(memo kv.Pair) error {
		k := key(memo.Key)
		if memo.Damaged || k.field(2) != pseudonym && k.field(3) != pseudonym {
			return nil
		}
		value, expires := decodeMemo(memo.Value)
		notes = append(notes, personalNote{k.textAfter(nameNumbers), value, expires})
		return nil
	})
	slices.SortStableFunc(notes, func(a, b personalNote) int { return strings.Compare(a.Label, b.Label) })
	return notes, err
}

// Forget removes a player from every server and from the games in progress, and
// deletes their preferences. What stays is filed under a pseudonym: memos that
// expire by themselves, an admin's exclusion or ban, and a note for restores.
//
// It works in steps, a server at a time, and excludes the process that runs that
// server from each. If it is cut short, every leaderboard is still whole, and
// calling it again does the rest.
func (s *Store) Forget(ctx context.Context, player ID) error {
	if err := s.removePlayer(ctx, player); err != nil {
		return err
	}
	return s.countForgetting(ctx, player)
}

func (s *Store) removePlayer(ctx context.Context, player ID) error {
	if _, err := s.ChangePreferences(ctx, player, func(p *Preferences) { *p = Preferences{} }); err != nil {
		return err
	}
	return s.eachServerOf(ctx, player, func(guild ID) error {
		// Shared records go first, while the server is still listed for a second call.
		if err := s.forgetShared(ctx, guild, player); err != nil {
			return err
		}
		err := s.backgroundWrite(ctx, s.db.UpdateAlone, guild, func(w kv.Writer) error { return s.forgetRecords(w, guild, player) })
		if err != nil {
			return err
		}
		// Somebody may have challenged the player between the two steps.
		return s.forgetShared(ctx, guild, player)
	})
}

func (s *Store) forgetRecords(w kv.Writer, guild, player ID) error {
	w.Delete(playerServerKeys.key(player, guild))
	w.Delete(profileKeys.key(guild, player))
	all, err := s.allScores(w, guild, player)
	if err != nil {
		return err
	}
	for _, held := range all {
		w.Delete(held.key())
	}
	if err := setListed(w, all, false); err != nil {
		return err
	}
	return forgetMemos(w, guild, s.pseudonym(guild, player))
}

// forgetMemos deletes those of a player's memos that never expire.
func forgetMemos(w kv.Writer, guild ID, pseudonym uint64) error {
	return scanner(w.Scan).each(memoKeys.key(guild, 0, pseudonym).all(), func(memo kv.Pair) error {
		if _, expires := decodeMemo(memo.Value); expires.IsZero() {
			w.Delete(memo.Key)
		}
		return nil
	})
}

// forgetShared takes a player out of the records that name others too.
func (s *Store) forgetShared(ctx context.Context, guild, player ID) error {
	return errors.Join(
		s.vacateSeats(ctx, guild, player),
		edit(ctx, s, s.db.UpdateAlone, guild, recapKeys, func(recap *model.Recap) bool { return forgetInRecap(recap, player) }),
		edit(ctx, s, s.db.UpdateAlone, guild, championKeys, func(c *Champions) bool { return c.forget(player) }),
		edit(ctx, s, s.db.UpdateAlone, guild, actionKeys, func(log *actionLog) bool {
			return log.blank(func(id ID) bool { return id == player })
		}),
	)
}

func namesPlayer(n model.Name, player ID) bool { return n.Player == player || n.Other == player }

// ServersOf returns the servers that know a player, after the zero of direct messages.
func (s *Store) ServersOf(ctx context.Context, player ID) (guilds []ID, err error) {
	err = s.eachServerOf(ctx, player, func(guild ID) error {
		guilds = append(guilds, guild)
		return nil
	})
	return guilds, err
}

// eachServerOf visits the servers that know a player, and direct messages.
func (s *Store) eachServerOf(ctx context.Context, player ID, visit func(guild ID) error) error {
	if err := visit(0); err != nil {
		return err
	}
	return s.scanner(ctx).each(playerServerKeys.key(player).all(), func(pair kv.Pair) error {
		return visit(key(pair.Key).field(1))
	})
}

// sessionNaming decodes a session if it seats a player or holds a slot for them.
// A damaged one is passed over: it is discarded at its deadline.
func sessionNaming(player ID, pair kv.Pair) *storedSession {
	if !bytes.Contains(pair.Value, strconv.AppendUint(nil, player, 10)) {
		return nil // Searching the bytes is far cheaper than decoding them.
	}
	stored, err := decodeSession(keyOf(pair), pair.Value)
	if err != nil || !stored.names(player) {
		return nil
	}
	return stored
}

func (s *Session) names(player ID) bool {
	return slices.ContainsFunc(s.Players, func(p model.Player) bool { return p.ID == player }) ||
		slices.ContainsFunc(s.Slots, func(slot model.Name) bool { return namesPlayer(slot, player) })
}
