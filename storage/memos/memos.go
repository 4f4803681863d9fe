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

// Get returns the value of a memo at a time, or nil if there is none.
func (s *Store) Get(ctx context.Context, guild uint64, name model.Name, at time.Time) ([]byte, error) {
	return records.View(ctx, s.db, func(r kv.Reader) ([]byte, error) { return s.Load(r, guild, name, at) })
}

// Load is Get within a transaction.
func (s *Store) Load(r kv.Reader, guild uint64, name model.Name, at time.Time) ([]byte, error) {
	k := s.db.NameKey(memoKeys, guild, name)
	data, err := r.Get(k)
	if s.db.Damaged(k, err) {
		return nil, nil // An error here would block every game that uses the memo.
	}
	return liveMemo(data, at), err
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

// liveMemo returns the value of a stored memo, or nil once it has expired.
func liveMemo(data []byte, at time.Time) []byte {
	value, expires := decodeMemo(data)
	if !expires.IsZero() && !at.Before(expires) {
		return nil
	}
	return value
}

// Save writes memos, or returns ErrConflict if one is no longer as the move read it.
func (s *Store) Save(w kv.Writer, guild uint64, at time.Time, memos []model.Memo) error {
	for _, memo := range memos {
		current, err := s.Load(w, guild, memo.Name, at)
		if err != nil {
			return err
		}
		if memo.Amend != nil {
			memo.Value = memo.Amend(current)
		} else if !bytes.Equal(current, memo.Was) {
			return records.ErrConflict
		}
		if guild == 0 && memo.Name.Player != 0 && memo.Expires.IsZero() {
			// The memo lasts for as long as the player's own profile is in use.
			err = s.players.ChangeProfile(w, 0, model.Player{ID: memo.Name.Player}, func(*players.StoredProfile) error { return nil })
		} else if current == nil {
			err = s.players.Register(w, guild, model.Player{ID: memo.Name.Player})
		}
		if err != nil {
			return err
		}
		w.Put(s.db.NameKey(memoKeys, guild, memo.Name), append(records.Key{}.Number(records.Millis(memo.Expires)), memo.Value...))
	}
	return nil
}
