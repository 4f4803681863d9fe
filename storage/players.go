package storage

import (
	"context"
	"time"

	"parlor/storage/internal/kv"
)

// keptAdjustments is how many of a player's adjustments keep their reasons.
const keptAdjustments = 50

// A Profile is what one server keeps about a player, apart from points.
type Profile struct {
	Name string `json:"name"`
	// Excluded keeps the player off the standings. Their points are kept.
	Excluded bool `json:"excluded,omitempty"`
	// LastDay is the start of the last day on which the player finished a game.
	LastDay time.Time `json:"last_day,omitzero"`
	// Records are keyed by Result.Record.
	Records     map[string]Record `json:"records,omitempty"`
	Adjustments []Adjustment      `json:"adjustments,omitempty"`
}

// A Record sums up a player's results in one kind of game.
type Record struct {
	Played     int `json:"played"`
	Won        int `json:"won"`
	Tied       int `json:"tied,omitempty"`
	Streak     int `json:"streak"`
	BestStreak int `json:"best_streak"`
	// Tags counts the results that carried each Result.Tag.
	Tags map[string]int `json:"tags,omitempty"`
}

// An Adjustment is an admin's correction of a player's points.
type Adjustment struct {
	At     time.Time `json:"at"`
	Points int       `json:"points"`
	// Game is empty when only the overall points change.
	Game   string `json:"game,omitempty"`
	Reason string `json:"reason"`
}

// Profile returns a player's profile, which is zero if they never played.
func (s *Store) Profile(ctx context.Context, guild, player ID) (Profile, error) {
	return view(ctx, s, func(r kv.Reader) (Profile, error) {
		profile, _, err := s.loadProfile(r, guild, player)
		return profile, err
	})
}

// SetExcluded takes a player off the standings, or brings them back.
func (s *Store) SetExcluded(ctx context.Context, guild ID, player Player, excluded bool) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		if k := s.exclusionKey(guild, player.ID); excluded {
			w.Put(k, []byte{})
		} else {
			w.Delete(k)
		}
		return s.modifyProfile(w, guild, player, func(profile *Profile) error {
			profile.Excluded = excluded
			all, err := s.allScores(w, guild, player.ID)
			if err != nil {
				return err
			}
			return setListed(w, all, !excluded)
		})
	})
}

// Adjust changes a player's points for this week, this season and all time,
// stopping at zero in each. It returns ErrReplayed if event was applied before.
func (s *Store) Adjust(ctx context.Context, guild, event ID, player Player, by Adjustment) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		if err := recordEvent(w, event); err != nil {
			return err
		}
		periods, err := s.openPeriods(w, guild, by.At)
		if err != nil {
			return err
		}
		return s.modifyProfile(w, guild, player, func(profile *Profile) error {
			profile.Adjustments = append(profile.Adjustments, by)
			profile.Adjustments = profile.Adjustments[max(0, len(profile.Adjustments)-keptAdjustments):]
			return s.addScore(w, periods, credit{guild, player.ID, !profile.Excluded, by.Game, Score{Points: by.Points}})
		})
	})
}

// exclusionKey gives an exclusion a record of its own, so that Forget cannot lift it.
func (s *Store) exclusionKey(guild, player ID) key {
	return exclusionKeys.key(guild, s.pseudonym(guild, player))
}

// loadProfile keeps the exclusion of a player whose profile is gone or damaged.
func (s *Store) loadProfile(r kv.Reader, guild, player ID) (Profile, bool, error) {
	profile, found, err := loadOrSkip[Profile](s, r, profileKeys.key(guild, player))
	if err == nil && !found {
		profile.Excluded, err = exists(r, s.exclusionKey(guild, player))
	}
	return profile, found, err
}

func (s *Store) modifyProfile(w kv.Writer, guild ID, player Player, change func(*Profile) error) error {
	profile, found, err := s.loadProfile(w, guild, player.ID)
	if err != nil {
		return err
	}
	if !found {
		w.Put(playerServerKeys.key(player.ID, guild), []byte{})
	}
	if player.Name != "" {
		profile.Name = player.Name
	}
	if err := change(&profile); err != nil {
		return err
	}
	return save(w, profileKeys.key(guild, player.ID), profile)
}

// registerPlayer keeps a player's name fresh, and lets Forget find the server.
func (s *Store) registerPlayer(w kv.Writer, guild ID, player Player) error {
	if guild == 0 || player.ID == 0 {
		return nil
	}
	profile, found, err := s.loadProfile(w, guild, player.ID)
	if err != nil || found && (player.Name == "" || player.Name == profile.Name) {
		return err
	}
	return s.modifyProfile(w, guild, player, func(*Profile) error { return nil })
}
