package daily

import (
	"slices"
	"strings"
	"time"

	"parlor/games/engine"
	"parlor/games/model"
)

func recallCorrections(env engine.Env, player uint64) *engine.Recalled[[]model.Correction] {
	return engine.Recall(env, model.CorrectionsOf(player), []model.Correction{})
}

// correctedDay returns the day of a correction, if that is about a puzzle's daily.
func correctedDay(c model.Correction, puzzle string) (day time.Time, isAbout bool) {
	date, isAbout := strings.CutPrefix(c.Contest.ID, puzzle+" ")
	day, err := time.Parse(time.DateOnly, date)
	return day, isAbout && err == nil
}

// correct takes a voided solve out of its run, or puts it back. The run stays unbroken.
func (s *streak) correct(day time.Time, voided bool) {
	by, mark := 1, daySolved
	if voided {
		by, mark = -1, notPlayed
	}
	s.Calendar.change(day, mark)
	for _, r := range []*run{&s.Latest, &s.Earlier} {
		if day.Before(r.first()) || day.After(r.Last) || r.Days+by < 0 || r.Skipped-by < 0 {
			continue
		}
		if s.Best == r.Days {
			s.Best += by
		}
		s.correctFreezes(*r, by)
		r.Days, r.Skipped = r.Days+by, r.Skipped-by
		s.Best = max(s.Best, s.Latest.Days, s.Earlier.Days)
		return
	}
}

// keepStreak saves a streak, and drops the corrections that recallStreak carried into it.
func keepStreak(t *engine.Turn, own *engine.Recalled[streak], player uint64, puzzle string) {
	own.Keep(t, time.Time{})
	if pending := recallCorrections(t.Env, player); len(pending.Value) > 0 {
		pending.Value = slices.DeleteFunc(pending.Value, func(c model.Correction) bool {
			_, isAbout := correctedDay(c, puzzle)
			return isAbout
		})
		pending.Keep(t, time.Time{})
	}
}
