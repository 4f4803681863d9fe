package storage

import (
	"testing"
	"time"

	"parlor/storage/internal/records"
	"parlor/storage/scores"
)

func TestAPlayerCountsOnceADayWhenMovesCrossMidnightOutOfOrder(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, at := range []time.Time{noon, midnight, midnight.Add(-time.Millisecond)} {
			s.finish(home, at, won(ada, 1))
		}
		equal(t, got(s.Scores.Activity(t.Context(), home, midnight, 2))(t), []scores.ActiveDay{{Start: noon.Truncate(records.Day), Games: 2, Players: 1}, {Start: midnight, Games: 1, Players: 1}})
		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t).LastDay, midnight)
	})
}
