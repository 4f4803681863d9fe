package memos

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A sessionMemo is the stored form of a memo that is named by a session, and so may have parts.
type sessionMemo struct {
	Session uint64       `json:"id"`
	Expires time.Time    `json:"expires"`
	Value   []byte       `json:"data"`
	Parts   []model.Part `json:"entries"`
}

// personalPart is a player's own part of a memo, as their export shows it.
type personalPart struct {
	Name    string          `json:"name"`
	Data    json.RawMessage `json:"data,omitempty"`
	Expires time.Time       `json:"expires"`
}

func (s *Store) loadWithParts(r kv.Reader, guild uint64, name model.Name, at time.Time) model.Memo {
	stored := records.OrZero[sessionMemo](s.db, r.Get(sessionMemoKeys.Key(guild, name.Session)))
	if !at.Before(stored.Expires) {
		return model.Memo{Name: name}
	}
	return model.Memo{Name: name, Value: stored.Value, Parts: stored.Parts, Expires: stored.Expires}
}

func (s *Store) saveWithParts(w kv.Writer, guild uint64, memo model.Memo) error {
	if memo.Name != (model.Name{Session: memo.Name.Session}) || memo.Name.Session == 0 || memo.Expires.IsZero() {
		return errors.New("a memo with parts must be named by a session alone, and must expire")
	}
	if slices.ContainsFunc(memo.Parts, func(part model.Part) bool { return len(part.Data) > 0 && !json.Valid(part.Data) }) {
		return errors.New("a memo's part must be JSON")
	}
	s.players.Register(w, guild, playersOf(memo.Parts)...)
	records.Save(w, sessionMemoKeys.Key(guild, memo.Name.Session), sessionMemo{memo.Name.Session, memo.Expires, memo.Value, memo.Parts})
	return nil
}

func playersOf(parts []model.Part) (all []model.Player) {
	for _, part := range parts {
		all = append(all, part.Player)
	}
	return all
}

func namedByParts(pair kv.Pair) []model.Player {
	memo, _ := records.Decode[sessionMemo](pair.Value)
	return playersOf(memo.Parts)
}

func (s *Store) ownParts(pair kv.Pair, player uint64) (theirs []personalPart) {
	memo := records.OrZero[sessionMemo](s.db, pair)
	for _, part := range memo.Parts {
		if part.Player.ID == player {
			theirs = append(theirs, personalPart{part.Player.Name, part.Data, memo.Expires})
		}
	}
	return theirs
}

func blankParts(guild, player uint64) records.Revision {
	return records.Editing(sessionMemoKeys.Key(guild).All(), func(memo *sessionMemo) (found bool) {
		for i, part := range memo.Parts {
			if part.Player.ID == player {
				memo.Parts[i], found = model.Part{}, true
			}
		}
		return found
	})
}

func pruneSessionMemos(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	hasExpired := func(memo sessionMemo) bool { return !now.Before(memo.Expires) }
	return []records.Revision{records.DeletingIf(sessionMemoKeys.Key(guild).All(), hasExpired)}
}
