package memos

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

type personalNote struct {
	Label   string          `json:"label"`
	Value   json.RawMessage `json:"value"`
	Expires time.Time       `json:"expires,omitzero"`
}

// exportNotes adds the memos that have a player in either part of their name.
func (s *Store) exportNotes(ctx context.Context, guild, player uint64, to *records.Export) error {
	var notes []personalNote
	pseudonym := s.db.Pseudonym(guild, player)
	err := s.db.BackgroundScanner(ctx).Each(memoKeys.Key(guild).All(), func(memo kv.Pair) error {
		k := records.Key(memo.Key)
		if memo.Damaged || k.Field(2) != pseudonym && k.Field(3) != pseudonym {
			return nil
		}
		value, expires := decodeMemo(memo.Value)
		notes = append(notes, personalNote{k.TextAfter(records.NameNumbers), value, expires})
		return nil
	})
	slices.SortStableFunc(notes, func(a, b personalNote) int { return strings.Compare(a.Label, b.Label) })
	return errors.Join(err, records.AddField(to, "notes", notes))
}

// ForgetLasting deletes those of a player's memos that never expire. The others stay,
// so that being forgotten resets no limit.
func ForgetLasting(w kv.Writer, guild, pseudonym uint64) {
	for memo := range records.All(w, memoKeys.Key(guild, 0, pseudonym).All()) {
		if _, expires := decodeMemo(memo.Value); expires.IsZero() {
			w.Delete(memo.Key)
		}
	}
}

func pruneMemos(_ kv.Reader, guild uint64, now time.Time) []records.Revision {
	expired := func(memo kv.Pair) bool { return liveMemo(memo.Value, now).Value == nil }
	return []records.Revision{{Keys: memoKeys.Key(guild).All(), Match: expired, Change: records.Delete}}
}

func (s *Store) forget(w kv.Writer, guild, player uint64) {
	ForgetLasting(w, guild, s.db.Pseudonym(guild, player))
}
