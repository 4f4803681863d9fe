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
		s.queueCrown(w, guild, now)
		records.Mark(w, s.players.ExclusionKey(guild, player.ID), excluded)
		s.players.ChangeProfile(w, guild, player, func(profile *players.StoredProfile) {
			profile.Excluded = excluded
			setListed(w, s.allScores(w, guild, player.ID), profile.Listed())
		})
		return nil
	})
}

// queueCrown has the champion role, if there is one, follow a change of the standings.
func (s *Store) queueCrown(w kv.Writer, guild uint64, now time.Time) {
	if s.servers.LoadSettings(w, guild).ChampionRole != 0 {
		jobqueue.Job{Guild: guild, Kind: jobqueue.Crown, Due: now}.Queue(w)
	}
}

// SetLeft takes a player who has left the server off the standings, or brings them
// back, as their next Result also does. Their points and any exclusion are kept.
func (s *Store) SetLeft(ctx context.Context, guild, player uint64, left bool) error {
	return s.db.Update(ctx, guild, func(w kv.Writer) error {
		if w.Get(players.ProfileKey(guild, player)).Present() {
			s.players.ChangeProfile(w, guild, model.Player{ID: player}, func(profile *players.StoredProfile) {
				profile.Left = left
				setListed(w, s.allScores(w, guild, player), profile.Listed())
			})
		}
		return nil
	})
}
