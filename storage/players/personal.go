package players

import (
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// Outside servers a player has a profile under guild zero. It holds their records,
// and dates them and their lasting memos, which go together once it is unused.

// RecordPersonal counts games' results in their players' own profiles.
func (s *Store) RecordPersonal(w kv.Writer, at time.Time, results []model.Result) error {
	for _, result := range results {
		if result.Player.ID == 0 || !result.Day.IsZero() {
			continue
		}
		err := s.ChangeProfile(w, 0, result.Player, func(profile *StoredProfile) error {
			profile.LastDay = at.UTC().Truncate(records.Day)
			profile.Count(result)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// PruneUnused starts the year of each profile outside servers that has been used, and
// calls forget for those whose year has run out.
func (s *Store) PruneUnused(now time.Time, forget func(w kv.Writer, player uint64) error) records.Revision {
	needsWork := func(pair kv.Pair) bool {
		profile, _ := records.Decode[StoredProfile](pair.Value)
		return profile.Idle.IsZero() || now.Sub(profile.Idle) >= records.KeptUnused
	}
	return records.Revision{Keys: profileKeys.Key(0).All(), Match: needsWork, Change: func(w kv.Writer, pair kv.Pair) error {
		profile := records.DecodeOrSkip[StoredProfile](s.db, pair)
		if !profile.Idle.IsZero() {
			return forget(w, records.Key(pair.Key).Field(1))
		}
		profile.Idle = now
		return records.Save(w, pair.Key, profile)
	}}
}
