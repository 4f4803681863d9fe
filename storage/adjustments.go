package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"parlor/games/model"

	"parlor/storage/internal/kv"
)

// keptAdjustments is how many of a player's adjustments keep their reasons.
const keptAdjustments = 50

// ErrTooFewPoints reports a deduction of more points than a player has in all time.
var ErrTooFewPoints = errors.New("too few points")

// An Adjustment is an admin's correction of a player's points.
type Adjustment struct {
	At     time.Time `json:"at"`
	Points int       `json:"points"`
	// Game is empty when only the overall points change.
	Game   string `json:"game,omitempty"`
	Reason string `json:"reason"`
}

// A Total is a player's points on one board.
type Total struct {
	Board
	Points int
}

// Adjust adds exactly by.Points to a player's totals for this week, this season and
// all time, and returns those totals as they were. A week or a season may go below
// zero, since the points that are taken back may be older than it is.
//
// It changes nothing if it returns ErrReplayed, for an event that was applied before,
// or ErrTooFewPoints, which comes with the one total that is too small.
func (s *Store) Adjust(ctx context.Context, guild, event ID, player model.Player, by Adjustment) (before []Total, err error) {
	err = s.administer(ctx, guild, func(w kv.Writer) error {
		if err := recordEvent(w, event); err != nil {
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
				total := Total{Board{guild, held.period, game}, held.scores[game].Points}
				if held.period == AllTime && total.Points+by.Points < 0 {
					before = []Total{total}
					return ErrTooFewPoints
				}
				before = append(before, total)
			}
		}
		return s.modifyProfile(w, guild, player, func(profile *storedProfile) error {
			profile.Adjustments = append(profile.Adjustments, by)
			profile.Adjustments = profile.Adjustments[max(0, len(profile.Adjustments)-keptAdjustments):]
			return s.addScore(w, periods, credit{guild, player.ID, profile.listed(), by.Game, Score{Points: by.Points}})
		})
	})
	return before, err
}
