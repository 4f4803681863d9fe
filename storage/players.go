package storage

import (
	"context"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// A Profile is what one server keeps about a player, apart from points.
type Profile struct {
	Name string `json:"name"`
	// Excluded keeps the player off the standings. Their points are kept.
	Excluded bool `json:"excluded,omitempty"`
	// LastDay is the label of the last Date on which the player finished a game.
	LastDay time.Time `json:"last_day,omitzero"`
	// Records are keyed by Result.Record.
	Records     map[string]model.Record `json:"records,omitempty"`
	Adjustments []Adjustment            `json:"adjustments,omitempty"`
}

type storedProfile struct {
	Profile
	// Left says that the player is no longer in the server.
	Left bool `json:"left,omitempty"`
	// Idle is set by Tidy, under guild zero, and cleared by the next use.
	Idle time.Time `json:"idle_since,omitzero"`
}

func (p *storedProfile) listed() bool { return !p.Excluded && !p.Left }

// Profile returns a player's profile, which is zero if they never played. Guild
// zero has their own, of Personal results.
func (s *Store) Profile(ctx context.Context, guild, player ID) (Profile, error) {
	return view(ctx, s, func(r kv.Reader) (Profile, error) {
		profile, _, err := s.loadProfile(r, guild, player)
		return profile.Profile, err
	})
}

// SetExcluded takes a player off the standings, or brings them back. As that may
// change who has won, it queues a JobCrown if the server has a champion role.
func (s *Store) SetExcluded(ctx context.Context, guild ID, player model.Player, excluded bool, now time.Time) error {
	return s.administer(ctx, guild, func(w kv.Writer) error {
		settings, err := s.loadSettings(w, guild)
		if err != nil {
			return err
		}
		if settings.ChampionRole != 0 {
			Job{Guild: guild, Kind: JobCrown, Due: now}.queue(w)
		}
		mark(w, s.exclusionKey(guild, player.ID), excluded)
		return s.modifyProfile(w, guild, player, func(profile *storedProfile) error {
			profile.Excluded = excluded
			return s.relistPlayer(w, guild, player.ID, profile)
		})
	})
}

// SetBanned bars a player from playing in a server, and vacates their seats there, or
// lets them play again. Visit reports it, and Forget does not lift it.
func (s *Store) SetBanned(ctx context.Context, guild ID, player model.Player, banned bool) error {
	err := s.administer(ctx, guild, func(w kv.Writer) error {
		mark(w, s.banKey(guild, player.ID), banned)
		return s.registerPlayers(w, guild, player)
	})
	if err != nil || !banned {
		return err
	}
	return s.vacateSeats(ctx, guild, player.ID)
}

// SetLeft takes a player who has left the server off the standings, or brings them
// back, as their next Result also does. Their points and any exclusion are kept.
func (s *Store) SetLeft(ctx context.Context, guild, player ID, left bool) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if known, err := exists(w, profileKeys.key(guild, player)); !known {
			return err
		}
		return s.modifyProfile(w, guild, model.Player{ID: player}, func(profile *storedProfile) error {
			profile.Left = left
			return s.relistPlayer(w, guild, player, profile)
		})
	})
}

// relistPlayer makes every leaderboard agree with a player's profile.
func (s *Store) relistPlayer(w kv.Writer, guild, player ID, profile *storedProfile) error {
	all, err := s.allScores(w, guild, player)
	if err != nil {
		return err
	}
	return setListed(w, all, profile.listed())
}

// mark writes or deletes a record that has no value.
func mark(w kv.Writer, k key, set bool) {
	if set {
		w.Put(k, []byte{})
	} else {
		w.Delete(k)
	}
}

// exclusionKey gives an exclusion a record of its own, so that Forget cannot lift it.
func (s *Store) exclusionKey(guild, player ID) key {
	return exclusionKeys.key(guild, s.pseudonym(guild, player))
}

func (s *Store) banKey(guild, player ID) key { return banKeys.key(guild, s.pseudonym(guild, player)) }

// loadProfile keeps the exclusion of a player whose profile is gone or damaged.
func (s *Store) loadProfile(r kv.Reader, guild, player ID) (storedProfile, bool, error) {
	profile, found, err := loadOrSkip[storedProfile](s, r, profileKeys.key(guild, player))
	if err == nil && !found {
		profile.Excluded, err = exists(r, s.exclusionKey(guild, player))
	}
	return profile, found, err
}

func (s *Store) modifyProfile(w kv.Writer, guild ID, player model.Player, change func(*storedProfile) error) error {
	profile, found, err := s.loadProfile(w, guild, player.ID)
	if err != nil {
		return err
	}
	profile.Idle = time.Time{}
	if !found && guild != 0 {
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

// registerPlayers keeps players' names fresh, and lets Forget find the server.
func (s *Store) registerPlayers(w kv.Writer, guild ID, players ...model.Player) error {
	if guild == 0 {
		return nil
	}
	var keys [][]byte
	players = slices.DeleteFunc(slices.Clone(players), func(player model.Player) bool { return player.ID == 0 })
	for _, player := range players {
		keys = append(keys, profileKeys.key(guild, player.ID))
	}
	found, err := w.GetAll(keys)
	for i := 0; i < len(found) && err == nil; i++ {
		known, unread := decode[profileSummary](found[i].Value)
		if name := players[i].Name; unread != nil || name != "" && name != known.Name {
			err = s.modifyProfile(w, guild, players[i], func(*storedProfile) error { return nil })
		}
	}
	return err
}
