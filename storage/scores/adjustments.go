package scores

import (
	"context"
	"errors"
	"maps"
	"slices"

	"parlor/games/model"
	"parlor/storage/audit"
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
		periods := s.openPeriods(w, guild, s.servers.LoadSettings(w, guild), by.At)
		all := s.loadScores(w, guild, player.ID, periods...)
		e := Entry{At: by.At, Kind: Adjusted, Game: by.Game, Added: credit(by.Game, Score{Points: by.Points}), Periods: periods}
		if total, short := shortfall(all, e.Added); short {
			before = []Total{total}
			return ErrTooFewPoints
		}
		for _, game := range slices.Compact([]string{by.Game, overall}) {
			for _, held := range slices.Backward(all) {
				before = append(before, held.total(game))
			}
		}
		s.players.ChangeProfile(w, guild, player, func(profile *players.StoredProfile) {
			profile.Adjustments = append(profile.Adjustments, by)
			profile.Adjustments = profile.Adjustments[max(0, len(profile.Adjustments)-keptAdjustments):]
			s.enter(w, guild, player.ID, profile, &e)
		})
		audit.AllowUndo(ctx, audit.Undo{Adjustment: e.ID})
		return nil
	})
	return before, err
}

func (p periodScores) total(game string) Total {
	return Total{Leaderboard{p.guild, p.period, game}, p.byGame[game].Points}
}

// shortfall finds an all-time total that an addition would take below zero. A game's
// comes before the overall one.
func shortfall(all []periodScores, added byGame) (Total, bool) {
	for _, held := range all {
		for _, game := range slices.Backward(slices.Sorted(maps.Keys(added))) {
			if total := held.total(game); held.period == AllTime && total.Points+added[game].Points < 0 {
				return total, true
			}
		}
	}
	return Total{}, false
}

// dropAdjustment takes the reason for an entry off a profile.
func dropAdjustment(profile *players.StoredProfile, e *Entry) {
	isEntry := func(by players.Adjustment) bool {
		return by.At.Equal(e.At) && by.Points == e.Points() && by.Game == e.Game
	}
	if i := slices.IndexFunc(profile.Adjustments, isEntry); i >= 0 {
		profile.Adjustments = slices.Delete(profile.Adjustments, i, i+1)
	}
}
