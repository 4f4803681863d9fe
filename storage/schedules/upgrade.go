package schedules

import (
	"time"

	"parlor/storage/internal/kv"
	"parlor/storage/internal/records"
)

// A format2Timetable gives each schedule one day at most.
type format2Timetable struct {
	LastID    uint64 `json:"last_id"`
	Schedules []struct {
		storedSchedule
		Weekday *time.Weekday `json:"weekday,omitempty"`
	} `json:"schedules"`
}

// UpgradeToFormat3 turns each schedule's day into a list of days.
func UpgradeToFormat3(w kv.Writer) {
	records.Editing(scheduleKeys.Key().All(), func(t *format2Timetable) bool {
		for i := range t.Schedules {
			if schedule := &t.Schedules[i]; schedule.Weekday != nil {
				schedule.Days, schedule.Weekday = []time.Weekday{*schedule.Weekday}, nil
			}
		}
		return true
	}).Run(w)
}
