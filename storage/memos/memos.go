package memos

import (
	"bytes"
	"context"
	"encoding/binary"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/players"
)

// Get returns a memo as it is at a time. Its Value is nil if there is none.
func (s *Store) Get(ctx context.Context, guild uint64, name model.Name, at time.Time) (model.Memo, error) {
	return records.View(ctx, s.db, func(r kv.Reader) model.Memo { return s.Load(r, guild, name, at) })
}

// Load is Get within a transaction. A damaged memo counts as none, since an error would
// block every game that uses it.
func (s *Store) Load(r kv.Reader, guild uint64, name model.Name, at time.Time) model.Memo {
	if name.Session != 0 {
		return s.loadWithParts(r, guild, name, at)
	}
	pair := r.Get(s.db.NameKey(memoKeys, guild, name))
	if pair.Damaged {
		s.db.LogDamage(pair.Key)
	}
	memo := liveMemo(pair.Value, at)
	memo.Name = name
	return memo
}

// decodeMemo splits a stored memo. One that is missing or damaged has no value.
func decodeMemo(data []byte) (value []byte, expires time.Time) {
	if len(data) < 8 {
		return nil, time.Time{}
	}
	if expiry := binary.BigEndian.Uint64(data); expiry != 0 {
		expires = records.FromMillis(expiry)
	}
	return data[8:], expires
}

// liveMemo returns a stored memo without its name, or zero once it has expired.
func liveMemo(data []byte, at time.Time) model.Memo {
	value, expires := decodeMemo(data)
	if !expires.IsZero() && !at.Before(expires) {
		return model.Memo{}
	}
	return model.Memo{Value: value, Expires: expires}
}

// Save writes a memo, or returns ErrConflict if it is no longer as the move read it.
func (s *Store) Save(w kv.Writer, guild uint64, at time.Time, memo model.Memo) error {
	current := s.Load(w, guild, memo.Name, at)
	if memo.Amend != nil {
		memo.Value = memo.Amend(current.Value)
	} else if !bytes.Equal(current.Value, memo.Was) {
		return records.ErrConflict
	}
	if memo.Name.Session != 0 || memo.Parts != nil {
		return s.saveWithParts(w, guild, memo)
	}
	w.Put(s.db.NameKey(memoKeys, guild, memo.Name), append(records.Key{}.Number(records.Millis(memo.Expires)), memo.Value...))
	switch owner := (model.Player{ID: memo.Name.Player}); {
	case guild == 0 && owner.ID != 0 && memo.Expires.IsZero():
		// The memo lasts for as long as the player's own profile is in use.
		s.players.ChangeProfile(w, 0, owner, func(*players.StoredProfile) {})
	case current.Value == nil:
		s.players.Register(w, guild, owner)
	}
	return nil
}
