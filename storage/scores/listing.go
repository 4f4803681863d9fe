package scores

import (
	"context"
	"time"

	"parlor/games/model"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
	"parlor/storage/jobqueue"
	"parlor/storage/players"
)

// SetExcluded takes a player off the standings, or brings them back. As that may
// change who has won, it queues a Crown job if the server has a champion role.
func (s *Store) SetExcluded(ctx context.Context, guild uint64, player model.Player, excluded bool, now time.Time) error {
	return s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		if err := s.queueCrown(w, guild, now); err != nil {
			return err
		}
		records.Mark(w, s.players.ExclusionKey(guild, player.ID), excluded)
		return s.players.ChangeProfile(w, guild, player, func(profile *players.StoredProfile) error {
			profile.Excluded = excluded
			return s.relistPlayer(w, guild, player.ID, profile)
		})
	})
}

// queueCrown has the champion role, if there is one, follow a change of the standings.
func (s *Store) queueCrown(w kv.Writer, guild uint64, now time.Time) error {
	settings, err := s.servers.LoadSettings(w, guild)
	if settings.ChampionRole != 0 {
		jobqueue.Job{Guild: guild, Kind: jobqueue.Crown, Due: now}.Queue(w)
	}
	return err
}

// SetLeft takes a player who has left the server off the standings, or brings them
// back, as their next Result also does. Their points and any exclusion are kept.
func (s *Store) SetLeft(ctx context.Context, guild, player uint64, left bool) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if known, err := records.Exists(w, players.ProfileKey(guild, player)); !known {
			return err
		}
		return s.players.ChangeProfile(w, guild, model.Player{ID: player}, func(profile *players.StoredProfile) error {
			profile.Left = left
			return s.relistPlayer(w, guild, player, profile)
		})
	})
}

// relistPlayer makes every leaderboard agree with a player's profile.
func (s *Store) relistPlayer(w kv.Writer, guild, player uint64, profile *players.StoredProfile) error {
	all, err := s.allScores(w, guild, player)
	if err != nil {
		return err
	}
	setListed(w, all, profile.Listed())
	return nil
}
