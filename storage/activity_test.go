package storage

import (
	"testing"
	"time"

	"parlor/games/model"
	"parlor/storage/activity"
	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A dayCount is what every release has counted of a day.
type dayCount struct{ Games, Players int }

// dayCounts returns those of each day up to the date of a time in UTC.
func (s *rig) dayCounts(guild ID, until time.Time) (counts []dayCount) {
	s.t.Helper()
	for _, day := range got(s.Activity.Days(s.t.Context(), guild, until.Truncate(records.Day)))(s.t) {
		counts = append(counts, dayCount{day.Games, day.Players})
	}
	return counts
}

func (s *rig) detailOf(at time.Time) *activity.Detail {
	s.t.Helper()
	days := got(s.Activity.Days(s.t.Context(), home, at.Truncate(records.Day)))(s.t)
	return days[len(days)-1].Detail
}

func (s *rig) playKind(kind string, at time.Time, results ...model.Result) {
	s.t.Helper()
	s.apply(Change{Guild: home, At: at, Finished: kind, Results: results})
}

func TestAPlayerCountsOnceADayWhenMovesCrossMidnightOutOfOrder(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, at := range []time.Time{noon, midnight, midnight.Add(-time.Millisecond)} {
			s.finish(home, at, won(ada, 1))
		}
		equal(t, s.dayCounts(home, midnight), []dayCount{{2, 1}, {1, 1}})
		equal(t, got(s.Players.Profile(t.Context(), home, ada.ID))(t).LastDay, midnight)
	})
}

func TestAPlayerCountsOnceAMonthAndIsNewOnce(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		nextMonth, nextYear := noon.AddDate(0, 1, 0), noon.AddDate(1, 0, 0)
		s.playKind("rps", noon, won(ada, 1))
		s.playKind("daily", noon, won(ada, 1))
		s.playKind("duel", midnight, won(ada, 1), won(bob, 1))
		s.playKind("duel", nextMonth, won(ada, 1), won(cyd, 1))
		s.playKind("rps", nextYear, won(bob, 1))

		equal(t, s.detailOf(noon), &activity.Detail{FirstOfMonth: 1, New: 1, Games: map[string]int{"rps": 1, "daily": 1}})
		equal(t, s.detailOf(midnight), &activity.Detail{FirstOfMonth: 1, New: 1, Games: map[string]int{"duel": 1}})
		equal(t, s.detailOf(nextMonth), &activity.Detail{FirstOfMonth: 2, New: 1, Games: map[string]int{"duel": 1}})
		equal(t, s.detailOf(nextYear), &activity.Detail{FirstOfMonth: 1, Games: map[string]int{"rps": 1}})
	})
}

func TestADayThatAReleaseBeganGetsNoDetailAndLosesNoPlayerOfTheMonth(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		s.playKind("rps", noon, won(ada, 1))
		must(t, s.db.Update(t.Context(), home, func(w kv.Writer) error {
			w.Put(activityKeys.Key(home, records.DayNumber(noon)), []byte(`{"games":7,"players":1}`))
			return nil
		}))
		s.playKind("rps", noon, won(bob, 1))
		s.playKind("duel", midnight, won(ada, 1), won(bob, 1))

		equal(t, s.dayCounts(home, midnight), []dayCount{{8, 2}, {1, 2}})
		equal(t, s.detailOf(noon), nil)
		equal(t, s.detailOf(midnight), &activity.Detail{FirstOfMonth: 2, Games: map[string]int{"duel": 1}})
	})
}

func TestTurnoutIsCountedInServersOnly(t *testing.T) {
	contract(t, func(t *testing.T, s *rig) {
		for _, players := range []int{5, 0, 3} {
			for _, guild := range []ID{home, 0} {
				s.apply(Change{Guild: guild, At: noon, Turnout: model.Turnout{Kind: "gamenight", Players: players}})
			}
		}
		equal(t, s.detailOf(noon).Events, map[string]activity.Events{"gamenight": {Held: 2, Players: 8, Most: 5, CalledOff: 1}})
		equal(t, s.dayCounts(0, noon), nil)
	})
}
