package storage

import (
	"testing"
	"time"
)

func TestAPlayerCountsOnceADayWhenMovesCrossMidnightOutOfOrder(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, at := range []time.Time{noon, midnight, midnight.Add(-time.Millisecond)} {
			s.finish(home, at, won(ada, 1))
		}
		equal(t, got(s.Activity(t.Context(), home, midnight, 2))(t), []Day{{noon.Truncate(day), 2, 1}, {midnight, 1, 1}})
		equal(t, got(s.Profile(t.Context(), home, ada.ID))(t).LastDay, midnight)
	})
}
