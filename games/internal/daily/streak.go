package daily

import (
	"slices"
	"time"

	"parlor/games/internal/engine"
)

// keptRuns leaves room for a few runs that a wrong clock dated, beside the real ones.
const keptRuns = 6

// A run is consecutive days solved.
type run struct {
	Last time.Time `json:"last"`
	Days int       `json:"days"`
}

func (r run) first() time.Time { return r.Last.AddDate(0, 0, 1-r.Days) }

// reaches reports whether a day is in the run, or next to it.
func (r run) reaches(day time.Time) bool {
	return r.Days > 0 && !day.Before(r.first().Add(-engine.Day)) && !day.After(r.Last.Add(engine.Day))
}

// A streak keeps the runs that were last added to, whatever their dates. Yesterday's
// puzzle can be finished after today's and so join two, and one that a wrong clock
// dated must not displace the real one.
type streak struct {
	Latest  run   `json:"latest,omitzero"`
	Earlier run   `json:"earlier,omitzero"`
	Older   []run `json:"older,omitempty"`
	Best    int   `json:"best"`
	// Failed is the last day that was played and lost.
	Failed time.Time `json:"failed,omitzero"`
}

func recallStreak(env engine.Env, player uint64, puzzle string) *engine.Recalled[streak] {
	return engine.Recall(env, engine.Name{Player: player, Label: "daily " + puzzle + " streak"}, streak{})
}

func (s *streak) runs() []run { return append([]run{s.Latest, s.Earlier}, s.Older...) }

func (s *streak) solve(on time.Time) {
	first, last := on, on
	var others []run
	for _, r := range s.runs() {
		switch {
		case r.reaches(on):
			first = slices.MinFunc([]time.Time{first, r.first()}, time.Time.Compare)
			last = slices.MaxFunc([]time.Time{last, r.Last}, time.Time.Compare)
		case r.Days > 0 && len(others) < keptRuns-1:
			others = append(others, r)
		}
	}
	s.Latest, s.Earlier, s.Older = run{Last: last, Days: int(last.Sub(first)/engine.Day) + 1}, run{}, nil
	if len(others) > 0 {
		s.Earlier, s.Older = others[0], others[1:]
	}
	s.Best = max(s.Best, s.Latest.Days)
}

func (s *streak) fail(on time.Time) {
	if lostTheNextToo := s.Failed.Equal(on.Add(engine.Day)); !lostTheNextToo {
		s.Failed = on
	}
}

// current returns the streak on a day. It stands until that day is lost or over.
func (s *streak) current(on time.Time) int {
	for _, r := range s.runs() {
		if r.reaches(on) && !on.Before(r.first()) && !s.Failed.Equal(r.Last.Add(engine.Day)) {
			return r.Days
		}
	}
	return 0
}
