package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// Memo returns the value of a memo at a time, or nil if there is none.
func (s *Store) Memo(ctx context.Context, guild ID, name model.Name, at time.Time) ([]byte, error) {
	return view(ctx, s, func(r kv.Reader) ([]byte, error) { return s.memo(r, guild, name, at) })
}

func (s *Store) memo(r kv.Reader, guild ID, name model.Name, at time.Time) ([]byte, error) {
	k := s.nameKey(memoKeys, guild, name)
	data, err := r.Get(k)
	if s.damaged(k, err) {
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
		expires = fromMillis(expiry)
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

func (s *Store) writeMemos(w kv.Writer, change Change) error {
	for _, memo := range change.Memos {
		current, err := s.memo(w, change.Guild, memo.Name, change.At)
		if err != nil {
			return err
		}
		if memo.Amend != nil {
			memo.Value = memo.Amend(current)
		} else if !bytes.Equal(current, memo.Was) {
			return ErrConflict
		}
		if change.Guild == 0 && memo.Name.Player != 0 && memo.Expires.IsZero() {
			// The memo lasts for as long as the player's own profile is in use.
			err = s.modifyProfile(w, 0, model.Player{ID: memo.Name.Player}, func(*storedProfile) error { return nil })
		} else if current == nil {
			err = s.registerPlayers(w, change.Guild, model.Player{ID: memo.Name.Player})
		}
		if err != nil {
			return err
		}
		w.Put(s.nameKey(memoKeys, change.Guild, memo.Name), append(key{}.number(millis(memo.Expires)), memo.Value...))
	}
	return nil
}
