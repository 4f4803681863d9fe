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
func (s *Store) RecordPersonal(w kv.Writer, at time.Time, results []model.Result) {
	for _, result := range results {
		if result.Player.ID != 0 && result.Day.IsZero() {
			s.ChangeProfile(w, 0, result.Player, func(profile *StoredProfile) {
				profile.LastDay = at.UTC().Truncate(records.Day)
				profile.Count(result)
			})
		}
	}
}

// PruneUnused starts the year of each profile outside servers that has been used, and
// calls forget for those whose year has run out.
func (s *Store) PruneUnused(now time.Time, forget func(w kv.Writer, player uint64)) records.Revision {
	needsWork := func(pair kv.Pair) bool {
		profile, _ := records.Decode[StoredProfile](pair.Value)
		return profile.Idle.IsZero() || now.Sub(profile.Idle) >= records.KeptUnused
	}
	return records.Revision{Keys: profileKeys.Key(0).All(), Match: needsWork, Change: func(w kv.Writer, pair kv.Pair) {
		if profile := records.OrZero[StoredProfile](s.db, pair); profile.Idle.IsZero() {
			profile.Idle = now
			records.Save(w, pair.Key, profile)
		} else {
			forget(w, records.Key(pair.Key).Field(1))
		}
	}}
}
