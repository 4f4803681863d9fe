package storage

import (
	"time"

	"parlor/storage/internal/kv"
)

// Outside servers a player has a profile under guild zero. It holds their records,
// and dates them and their lasting memos, which go together once it is unused.

func (s *Store) recordPersonal(w kv.Writer, change Change) error {
	for _, result := range change.Results {
		if !change.Personal || result.Player.ID == 0 {
			continue
		}
		err := s.modifyProfile(w, 0, result.Player, func(profile *storedProfile) error {
			profile.LastDay = Settings{}.Today(change.At).Day
			profile.count(result)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// prunePersonal starts the year of each profile that has been used, and ends those
// that have run out.
func (s *Store) prunePersonal(_ kv.Reader, guild ID, now time.Time) ([]revision, error) {
	if guild != 0 {
		return nil, nil
	}
	needsWork := func(pair kv.Pair) bool {
		profile, _ := decode[storedProfile](pair.Value)
		return profile.Idle.IsZero() || now.Sub(profile.Idle) >= keptUnused
	}
	return []revision{{profileKeys.key(0).all(), needsWork, func(w kv.Writer, pair kv.Pair) error {
		profile := decodeOrSkip[storedProfile](s, pair)
		if !profile.Idle.IsZero() {
			return s.forgetRecords(w, 0, key(pair.Key).field(1))
		}
		profile.Idle = now
		return save(w, pair.Key, profile)
	}}}, nil
}
