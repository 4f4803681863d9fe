package scores

import (
	"context"
	"errors"
	"slices"

	"parlor/games/model"
	"parlor/storage/internal/events"
	"parlor/storage/internal/kv"
	"parlor/storage/players"
)

// keptAdjustments is how many of a player's adjustments keep their reasons.
const keptAdjustments = 50

// ErrTooFewPoints reports a deduction of more points than a player has in all time.
var ErrTooFewPoints = errors.New("too few points")

// A Total is a player's points on one leaderboard.
type Total struct {
	Leaderboard
	Points int
}

// Adjust adds exactly by.Points to a player's totals for this week, this season and
// all time, and returns those totals as they were. A week or a season may go below
// zero, since the points that are taken back may be older than it is.
//
// It changes nothing if it returns ErrReplayed, for an event that was applied before,
// or ErrTooFewPoints, which comes with the one total that is too small.
func (s *Store) Adjust(ctx context.Context, guild, event uint64, player model.Player, by players.Adjustment) (before []Total, err error) {
	err = s.audit.Administer(ctx, guild, func(w kv.Writer) error {
		if err := events.Record(w, event); err != nil {
			return err
		}
		_, periods, err := s.openPeriods(w, guild, by.At)
		if err != nil {
			return err
		}
		all, err := s.loadScores(w, guild, player.ID, periods)
		if err != nil {
			return err
		}
		for _, game := range slices.Compact([]string{by.Game, overall}) {
			for _, held := range slices.Backward(all) {
				total := Total{Leaderboard{guild, held.period, game}, held.byGame[game].Points}
				if held.period == AllTime && total.Points+by.Points < 0 {
					before = []Total{total}
					return ErrTooFewPoints
				}
				before = append(before, total)
			}
		}
		return s.players.ChangeProfile(w, guild, player, func(profile *players.StoredProfile) error {
			profile.Adjustments = append(profile.Adjustments, by)
			profile.Adjustments = profile.Adjustments[max(0, len(profile.Adjustments)-keptAdjustments):]
			return s.addScore(w, periods, credit{guild, player.ID, profile.Listed(), by.Game, Score{Points: by.Points}})
		})
	})
	return before, err
}
